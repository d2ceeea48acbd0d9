"""A document as one HTML file, which runs no script and asks no host for anything."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from ladderhall.analysis.reports.document import Chapter, Code, Document, Part, Plot, Table
from ladderhall.analysis.reports.markup import Markup, tag
from ladderhall.analysis.reports.plots import plot

_STYLE = Path(__file__).with_name("page.css")


def page(document: Document) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag(
            "meta",
            http_equiv="Content-Security-Policy",
            content="default-src 'none'; style-src 'unsafe-inline'",
        ),
        tag("title", document.title),
        tag("style", Markup(_STYLE.read_text(encoding="utf-8"))),
    )
    headlines = (tag("li", tag("b", each.figure), tag("span", each.label)) for each in document.headlines)
    top = tag(
        "header",
        tag("p", "Ladderhall", class_="brand"),
        tag("h1", document.title),
        tag("p", document.lead),
        tag("ul", headlines, class_="headlines"),
    )
    chapters = (tag("section", _chapter(chapter)) for chapter in document.chapters)
    return "<!doctype html>\n" + tag("html", head, tag("body", top, tag("main", chapters)), lang="en") + "\n"


def _chapter(chapter: Chapter) -> Iterator[Markup]:
    yield tag("h2", chapter.title)
    for are_plots, parts in groupby(chapter.parts, lambda part: isinstance(part, Plot)):
        if are_plots:
            yield tag("div", map(_part, parts), class_="plots")
        else:
            yield from map(_part, parts)


def _part(part: Part) -> Markup:
    match part:
        case str():
            return tag("p", part)
        case Code():
            return tag("pre", part.text)
        case Table():
            header = tag("tr", (tag("th", name, scope="col") for name in part.header))
            rows = (
                tag(
                    "tr",
                    tag("th", name, scope="row"),
                    (tag("td", cell) for cell in cells),
                    class_="marked" if number == part.marked else None,
                )
                for number, (name, *cells) in enumerate(part.rows)
            )
            return tag("div", tag("table", tag("thead", header), tag("tbody", rows)), class_="table")
        case _:
            return plot(part)
