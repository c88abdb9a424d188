"""What an answer must add about other editions: a change on its way, or an order that is in doubt."""

from dataclasses import replace

from citewell.agents.replies import Line, Reply
from citewell.agents.request import Request
from citewell.agents.specialists.editions import Editions, is_adopted, of_all_days
from citewell.agents.specialists.quoting import whole
from citewell.agents.specialists.research import Research
from citewell.store.catalogue import Clause
from citewell.store.editions import Edition
from citewell.store.snapshot import Scope

_MOST_RIVALS = 2


class Notices:
    """A coming edition is named and never quoted, so that nobody takes its words for today's rule."""

    def __init__(self, editions: Editions, research: Research) -> None:
        self._editions = editions
        self._research = research

    def added_to(self, reply: Reply, request: Request, scope: Scope) -> Reply:
        series = self._editions.series(scope)
        if not reply.quotes:
            return self._with_coming_answer(reply, request, scope) if series else reply
        cited = {quote.clause.key for quote in reply.quotes}
        for edition in dict.fromkeys(q.clause.edition for q in reply.quotes if q.clause.edition.id in series):
            rivals = [other for other in series[edition.id] if scope.admits(other.id)]
            if len(rivals) > 1:
                reply = _noting(reply, _in_doubt(request, rivals), self._witnesses(rivals, scope))
                reply = self._with_rival_wording(reply, scope, edition, rivals)
            later = [other for other in series[edition.id] if is_adopted(other) and other.supersedes(edition)]
            if coming := next((other for other in later if _is_coming(other, scope)), None):
                reply = self._with_coming_change(reply, request, scope, cited, edition, coming)
        return reply

    def _with_rival_wording(self, reply: Reply, scope: Scope, edition: Edition, rivals: list[Edition]) -> Reply:
        """Where another edition that may be in force words a cited clause differently, it is quoted too."""
        cited = {quote.clause for quote in reply.quotes}
        others = [rival for rival in rivals if rival != edition][:_MOST_RIVALS]
        revisions = (revision for other in others for revision in self._editions.revisions(edition, other, scope))
        differing = (new for old, new, _ in revisions if old in cited and new and new not in cited)
        return reply.adding(*(Line.quoting(whole(clause), f"{clause.edition.document}: ") for clause in differing))

    def _with_coming_change(
        self, reply: Reply, request: Request, scope: Scope, cited: set[int], edition: Edition, coming: Edition
    ) -> Reply:
        revisions = [r for r in self._editions.revisions(edition, coming, scope) if r.old and r.old.key in cited]
        if not revisions:
            return reply
        heirs = [revision.new for revision in revisions if revision.new]
        notice = request.words(
            f"Coming change: {coming.document} takes effect on {coming.effective} and "
            f"{'changes' if heirs else 'drops'} this rule.",
            f"即将变更：{coming.document} 自 {coming.effective} 起施行，这一规定将{'有改动' if heirs else '取消'}。",
        )
        return _noting(reply, notice, heirs or self._witnesses([coming], scope), related=heirs)

    def _with_coming_answer(self, reply: Reply, request: Request, scope: Scope) -> Reply:
        editions = (scope.snapshot.editions[edition_id] for edition_id in self._editions.series(scope))
        coming = [edition for edition in editions if is_adopted(edition) and _is_coming(edition, scope)]
        if not (coming and (quotes := self._research.find(request, of_all_days(scope, coming)).quotes)):
            return reply
        clause = quotes[0].clause
        notice = request.words(
            f"Coming change: {clause.edition.document} covers this, but only from {clause.edition.effective}.",
            f"即将变更：{clause.edition.document} 对此有规定，但自 {clause.edition.effective} 起才施行。",
        )
        return _noting(reply, notice, [clause], related=[clause])

    def _witnesses(self, editions: list[Edition], scope: Scope) -> list[Clause]:
        """A clause of each edition that is named, so that the answer is withheld if that edition is closed later."""
        return [clause for edition in editions for clause in self._editions.clauses(edition, scope)[:1]]


def _is_coming(edition: Edition, scope: Scope) -> bool:
    is_ahead = edition.effective is not None and edition.effective > scope.snapshot.today(edition.source)
    return is_ahead and not scope.admits(edition.id)


def _in_doubt(request: Request, rivals: list[Edition]) -> str:
    names = [edition.document for edition in rivals]
    return request.words(
        f"It is not certain which edition is in force: {' or '.join(names)}. Check with the document's owner.",
        f"无法确定哪个版本现行有效：{'、'.join(names)}。请向文件负责人核实。",
    )


def _noting(reply: Reply, notice: str, drew_on: list[Clause], related: list[Clause] | None = None) -> Reply:
    return replace(
        reply if Line(notice) in reply.lines else reply.adding(Line(notice)),
        related=(*reply.related, *(clause.passage() for clause in related or ())),
        drew_on=reply.drew_on | {clause.key for clause in drew_on},
    )
