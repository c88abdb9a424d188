"""`eval`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import citewell
from citewell.api.console import say, show

if TYPE_CHECKING:
    from citewell.agents.review.evaluation import Evaluation

app = typer.Typer()


@app.command("eval")
def evaluate_cases(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The cases, in YAML.")],
    baseline: Annotated[Path | None, typer.Option(help="Absent: NAME.baseline.json beside the cases.")] = None,
    save: Annotated[bool, typer.Option("--save", help="Keep this outcome as the baseline.")] = False,
) -> None:
    """Run your own cases. Exit 1 if one fails that did not fail in the baseline."""
    from citewell.agents.review.cases import parse_cases
    from citewell.agents.review.evaluation import evaluate, load_baseline
    from citewell.ingest.readers.decoding import decode

    cases = parse_cases(decode(file.read_bytes()))
    baseline_file = baseline or file.with_suffix(".baseline.json")
    earlier = load_baseline(baseline_file) if not save and (baseline or baseline_file.exists()) else {}
    with citewell.KnowledgeBase() as kb:
        evaluation = evaluate(cases, kb.assistant, earlier)
    if save:
        evaluation.save_as_baseline(baseline_file)
        say(f"Saved {baseline_file}.", stderr=True)
    show(evaluation, _print_evaluation)
    if evaluation.regressions and not save:
        raise typer.Exit(1)


def _print_evaluation(evaluation: "Evaluation") -> None:
    for result in evaluation.results:
        if result.faults:
            verdict, style = ("FAIL ", "red") if result.name in evaluation.regressions else ("known", "dim")
            say(f"{verdict} {result.name}: {'; '.join(result.faults)}", style)
    for name in evaluation.fixed:
        say(f"fixed {name}", "green")
    say(f"{evaluation.passed} passed, {evaluation.failed} failed, {len(evaluation.regressions)} of them new.", "bold")
