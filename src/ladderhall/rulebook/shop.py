"""The keys for the shop and its name plates."""

from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import AfterValidator, Field

from ladderhall.rulebook.section import Count, Name, Section, Title

Method: TypeAlias = Literal["password", "apple", "telegram", "openid"]
Pattern: TypeAlias = Literal["plain", "stripes", "dots", "waves"]


def _hex_colour(colour: str) -> str:
    if len(colour) != 7 or colour[0] != "#" or not set(colour[1:].lower()) <= set("0123456789abcdef"):
        raise ValueError('write a colour like "#1f6f5c"')
    return colour


Colour = Annotated[
    str, AfterValidator(_hex_colour), Field(json_schema_extra={"pattern": "^#[0-9a-fA-F]{6}$"})
]


class Plate(Section):
    title: Title
    price: Count
    colours: tuple[Colour, Colour]
    pattern: Pattern = "plain"


class ShopRules(Section):
    sign_ins: tuple[Method, ...] = get_args(Method)
    plates: Annotated[dict[Name, Plate], Field(max_length=100)] = Field(default_factory=dict)
