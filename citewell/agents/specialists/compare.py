"""The `compare` specialist: old and new wording side by side, each cited."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from citewell.agents.phrasing import topic_terms
from citewell.agents.replies import Line, Reply
from citewell.agents.request import Request
from citewell.agents.specialists.editions import Editions, Revision, is_adopted, of_all_days
from citewell.agents.specialists.quoting import whole
from citewell.agents.specialists.research import Research
from citewell.domain import LONGEST_QUESTION, Query
from citewell.retrieval.retriever import Hit, Quote
from citewell.store.catalogue import Clause
from citewell.store.editions import Edition
from citewell.store.snapshot import Scope
from citewell.text.dates import find_dates, moment_in
from citewell.text.folding import fold, squash
from citewell.text.sentences import sentence_spans

AGENT = "compare"

_MOST_SHOWN = 12
_LEAST_SHARE = 0.5
_LEAST_NEAR, _STANDING_OUT = 0.05, 3
_YEAR = re.compile(r"(?<![\d$€£¥])(?!2000)(?:19|20)\d\d(?!\d| ?(?:[元块]|yuan|euro|dollar|pound))")  # No amount.
_ABOUT_COMPARING = re.compile(
    r"\b(?:chang|differ|compar|updat|revis|amend|summar|edition|version|polic|rule|clause|increas|rais|reduc|lower|remov"
    r"|drop|add(?:ed|ition)|happen|year|list|show|tell)\w*|\b(?:used?|new(?:er|est)?|old\w{0,3}|last|next|previous|current|latest|before|now|since|between"
    r"|versus|vs|same|any\w*|only|not?|longer|more|than|about|up|go|didn|(?:19|20)\d\d)\b"
    r"|(?:19|20)\d\d年?|[去今明]年|[以之]前|原来|现在|最?新|旧|上?一?版本?|变[化动更成]?|[区差]别|差异|不同|不?一样|[对相]比|比较?"
    r"|修[订改]|改[动过]?|调整|提高|降低|增加?|删[除掉]?|取消|地方|内容|条款|规定|制度|政策|办法|这次|不行|没|啥|[和与跟在]"
)
_ASKS_FOR_CHANGES = re.compile(
    r"\b(?:changed|changes|amended|revised|updated|always been|what.s new|is new)\b|变[化动]|改[了过]|修订|调整[了过]"
)
_TELLS_OF_CHANGES = re.compile(r"\b(?:changed|change ?log|amend|revis|updated|what.s new)|变[化动]|修[订改]|调整为")
_WHY = re.compile(r"\bwhy\b|\breason|为什么|为何|为啥|原因|怎么")
_CAUSE = re.compile(
    r"\b(?:because|due to|owing to|in order to|to reflect|as a result of|in response to)\b|因|由于|鉴于|为了"
)
_CHANGE = re.compile(
    r"\b(?:rais|increas|reduc|lower|chang|revis|amend|remov|introduc|extend|withdr)\w+|\bno longer\b"
    r"|提高|降低|[上下]调|调整|修[订改]|取消|新增|改为|不再|延长|缩短"
)


class Compare:
    def __init__(self, editions: Editions, research: Research) -> None:
        self._editions = editions
        self._research = research

    def answer(self, request: Request, scope: Scope) -> Reply | None:
        """None when the request is about nothing that has two editions for this reader."""
        if not (series := self._editions.series(scope)):
            return None
        groups = list({group[0].id: group for group in series.values()}.values())
        query = _on_the_last_topic(request)
        if not (topic := _topic(query.query)):
            return self._which(request, groups, scope) if groups[1:] else self._overview(request, groups[0], scope)
        named = max(groups, key=lambda group: len(topic & _names(group)))
        if _share(topic, _names(named)) > _LEAST_SHARE and not self._on(topic, named, request, scope):
            return self._overview(request, named, scope)
        near: list[list[Hit]] = []
        for wording in (query, _by_topic_alone(query)):
            finding = self._research.find(request, of_all_days(scope), wording)
            if finding.quotes:
                clause = finding.quotes[0].clause
                return self._about(clause, request, wording, scope) if clause.edition.id in series else None
            near.append(finding.near)
        for hits in (each for each in near if each and each[0].clause.edition.id in series):
            group = series[hits[0].clause.edition.id]
            old, new = _pair(request, group, scope)
            revisions = self._editions.revisions(old, new, scope)
            if meant := self._on(topic, group, request, scope) or _nearly_found(hits, revisions):
                return self._side_by_side(request, meant, old, new, scope)
        return self._overview(request, named, scope) if _share(topic, _names(named)) >= _LEAST_SHARE else None

    def explained(self, plain: Reply, request: Request, scope: Scope) -> Reply:
        """Says why a question about a policy's changes got no comparison. A hidden edition makes no difference."""
        if not (plain.quotes and _ASKS_FOR_CHANGES.search(fold(request.text))):
            return plain
        clause = plain.quotes[0].clause
        edition = clause.edition
        tells_of_changes = _TELLS_OF_CHANGES.search(fold(" ".join([edition.title, *clause.headings, clause.text])))
        if tells_of_changes or edition.kind != "policy" or edition.id in self._editions.series(scope):
            return plain
        note = request.words(
            f"I have only one edition of {edition.title}, so there is nothing to compare.",
            f"{edition.title}只有一个版本可供查阅，无法对比。",
        )
        if set() < _topic(request.text) <= _names([edition]):
            return Reply(AGENT, "not_found", (Line(note),), drew_on=plain.passage_keys)
        return plain.adding(Line(note))

    def _on(self, topic: set[str], group: list[Edition], request: Request, scope: Scope) -> list[Revision]:
        """The revisions that have most of the topic's words, the document's own name aside."""
        topic = topic - _names(group)
        revisions = self._editions.revisions(*_pair(request, group, scope), scope) if topic else []
        shares = [_share(topic, topic_terms(" ".join(clause.text for clause in each.clauses))) for each in revisions]
        best = max([*shares, _LEAST_SHARE])
        return [revision for revision, share in zip(revisions, shares, strict=True) if share == best]

    def _about(self, clause: Clause, request: Request, query: Query, scope: Scope) -> Reply | None:
        old, new = _pair(request, self._editions.series(scope)[clause.edition.id], scope)
        if clause.edition not in (old, new):
            if not (quotes := self._research.find(request, of_all_days(scope, [old, new]), query).quotes):
                return None
            clause = quotes[0].clause
        revisions = [each for each in self._editions.revisions(old, new, scope) if clause in each.clauses]
        if revisions:
            return self._side_by_side(request, revisions, old, new, scope)
        sides = [_twin(clause, self._editions.clauses(edition, scope)) for edition in (old, new)]
        verdict = Line(request.words("This rule is the same in both editions.", "这一规定在两个版本中相同。"))
        return Reply(AGENT, "answered", (verdict, *(_wording(request, side) for side in sides if side)))

    def _overview(self, request: Request, group: list[Edition], scope: Scope) -> Reply:
        old, new = _pair(request, group, scope)
        if revisions := self._editions.revisions(old, new, scope):
            return self._side_by_side(request, sorted(revisions, key=_only_dates_the_edition), old, new, scope)
        openings = tuple(whole(clause) for each in (old, new) for clause in self._editions.clauses(each, scope)[:1])
        verdict = request.words(
            f"{old.document} and {new.document} have the same wording.",
            f"{old.document} 与 {new.document} 的内容相同。",
        )
        return Reply(AGENT, "answered", (Line(verdict, openings),))

    def _side_by_side(
        self, request: Request, revisions: Sequence[Revision], old: Edition, new: Edition, scope: Scope
    ) -> Reply:
        with request.trace.step("compare") as step:
            step.outcome = f"{len(revisions)} changes"
            clauses = self._editions.clauses(new, scope)
            lines = [Line(f"{new.title}: {_label(old)} → {_label(new)}")]
            for revision in revisions[:_MOST_SHOWN]:
                lines += _told(request, revision)
            reasons = {quote: None for each in revisions[:_MOST_SHOWN] for quote in _reasons(each, clauses)}
        lines += [Line.quoting(quote, request.words("Stated reason: ", "文件所述原因：")) for quote in reasons]
        if not reasons and _WHY.search(fold(request.text)):
            lines.append(Line(request.words("The documents state no reason.", "文件没有说明原因。")))
        if (more := len(revisions) - _MOST_SHOWN) > 0:
            lines.append(Line(request.words(f"{more} more clauses differ.", f"另有 {more} 处不同。")))
        named = {clause.key for clause in (*clauses[:1], *self._editions.clauses(old, scope)[:1])}
        return Reply(AGENT, "answered", tuple(lines), drew_on=frozenset(named))

    def _which(self, request: Request, groups: list[list[Edition]], scope: Scope) -> Reply:
        latest = [group[-1] for group in groups[:_MOST_SHOWN]]
        question = request.words("Which document do you mean: {}?", "请问是哪份文件：{}？")
        named = frozenset(clause.key for edition in latest for clause in self._editions.clauses(edition, scope)[:1])
        return Reply(AGENT, "needs_input", (Line(question.format(" / ".join(e.title for e in latest))),), drew_on=named)


