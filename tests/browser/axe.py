"""Asks axe-core, which building the client installs, what would shut someone out of a page."""

from functools import cache
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"
RUN = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\\n${node.failureSummary}`));
}"""


@cache
def _source():
    return SCRIPT.read_text()


def violations(page):
    # The page's content security policy would refuse a script tag.
    if not page.evaluate("'axe' in window"):
        page.evaluate(_source())
    return page.evaluate(RUN)
