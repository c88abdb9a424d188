"""Sorts the lines drawn on a page into nets, each of which may be the grid of a table."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from citewell.ingest.readers.layout.geometry import Box, Strip, Text, bounds, strips_of

SNAP = 3.0
# More lines than this, once joined up, are a drawing.
_MOST_RULES = 600
_ONE_ROW = 40.0

Net = list[Box]


def straightened(strokes: Sequence[Box]) -> tuple[list[Box], list[Box]]:
    """The level and the upright rules, each with no thickness."""
    across = _joined([stroke for stroke in strokes if stroke.width > stroke.height])
    upright = _joined([Box(*bounds([stroke])).turn(1) for stroke in strokes if stroke.width <= stroke.height])
    return (across, [rule.turn(-1) for rule in upright]) if len(across) + len(upright) <= _MOST_RULES else ([], [])


def clusters(positions: Iterable[float]) -> list[float]:
    kept: list[float] = []
    for position in sorted(positions):
        if not kept or position - kept[-1] > SNAP:
            kept.append(position)
    return kept


def _joined(strokes: list[Box]) -> list[Box]:
    """Programs draw one level line as many short strokes."""
    levels = clusters(stroke.middle for stroke in strokes)
    rules: list[Box] = []
    for level, left, right in sorted((levels[bisect(levels, s.middle) - 1], s.left, s.right) for s in strokes):
        if rules and rules[-1].top == level and left - rules[-1].right <= SNAP:
            rules[-1].right = max(rules[-1].right, right)
        else:
            rules.append(Box(left, level, right, level))
    return [rule for rule in rules if rule.width > 2 * SNAP]


def drawn_nets(across: list[Box], down: list[Box]) -> list[Net]:
    """Groups of lines that touch, widest first, so that a table takes in the tables inside it."""
    nets = [[rule] for rule in down]
    for rule in across:
        if touched := [net for net in nets if any(other.height and _touch(rule, other) for other in net)]:
            nets = [*(net for net in nets if net not in touched), [rule, *(one for net in touched for one in net)]]
    return sorted((net for net in nets if len(net) > 2), key=lambda net: -Box(*bounds(net)).width)


def _touch(across: Box, down: Box) -> bool:
    return (
        across.left - SNAP <= down.left <= across.right + SNAP and down.top - SNAP <= across.top <= down.bottom + SNAP
    )


def implied_nets(across: list[Box], pieces: list[Text]) -> Iterator[Net]:
    """Many tables rule their rows only. Their columns are parted by the blank strips that run through every row."""
    lefts, rights = clusters(rule.left for rule in across), clusters(rule.right for rule in across)
    stacks: dict[tuple[int, int], list[Box]] = {}
    for rule in across:
        stacks.setdefault((bisect(lefts, rule.left), bisect(rights, rule.right)), []).append(rule)
    for stack in stacks.values():
        for rules, strips in _stretches_in_columns(stack, pieces):
            if len(rules) > 2 or (len(strips) > 2 and rules[1].top - rules[0].top < _ONE_ROW):
                walls = [(before[1] + after[0]) / 2 for before, after in pairwise(strips)]
                yield [*rules, *(Box(x, rules[0].top, x, rules[-1].top) for x in walls)]


def _stretches_in_columns(stack: list[Box], pieces: list[Text]) -> Iterator[tuple[list[Box], list[Strip]]]:
    rules: list[Box] = []
    strips: list[Strip] = []
    for roof, floor in pairwise(stack):
        row = [p for p in pieces if roof.top < p.middle < floor.top and p.right > roof.left and p.left < roof.right]
        fits = bool(row) and all(roof.left - SNAP < p.left and p.right < roof.right + SNAP for p in row)
        own, widened = strips_of(row), strips_of(row, strips)
        if rules and fits and len(own) > 1 and len(widened) >= max(2, min(len(own), len(strips))):
            rules, strips = [*rules, floor], widened
            continue
        if rules:
            yield rules, strips
        # A table opens with a row, not with half a page.
        opens = fits and len(own) > 1 and floor.top - roof.top < 3 * _ONE_ROW
        rules, strips = ([roof, floor], own) if opens else ([], [])
    if rules:
        yield rules, strips
