import json
import re

import pytest

from tests.promises.breaks import breaks, listed_breaks
from tests.promises.surfaces import (
    SURFACES,
    allowed_breaks,
    current,
    documented,
    found_breaks,
    recorded,
    unlisted_breaks,
)

SCHEMAS = ("openapi.json", "components", "schemas")
MODE = ("rulebook.schema.json", "properties", "modes", "additionalProperties")
CHECK_GAME = ("python.json", "ladderhall.testing", "properties", "check_game")
BOARD = ("openapi.json", "paths", "/v1/ladders/{ladder}/board", "get")


@pytest.mark.parametrize("name", SURFACES)
def test_the_last_release_is_broken_only_where_the_changelog_says(name):
    assert unlisted_breaks(name) == [], (
        "If users gain by it, add `<!-- breaks: THE LINE -->` beside its upgrade step in CHANGELOG.md."
    )


def test_each_break_in_the_changelog_is_real():
    for listed in allowed_breaks():
        assert listed in found_breaks(listed.split()[0])


def test_a_break_is_listed_only_beside_an_upgrade_step_of_the_next_release():
    changelog = """# Changelog

## Next release

- A flag has gone. *Upgrade:* leave it out.
  <!-- breaks: first --> <!-- breaks: second -->
- A route has gone. <!-- breaks: with no step -->

## 1.0

- A key has gone. *Upgrade:* delete it. <!-- breaks: released -->
"""
    assert listed_breaks(changelog) == {"first", "second"}


def test_only_python_names_that_the_manual_shows_are_recorded():
    manual = ["`ladderhall.game` has `Rng` and Score.", "Call `rng.below(6)`. See also `Setup`."]
    names = documented(current("python.json"), manual)["ladderhall.game"]["properties"]
    assert {name: list(value["properties"]) for name, value in names.items()} == {"Rng": ["below"]}


def test_a_schema_may_be_renamed_but_not_its_fields():
    old = recorded("openapi.json")
    new = json.loads(re.sub(r'(?<=["/])Match"', 'MatchReply"', json.dumps(old)))
    assert breaks(old, new) == []
    fields = new["components"]["schemas"]["MatchReply"]["properties"]
    fields["sequence"] = fields.pop("seq")
    assert "Match properties: seq has gone" in breaks(old, new)


def after(where, change):
    name, *path = where
    part = new = recorded(name)
    for key in path:
        part = part[key]
    change(part)
    return breaks(recorded(name), new)


@pytest.mark.parametrize(
    ("where", "change"),
    [
        (("openapi.json", "paths"), lambda paths: paths.pop("/v1/guests")),
        ((*BOARD, "parameters"), lambda parameters: parameters.pop()),
        ((*BOARD, "parameters"), lambda parameters: parameters[-1].update(required=True)),
        ((*BOARD, "parameters"), lambda parameters: parameters.append({"name": "new", "required": True})),
        ((*SCHEMAS, "Match", "properties"), lambda fields: fields.pop("seq")),
        ((*SCHEMAS, "Match", "required"), lambda fields: fields.remove("seq")),
        ((*SCHEMAS, "Match", "properties"), lambda fields: fields.update(seq={"anyOf": [fields["seq"], {}]})),
        ((*SCHEMAS, "Match", "properties", "state", "enum"), lambda states: states.remove("void")),
        ((*SCHEMAS, "GiftRequest", "required"), lambda fields: fields.append("note")),
        ((*SCHEMAS, "GiftRequest", "properties", "coins"), lambda coins: coins.update(maximum=5)),
        ((*MODE, "properties"), lambda keys: keys.pop("title")),
        ((*MODE, "required"), lambda keys: keys.append("title")),
        ((*MODE, "properties", "absence", "properties", "left_after"), lambda key: key.update(default="1s")),
        (("commands.json",), lambda commands: commands.pop("verify")),
        (("commands.json", "serve", "properties"), lambda flags: flags.pop("--port")),
        (("commands.json", "serve", "properties", "--port"), lambda flag: flag.update(setting="PORT")),
        (
            ("python.json", "ladderhall.game", "properties", "Game", "required"),
            lambda r: r.append("autoplay"),
        ),
        ((*CHECK_GAME, "order"), lambda order: order.insert(0, "new")),
    ],
)
def test_a_break_is_found(where, change):
    assert after(where, change)


@pytest.mark.parametrize(
    ("where", "change"),
    [
        (BOARD, lambda route: route.update(summary="Other words")),
        ((*BOARD, "parameters"), lambda parameters: parameters.insert(0, {"name": "new", "required": False})),
        ((*SCHEMAS, "Match", "required"), lambda fields: fields.append("new")),
        ((*SCHEMAS, "GiftRequest", "required"), lambda fields: fields.pop()),
        ((*SCHEMAS, "GiftRequest", "properties", "coins"), lambda coins: coins.pop("maximum")),
        (
            (*SCHEMAS, "GiftRequest", "properties"),
            lambda fields: fields.update(to={"anyOf": [fields["to"], {}]}),
        ),
        ((*CHECK_GAME, "order"), lambda order: order.append("new")),
    ],
)
def test_an_addition_is_no_break(where, change):
    assert after(where, change) == []
