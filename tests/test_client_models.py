"""The Python client's generated types."""

import json

import msgspec
import pytest

from ladderhall.client import Round, Side, models, pushes
from tests.venue import APP
from tools.client_models import sources


def test_the_generated_files_are_up_to_date():
    for file, source in sources(APP.openapi()).items():
        assert file.read_text(encoding="utf-8") == source, "Run `make generate`."


def test_every_model_can_be_decoded_and_is_frozen():
    found = [each for each in vars(models).values() if getattr(each, "__module__", "") == models.__name__]
    assert models.Ladder in found
    for model in found:
        msgspec.json.Decoder(model)
        assert model.__struct_config__.frozen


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
