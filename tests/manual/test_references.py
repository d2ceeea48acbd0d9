"""What the manual names exists, and the site has every page. `make docs` checks the links between pages."""

import re

import pytest

from tests.manual.pages import PAGES, ROOT, blocks, prose
from tests.promises.surfaces import commands

TARGETS = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(text):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text)


def unknown_in(code, known):
    """The commands, flags, make targets and benchmarks in a line of code that do not exist."""
    for words in re.findall(r"(?<!\S)ladderhall ([a-z][^|;#>]*)", code):
        command, words = known, words.split()
        while "properties" not in command and words and words[0] in command:
            command = command[words.pop(0)]
        flags = [word for word in words if word.startswith("--") and word != "--help"]
        yield from (word for word in flags if word not in command.get("properties", ()))
        if "properties" not in command:
            yield from words[:1]
    yield from (target for target in re.findall(r"\bmake ([a-z-]+)", code) if target not in TARGETS)
    for module in re.findall(r"python -m (bench\S+)", code):
        if not any((ROOT / (module.replace(".", "/") + end)).exists() for end in (".py", "/__main__.py")):
            yield module


@pytest.fixture(scope="module")
def known():
    return commands()


@pytest.fixture(scope="module")
def flags(known):
    """Those of every command and benchmark."""
    benchmarks = [path.read_text() for path in (*ROOT.glob("bench/**/__main__.py"), *ROOT.glob("bench/*.py"))]
    return {"--help", *re.findall(r"""['"](--[\w-]+)['"]""", "".join([str(known), *benchmarks]))}


def test_the_links_of_the_readme_lead_somewhere():
    for target, anchor in links(prose("README")):
        path = ROOT / (target or "README.md")
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), f"{target}#{anchor}"


def test_the_navigation_lists_each_page_once():
    navigation = (ROOT / "mkdocs.yml").read_text().partition("\nnav:")[2]
    assert sorted(re.findall(r"(\S+)\.md$", navigation, re.MULTILINE)) == sorted(PAGES.keys() - {"README"})


def test_pages_link_only_to_what_the_site_checks():
    """A link to a source file or a folder works in the repository, but not on the site."""
    targets = {target for page in PAGES.keys() - {"README"} for target, _ in links(prose(page)) if target}
    assert [target for target in targets if not target.endswith((".md", ".png", ".svg"))] == []


def test_no_page_loads_anything_from_another_host():
    assert [page for page in PAGES if re.search(r'(!\[[^]]*\]\(|src=")(https?:)?//', prose(page))] == []


@pytest.mark.parametrize("page", PAGES)
def test_commands_and_flags_exist(page, known, flags):
    spans = re.findall(r"`([^`]+)`", prose(page))
    scripts = [block.text.replace("\\\n", " ") for block in blocks(page) if block.language in ("sh", "text")]
    lines = [line.partition(" #")[0] for script in scripts for line in script.splitlines()]
    assert [word for code in spans + lines for word in unknown_in(code, known)] == []
    alone = [flag for span in spans for flag in re.findall(r"^--[\w-]+", span)]
    assert [flag for flag in alone if flag not in flags] == []


@pytest.mark.parametrize(
    ("code", "wrong"),
    [
        ("docker exec hall ladderhall backup - --force > file", "--force"),
        ("ladderhall rulebook mend", "mend"),
        ("ladderhall start", "start"),
        ("A=1 make everything", "everything"),
        ("python -m bench.nothing", "bench.nothing"),
    ],
)
def test_what_does_not_exist_is_found(code, wrong, known):
    assert list(unknown_in(code, known)) == [wrong]
