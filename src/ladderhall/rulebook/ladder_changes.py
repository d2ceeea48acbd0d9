"""Which changes to a ladder would make its stored scores mean something else."""

from collections.abc import Mapping

from ladderhall.rulebook.ladders import Ladder

# Other keys only steer what happens next.
_MEANING: Mapping[str, Mapping[str, str]] = {
    "elo": {"scale": "every stored gap between two ratings would stand for other odds"},
    "openskill": {
        "start": "every stored rating would be shown as another number",
        "scale": "every stored rating would be shown as another number",
    },
}
_ONE_BOARD = {"start": "with no seasons, old and new players would share a board from different starts"}


def reinterpreted(stored: Ladder, new: Ladder) -> list[tuple[str, object, str]]:
    """The keys of the model that do, each with its stored value and the reason."""
    old, kind = stored.model, new.model.kind
    if old.kind != kind:
        return [("kind", old.kind, f"its scores were made by {old.kind}, and mean nothing to {kind}")]
    one_board = kind == "points" and not new.season and not stored.season
    return [
        (key, getattr(old, key), reason)
        for key, reason in (_ONE_BOARD if one_board else _MEANING.get(kind, {})).items()
        if getattr(old, key) != getattr(new.model, key)
    ]
