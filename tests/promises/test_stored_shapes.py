"""A change to a stored class is called a break if an old row would be misread, and otherwise is not."""

from typing import Literal

import pytest
from msgspec import defstruct

from tests.promises.breaks import breaks
from tests.promises.stored_shapes import shape

SEAT, STATE = ("seat", int), ("state", Literal["open", "closed"], "open")


def stored(*fields, name="Thing", **options):
    return shape(list[defstruct(name, fields, **options)])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (stored(SEAT, STATE), stored(SEAT, ("status", *STATE[1:]))),
        (stored(SEAT, STATE), stored(SEAT, (*STATE[:2], "closed"))),
        (stored(SEAT, STATE), stored(SEAT, ("state", Literal["open", "shut"], "open"))),
        (stored(SEAT), stored(("seat", str))),
        (stored(("seat", int | None)), stored(SEAT)),
        (stored(SEAT), stored(SEAT, ("side", int))),
        (stored(SEAT), stored(SEAT, array_like=True)),
        (stored(SEAT, tag=True), stored(SEAT, name="Other", tag=True)),
        (stored(SEAT, STATE, array_like=True), stored(SEAT, ("side", int, 0), STATE, array_like=True)),
    ],
)
def test_a_change_that_misreads_old_rows_is_a_break(old, new):
    assert breaks(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (stored(SEAT), stored(SEAT, name="Other")),
        (stored(SEAT), stored(("chair", int), rename={"chair": "seat"})),
        (stored(SEAT), stored(("seat", int | None))),
        (stored(SEAT, STATE), stored(SEAT, ("state", Literal["open", "closed", "full"], "open"))),
        (stored(SEAT, STATE), stored(SEAT, ("side", int, 0), STATE)),
        (stored(SEAT, array_like=True), stored(SEAT, STATE, array_like=True)),
    ],
)
def test_a_change_that_reads_them_as_before_is_none(old, new):
    assert breaks(old, new) == []
