"""The Python client's generated types."""

import json
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import msgspec
import pytest

from ladderhall.analysis.uploads import report
from ladderhall.api import wire
from ladderhall.client import Round, Side, models, pushes
from ladderhall.core import events
from tests.fixtures.harness import APP
from tools.client_models import sources


def test_the_generated_files_are_up_to_date():
    for file, source in sources(APP.openapi()).items():
        assert file.read_text(encoding="utf-8") == source, "Run `make generate`."


def outline(kind):
    """A type by its name, with a choice of words as plain text."""
    if get_origin(kind) is Literal:
        return "str"
    if get_origin(kind) in (Union, UnionType):
        return frozenset(map(outline, get_args(kind)))
    return (kind.__name__, *map(outline, get_args(kind))) if get_args(kind) else kind.__name__


def test_the_models_are_frozen_and_have_the_servers_fields_and_types():
    adapted = {
        "Side",
        "Round",
        "Problem",
        "LadderModel",
        "Ladder.model",
        "Events.events",
        "Mode.options_by_players",
        "Mode.full_options",
        # An event that was stored by the first release lacks it.
        "RestrictionData.disqualifies",
        "TicketData.players",
        # These are left out of a match whose mode has no use for them.
        "Match.clock",
        "Match.offers",
        "Seat.holiday_until",
        "You.may_offer",
    }
    found = {
        name: each
        for name, each in vars(models).items()
        if getattr(each, "__module__", "") == models.__name__
    }
    assert "Ladder" in found
    for name, model in found.items():
        msgspec.json.Decoder(model)
        assert model.__struct_config__.frozen
        if name not in adapted:
            ours, servers = (
                {
                    key: outline(kind)
                    for key, kind in get_type_hints(each).items()
                    if f"{name}.{key}" not in adapted
                }
                for each in (
                    model,
                    next(getattr(m, name) for m in (wire, events, report) if hasattr(m, name)),
                )
            )
            assert ours == servers, name


def test_a_later_server_may_add_fields_values_variants_and_messages():
    change = {"round": None, "reason": "eclipse", "change": 1, "phase": "full"}
    assert msgspec.convert(change, models.Change) == models.Change(None, "eclipse", 1)
    ladder_model = msgspec.convert({"kind": "lunar", "start": 0, "tides": 2}, models.LadderModel)
    assert (ladder_model.kind, ladder_model.k) == ("lunar", None)
    for message in ({"type": "moon", "moon": {"full": True}}, {"type": "welcome", "phase": "full"}):
        assert pushes.read(json.dumps(message)) == message
    refusal = pushes.read('{"type": "error", "status": 418, "code": "eclipse", "detail": "No.", "phase": 1}')
    assert (refusal.code, refusal.current, refusal.retry_after) == ("eclipse", None, None)


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        (Side(["ana", None]), {"players": ["ana", None]}),
        (Side(["ana"], 1), {"players": ["ana"], "place": 1}),
        (Round([3, 1]), {"points": [3, 1]}),
        (Round([3, 1], None, ["ana"]), {"points": [3, 1], "missed": ["ana"]}),
    ],
)
def test_a_side_or_a_round_is_sent_without_the_fields_that_were_not_given(given, sent):
    assert msgspec.to_builtins(given) == sent