def _on_the_last_topic(request: Request) -> Query:
    """A bare "was it different before?" is about whatever was last asked."""
    asked = [request.text, *(turn.content for turn in reversed(request.context.history) if turn.role == "user")]
    text = next((text for text in asked if _topic(text)), request.text)
    return request.query if text == request.text else Query(query=text[:LONGEST_QUESTION])


def _by_topic_alone(query: Query) -> Query:
    """Words such as "why did it change" can sink a search, since no clause has them."""
    return Query(query=_ABOUT_COMPARING.sub(" ", fold(query.query))[:LONGEST_QUESTION])


def _nearly_found(near: Sequence[Hit], revisions: Sequence[Revision]) -> list[Revision]:
    """That a near miss did change, as the person says, is evidence for it; but it must stand out from the rest."""
    changed = [revision for revision in revisions if near[0].clause in revision.clauses]
    rivals = [hit.score for hit in near if not any(hit.clause in revision.clauses for revision in changed)]
    return changed if near[0].score >= max(_LEAST_NEAR, _STANDING_OUT * max(rivals, default=0)) else []


def _only_dates_the_edition(revision: Revision) -> bool:
    return all(
        clause.edition.effective in [d.period.first for d in find_dates(clause.text)] for clause in revision.clauses
    )


def _pair(request: Request, group: list[Edition], scope: Scope) -> tuple[Edition, Edition]:
    """The editions of the days that the request names; else the one in force and the one before it."""
    group = adopted if len(adopted := [edition for edition in group if is_adopted(edition)]) > 1 else group
    today = request.as_of or scope.snapshot.today(group[0].source)

    def place_on(day: date) -> int:
        return max((n for n, edition in enumerate(group) if (edition.effective or date.min) <= day), default=0)

    places = {place_on(date(int(year), 12, 31)) for year in _YEAR.findall(request.text)}
    if len(places) < 2:
        is_ahead = re.search(r"\bwill\b|\b(?:up)?coming\b|即将|将[会要]", fold(request.text))
        named = date.max if is_ahead else moment_in(request.text, today=today) or today
        places = {*places, place_on(named), place_on(today)}
    last = max(*places, 1)
    return group[min(*places, last - 1)], group[last]


