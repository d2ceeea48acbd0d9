"""What the tables share."""

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, MetaData, Text

metadata = MetaData()

# Ties are settled by code point, whatever the database's own collation.
Id = Text().with_variant(Text(collation="C"), "postgresql")
# SQLite numbers rows only in a column declared INTEGER.
Serial = BigInteger().with_variant(Integer(), "sqlite")


def owner(
    name: str, *, primary_key: bool = False, export: bool = True, erase: bool = False, nullable: bool = False
) -> Column[str]:
    """A column that says whose row it is: whether it is in their export, and goes with their account.

    An export leaves out any column with `info={"private": True}`.
    """
    info = {"export": export, "erase": erase}
    return Column(name, Id, ForeignKey("players.id"), primary_key=primary_key, nullable=nullable, info=info)
