"""Counts the model's tokens and cost, for one answer and for each day, and holds the day to its budget."""

from datetime import UTC, date, datetime
from typing import Self

from sqlalchemy import BigInteger, Column, Date, Double, Table, select

from citewell.domain import Value
from citewell.settings import Settings
from citewell.store.database import Database
from citewell.store.tables import metadata

model_usage = Table(
    "model_usage",
    metadata,
    Column("day", Date, primary_key=True),
    Column("calls", BigInteger, nullable=False),
    Column("input_tokens", BigInteger, nullable=False),
    Column("output_tokens", BigInteger, nullable=False),
    Column("cost", Double, nullable=False),
)


class Usage(Value):
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> Self:
        return self.model_copy(update={name: mine + getattr(other, name) for name, mine in self})


class Meter:
    """Days are in UTC, and are counted in SQL, so that all processes share one budget."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self._settings = settings
        self._database = database

    def record(self, input_tokens: int, output_tokens: int) -> Usage:
        cost = (input_tokens * self._settings.llm_input_price + output_tokens * self._settings.llm_output_price) / 1e6
        usage = Usage(calls=1, input_tokens=input_tokens, output_tokens=output_tokens, cost=cost)
        first = self._database.insert(model_usage).values(day=_today(), **usage.model_dump())
        added = {name: model_usage.c[name] + amount for name, amount in usage}
        with self._database.write() as connection:
            connection.execute(first.on_conflict_do_update(index_elements=["day"], set_=added))
        return usage

    def is_spent(self) -> bool:
        with self._database.read() as connection:
            row = connection.execute(select(model_usage).where(model_usage.c.day == _today())).first()
        today = Usage(**row._asdict()) if row else Usage()
        budgets = ((today.tokens, self._settings.llm_daily_tokens), (today.cost, self._settings.llm_daily_cost))
        return any(budget is not None and used >= budget for used, budget in budgets)


def _today() -> date:
    return datetime.now(UTC).date()
