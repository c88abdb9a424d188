"""How long passages may be, in units: one Chinese character or one word."""

from citewell.text.folding import has_chinese, units

WHOLE = 350  # A clause, entry, pair, procedure or row stays in one piece up to here.
ENGLISH_PROSE = 120
CHINESE_PROSE = 200
CRUMB = 15  # Less than this says too little to stand alone.

# What the pieces of a split clause repeat. With these, no passage passes 500 units or 4,000 characters.
OPENING = 50
LEAD_IN = 90
EXCEPTION = 150

_CHARACTERS_PER_UNIT = 8


def size(text: str) -> int:
    """Addresses, code and rows of symbols hold few units, so they count by their length."""
    return max(len(units(text)), len(text) // _CHARACTERS_PER_UNIT + 1)


def prose_size(sample: str) -> int:
    found = units(sample)
    return CHINESE_PROSE if 2 * sum(map(has_chinese, found)) > len(found) else ENGLISH_PROSE


def most_characters(limit: int) -> int:
    return limit * _CHARACTERS_PER_UNIT - 1
