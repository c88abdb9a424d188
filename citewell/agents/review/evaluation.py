"""Runs cases without storing anything, and compares the outcome with a saved baseline."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from citewell.agents.assistant import Assistant
from citewell.agents.review.cases import Case
from citewell.domain import Value
from citewell.errors import InvalidRequestError

_BASELINE = TypeAdapter(dict[str, bool])


class Result(Value):
    name: str
    faults: list[str]


class Evaluation(Value):
    """A regression is a case that fails, unless the baseline says that it failed before."""

    passed: int
    failed: int
    regressions: list[str]
    fixed: list[str]
    results: list[Result]

    def save_as_baseline(self, file: Path) -> None:
        file.write_bytes(_BASELINE.dump_json({each.name: not each.faults for each in self.results}, indent=1) + b"\n")


def evaluate(cases: Sequence[Case], assistant: Assistant, baseline: Mapping[str, bool]) -> Evaluation:
    results = [
        Result(name=case.name, faults=list(case.faults_of(assistant.rehearse(case.asked, reader=case.reader).answer)))
        for case in cases
    ]
    failed = [result.name for result in results if result.faults]
    return Evaluation(
        passed=len(results) - len(failed),
        failed=len(failed),
        regressions=[name for name in failed if baseline.get(name, True)],
        fixed=[result.name for result in results if not result.faults and not baseline.get(result.name, True)],
        results=results,
    )


def load_baseline(file: Path) -> dict[str, bool]:
    """Whether each case passed, by its name."""
    try:
        return _BASELINE.validate_json(file.read_bytes())
    except (OSError, ValidationError) as error:
        raise InvalidRequestError(f"{file} is not a baseline.", "Make one with --save.") from error
