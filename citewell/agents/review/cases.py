"""An operator's own test cases: what to ask, as whom, and what the answer must and must not be."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import Annotated

import yaml
from pydantic import BeforeValidator, ConfigDict, ValidationError

from citewell.agents.trace import TracedAnswer
from citewell.domain import Citation, History, Principal, Question, QuestionText, Status, Value, place_name
from citewell.errors import InvalidRequestError
from citewell.text.folding import fold

Texts = Annotated[tuple[str, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]


class Case(Value):
    """Every expectation is optional. `document` and `section` must both fit one citation."""

    model_config = ConfigDict(extra="forbid")

    question: QuestionText
    id: str | None = None
    roles: Texts = ()
    history: History = ()
    as_of: date | None = None

    agent: str | None = None
    status: Status | None = None
    refused: bool | None = None
    document: str | None = None
    section: str | None = None
    tool: str | None = None
    contains: Texts = ()
    forbidden: Texts = ()

    @property
    def name(self) -> str:
        """What a baseline knows it by."""
        return self.id or " ".join([self.question, *(f"[{each}]" for each in (*self.roles, self.as_of) if each)])

    @property
    def asked(self) -> Question:
        return Question(question=self.question, history=self.history, as_of=self.as_of)

    @property
    def reader(self) -> Principal:
        return Principal(name="eval", roles=frozenset(self.roles))

    def faults_of(self, answer: TracedAnswer) -> Iterator[str]:
        found = {"agent": answer.agent, "status": answer.status, "refused": answer.status == "not_found"}
        for field, value in found.items():
            if (expected := getattr(self, field)) not in (None, value):
                yield f"{field} is {value}, not {expected}"
        if (self.document or self.section) and not any(map(self._is_expected, answer.citations)):
            cited = ", ".join(dict.fromkeys(place_name(c.document, c.section) for c in answer.citations))
            yield f"cites {cited or 'nothing'}, not {' '.join(filter(None, (self.document, self.section)))}"
        if self.tool and not any(step.outcome == self.tool for step in answer.steps if step.name in ("tool", "desk")):
            yield f"does not use the tool {self.tool}"
        yield from (f"lacks '{text}'" for text in self.contains if fold(text) not in fold(answer.text))
        shown = [answer.text, *(each.quote for each in answer.citations), *(each.text for each in answer.related)]
        yield from (f"shows '{text}'" for text in self.forbidden if fold(text) in fold("\n".join(shown)))

    def _is_expected(self, citation: Citation) -> bool:
        return self.document in (None, citation.document) and self.section in (None, citation.section)


def parse_cases(text: str) -> list[Case]:
    try:
        # Every value is read as text, so that section 1.10 stays "1.10".
        listed = yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise InvalidRequestError(f"The cases are not valid YAML: {error}", "Mend that line.") from error
    listed = listed.get("cases") if isinstance(listed, dict) else listed
    if not (isinstance(listed, list) and listed):
        raise InvalidRequestError("The file has no cases.", "List them under `cases:`, as in examples/cases.yaml.")
    cases = [_case(given, number) for number, given in enumerate(listed, 1)]
    if repeated := [name for name, count in Counter(case.name for case in cases).items() if count > 1]:
        raise InvalidRequestError(f"Two cases are named '{repeated[0]}'.", "Give each its own `id`.")
    return cases


def _case(given: object, number: int) -> Case:
    try:
        return Case.model_validate(given)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InvalidRequestError(
            f"Case {number}, {'.'.join(map(str, problem['loc'])) or 'as a whole'}: {problem['msg']}.",
            f"A case has these keys: {', '.join(Case.model_fields)}.",
        ) from error
