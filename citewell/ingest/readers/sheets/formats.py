"""Shows a cell's value as its number format does, so that 0.15 reads 15% and 7 reads 007."""

import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from itertools import takewhile

from citewell.ingest.readers.common import tidy

# The formats that every workbook has without storing them, where they differ from the general one.
BUILT_IN = {1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 37: "#,##0", 39: "#,##0.00"}

_LITERAL = r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
_TOKEN = re.compile(rf"{_LITERAL}|(?P<digits>[#0?][#0?,]*(?:\.[#0?]*,*)?|\.[#0?]+,*)|(?P<other>.)")
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def shown(value: object, number_format: str = "") -> str:
    match value:
        case str():
            return tidy(value)
        case bool():
            return str(value).upper()
        case int() | float():
            return _formatted(value, number_format) or f"{value:.15g}"
        case datetime():
            return value.isoformat(" ", "seconds" if value.second else "minutes")
        case time():
            return value.isoformat("seconds" if value.second else "minutes")
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


def _formatted(number: float, number_format: str) -> str:
    """Empty for a format beyond digits with text around them, such as fractions and conditions."""
    every_token = _TOKEN.finditer(number_format.replace("General", "0." + "#" * 20))
    tokens = list(takewhile(lambda token: token["other"] != ";", every_token))
    signs = [token["other"] for token in tokens]
    if sum(bool(token["digits"]) for token in tokens) != 1 or re.search(r"\[[<>=]", number_format):
        return ""
    size = abs(Decimal(f"{number:.15g}")) * (100 if "%" in signs else 1)
    parts = (_digits(size, t["digits"]) if t["digits"] else t[t.lastgroup] if t.lastgroup else "" for t in tokens)
    return ("-" if number < 0 else "") + "".join(parts).strip()


def _digits(size: Decimal, pattern: str) -> str:
    """Each comma that ends the whole part or the fraction divides by a thousand."""
    stated = pattern.partition(".")[::2]
    whole, fraction = (part.rstrip(",") for part in stated)
    thousands = sum(map(len, stated)) - len(whole) - len(fraction)
    rounded = size.scaleb(-3 * thousands).quantize(Decimal(1).scaleb(-len(fraction)), context=_EXACT)
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    return before.zfill(whole.count("0")) + (f".{after}" if after else "")
