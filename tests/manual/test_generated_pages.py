"""The reference pages that are made from the code are up to date, and leave nothing out."""

import re

import pytest

from ladderhall.rulebook.schema import rulebook_schema
from tests.manual.pages import ROOT, prose
from tools.reference import FOLDER, PAGES, generate


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_up_to_date(name):
    assert (FOLDER / name).read_text(encoding="utf-8") == generate(name), "Run `make generate`"


def test_the_settings_that_are_listed_are_those_that_the_code_reads():
    """Some settings have no flag, so the generator cannot find them by itself."""
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("src/**/*.py"))
    read = set(re.findall(r'"(LADDERHALL_\w+[A-Z])"', source))
    with_flags, _, without = prose("reference/commands").partition("## Settings without a flag")
    # The names of a sign-in provider's settings are put together from parts.
    listed = set(re.findall(r"`(LADDERHALL_(?!OPENID_)\w+)`", without))
    assert listed == read - set(re.findall(r"`(LADDERHALL_\w+)`", with_flags))


def keys_of(schema, path=()):
    for key, inner in schema.get("properties", {}).items():
        yield ".".join((*path, key))
        yield from keys_of(inner, (*path, key))
    choices = [*schema.get("oneOf", ()), *schema.get("anyOf", ())]
    for inner in (schema.get("items"), schema.get("additionalProperties"), *choices):
        yield from keys_of(inner, path) if isinstance(inner, dict) else ()


def test_the_keys_that_are_listed_are_those_of_the_rulebook_schema():
    listed, table = set(), ""
    for heading, key in re.findall(
        r"^#+ `\[+([\w.]+)|^\| `(\w+)`", prose("reference/rulebook"), re.MULTILINE
    ):
        table = heading.replace(".NAME", "") or table
        listed.add(f"{table}.{key}" if key else table)
    assert listed == set(keys_of(rulebook_schema({})))
