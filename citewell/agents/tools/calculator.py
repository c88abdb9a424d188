"""The calculator tool. Its arguments are numbers and dates, never an expression, so nothing is ever evaluated."""

import calendar
from datetime import date, timedelta
from decimal import Decimal
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from citewell.agents.tools.tool import Context, Tool
from citewell.domain import Value
from citewell.errors import InvalidRequestError

Unit = Literal["days", "working days", "weeks", "months", "years"]
Number = Annotated[Decimal, Field(ge=0, lt=10**12)]


class Product(Value):
    amount: Number
    times: Number


class Shift(Value):
    """A negative `count` goes back. Working days are Monday to Friday."""

    start: date
    count: int = Field(gt=-5_000, lt=5_000)
    unit: Unit


class Calculation(Value):
    of: Product | Shift


def calculate(calculation: Calculation, _: Context) -> str:
    asked = calculation.of
    if isinstance(asked, Product):
        return f"{(asked.amount * asked.times).normalize():,f}"
    try:
        return _shifted(asked.start, asked.count, asked.unit).isoformat()
    except (ValueError, OverflowError) as error:
        raise InvalidRequestError("That date is outside the calendar.", "Check the start and the count.") from error


def _shifted(start: date, count: int, unit: Unit) -> date:
    if unit == "working days":
        return date.fromisoformat(str(np.busday_offset(start, count, roll="backward" if count > 0 else "forward")))
    if unit in ("days", "weeks"):
        return start + timedelta(**{unit: count})
    year, month = divmod(start.year * 12 + start.month - 1 + count * (12 if unit == "years" else 1), 12)
    return date(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1]))


CALCULATOR = Tool(
    name="calculator",
    description="Multiplies an amount, or moves a date by a period.",
    arguments=Calculation,
    run=calculate,
    kind="read",
    agents=("policy",),
    for_models=False,  # Its inputs must be cited.
)
