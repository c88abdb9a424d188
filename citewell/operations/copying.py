"""Copies the whole record from one database to another, of either kind, as it stood at one moment."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Connection,
    MetaData,
    Table,
    Text,
    cast,
    column,
    delete,
    event,
    func,
    insert,
    select,
    table,
)
from sqlalchemy.dialects.postgresql import REGCLASS

from citewell.errors import ConflictError
from citewell.store import tables

_BATCH = 2_000
_SQLITE_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))
_SIGNS_OF_USE = (tables.sources, tables.events, tables.tokens)


def copy_record(source: Connection, target: Connection) -> None:
    """The tables are read from the database itself, so no feature's can be left out."""
    _require_unused(target)
    schema = MetaData()
    event.listen(schema, "column_reflect", _make_portable)
    schema.reflect(target, only=lambda name, _: name != "alembic_version")
    for each in reversed(schema.sorted_tables):
        target.execute(each.delete())
    for each in schema.sorted_tables:
        _copy_rows(each, source, target)
        if each.autoincrement_column is not None:
            _carry_counter(each.autoincrement_column, source, target)


def _require_unused(target: Connection) -> None:
    if any(target.execute(select(1).select_from(each).limit(1)).first() for each in _SIGNS_OF_USE):
        raise ConflictError(
            "The database to be filled is already in use, so nothing was changed.",
            "Name a new data folder with --data, or an empty database with CITEWELL_DATABASE_URL.",
        )


def _copy_rows(original: Table, source: Connection, target: Connection) -> None:
    # JSON travels as its text, which keeps a JSON null apart from an absent value.
    reading = select(*(cast(each, Text) if _is_json(each) else each for each in original.c))
    columns = [column(each.name, None if _is_json(each) else each.type) for each in original.c]
    found = source.execute(reading.order_by(*original.primary_key), execution_options={"yield_per": _BATCH})
    for rows in found.partitions(_BATCH):
        values = [dict(zip(original.c.keys(), row, strict=True)) for row in rows]
        target.execute(insert(table(original.name, *columns)), values)


def _carry_counter(key: Column[int], source: Connection, target: Connection) -> None:
    """A number that was once given out, such as a ticket's, is not given again, even if its row has gone."""
    sequence, counter = func.pg_get_serial_sequence(key.table.name, key.name), _SQLITE_COUNTERS.c
    if source.dialect.name == "postgresql":
        counted = source.scalar(select(func.pg_sequence_last_value(cast(sequence, REGCLASS))))
    else:
        counted = source.scalar(select(counter.seq).where(counter.name == key.table.name))
    last = counted or source.scalar(select(func.max(key)))
    if target.dialect.name == "postgresql":
        target.execute(select(func.setval(sequence, cast(last, BigInteger))))
    elif counted:
        target.execute(delete(_SQLITE_COUNTERS).where(counter.name == key.table.name))
        target.execute(insert(_SQLITE_COUNTERS).values(name=key.table.name, seq=last))


def _is_json(each: Column[object]) -> bool:
    return isinstance(each.type, JSON)


def _make_portable(_inspector: object, _table: Table, reflected: dict[str, Any]) -> None:
    reflected["type"] = reflected["type"].as_generic()
