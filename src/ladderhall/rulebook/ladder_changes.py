"""Which changes to a ladder would make its stored scores mean something else."""

from ladderhall.rulebook.ladders import Ladder

_ONE_BOARD = {"start": "with no seasons, old and new players would share a board from different starts"}


def reinterpreted(stored: Ladder, new: Ladder) -> list[tuple[str, object, str]]:
    """The keys of the model that do, each with its stored value and the reason."""
    old, kind = stored.model, new.model.kind
    if old.kind != kind:
        return [("kind", old.kind, f"its scores were made by {old.kind}, and mean nothing to {kind}")]
    one_board = not new.rated and not new.season and not stored.season
    return [
        (key, getattr(old, key), reason)
        for key, reason in (_ONE_BOARD if one_board else new.model.reinterpreting_keys).items()
        if getattr(old, key) != getattr(new.model, key)
    ]
