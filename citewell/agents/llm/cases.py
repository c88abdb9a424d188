"""Catches a figure that is in the passage, but for another case: the rate of one city given for another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from citewell.agents.llm.figures import Figure
from citewell.agents.llm.words import Part


@dataclass
class _Case:
    """Parts of one sentence that go together. The next case begins at a semicolon, or where a unit comes again."""

    sentence: int
    words: set[str] = field(default_factory=set)
    figures: list[Figure] = field(default_factory=list)

    def states(self, figure: Figure) -> bool:
        return any(map(figure.agrees_with, self.figures))

    def alone_shares(self, claim: "_Case", other: "_Case", but: Figure) -> int:
        """How many of the claim's words and further figures are in this case and not in the other."""
        figures = [each for each in claim.figures if each != but and self.states(each) and not other.states(each)]
        return len(claim.words & self.words - other.words) + len(figures)


def misplaces_a_figure(claim: Sequence[Part], sentences: Sequence[Sequence[Part]]) -> bool:
    cases = [case for n, parts in enumerate(sentences) for case in _cases(parts, n)]
    return any(_is_misplaced(figure, claimed, cases) for claimed in _cases(claim, 0) for figure in claimed.figures)


def _is_misplaced(figure: Figure, claimed: _Case, cases: Sequence[_Case]) -> bool:
    homes = [(n, case) for n, case in enumerate(cases) if case.states(figure)]
    units = {each.unit for _, home in homes for each in home.figures if figure.agrees_with(each)}
    rivals = [
        (n, case)
        for n, case in enumerate(cases)
        if not case.states(figure) and any(each.unit in units for each in case.figures)
    ]

    def loses(place: int, home: _Case) -> bool:
        for rival_place, rival in rivals:
            theirs, ours = rival.alone_shares(claimed, home, figure), home.alone_shares(claimed, rival, figure)
            # A sentence says what its cases have in common once, in the first. So only a later case's words tell.
            if rival.sentence == home.sentence:
                if theirs and (rival_place > place or not ours):
                    return True
            elif theirs >= ours and (theirs or rival_place < place):
                return True
        return False

    return bool(homes) and all(loses(place, home) for place, home in homes)


def _cases(parts: Sequence[Part], sentence: int) -> Iterator[_Case]:
    case = _Case(sentence)
    for part in parts:
        units = {figure.unit for figure in case.figures}
        if part.after_semicolon or any(figure.unit in units for figure in part.figures):
            yield case
            case = _Case(sentence)
        case.words |= part.content
        case.figures += part.figures
    yield case