def _told(request: Request, revision: Revision) -> list[Line]:
    old, new, figures = revision
    if old and new:
        verdict = request.words("Changed", "修改") + (f" ({', '.join(map(str, figures))})" if figures else "")
    else:
        verdict = request.words("Added", "新增") if new else request.words("Removed", "删除")
    return [Line(verdict + request.words(":", "：")), *(_wording(request, clause) for clause in revision.clauses)]


def _wording(request: Request, clause: Clause) -> Line:
    day = clause.edition.effective
    lead = request.words(f"From {day}: ", f"{day} 起：") if day else f"{clause.edition.document}: "
    return Line.quoting(whole(clause), lead)


def _reasons(revision: Revision, new_clauses: list[Clause]) -> Iterator[Quote]:
    """New sentences that give a cause for a change, in the clause itself or in a note on the same subject."""
    about = topic_terms(revision.clauses[-1].text)
    for clause in (each for each in new_clauses if _CAUSE.search(each.text.lower())):
        for span in sentence_spans(clause.text):
            sentence = fold(span.of(clause.text))
            is_new = not (revision.old and span.of(clause.text) in revision.old.text)
            is_on_it = clause == revision.new or _share(_topic(sentence), about) >= _LEAST_SHARE / 2
            if is_new and is_on_it and _CAUSE.search(sentence) and _CHANGE.search(sentence):
                yield Quote(clause, span)


def _twin(clause: Clause, others: list[Clause]) -> Clause | None:
    def body(each: Clause) -> str:
        return squash(each.text.removeprefix(each.section or ""))

    wording = body(clause)
    return next((other for other in others if body(other) == wording), None)


def _topic(text: str) -> set[str]:
    return topic_terms(_ABOUT_COMPARING.sub(" ", fold(text)))


def _names(group: list[Edition]) -> set[str]:
    return {word for edition in group for word in _topic(f"{edition.title} {edition.document.rpartition('/')[2]}")}


def _share(words: set[str], among: set[str]) -> float:
    return len(words & among) / len(words) if words else 0


def _label(edition: Edition) -> str:
    return f"{edition.document} ({edition.effective})" if edition.effective else edition.document
