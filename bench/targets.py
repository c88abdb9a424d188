"""Runs the benchmarks of commands, sync and scale, and holds their worst figures against the targets."""

import argparse
import tempfile
from pathlib import Path

from bench import commands, scale, sync
from bench.server import forget_outside_services
from bench.sets import print_table


def under(what: str, figure: float, limit: float, unit: str) -> list[str]:
    return [what, f"under {limit} {unit}", f"{figure:.3g} {unit}{'' if figure < limit else ' (missed)'}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=Path(".bench"), help="Keeps data and indexes for the next run.")
    work = parser.parse_args().work
    forget_outside_services()
    with tempfile.TemporaryDirectory() as scratch:
        edit, unchanged = sync.edited(Path(scratch), 1_000), sync.unchanged(Path(scratch), 10_000)
    sizes, (tenth, million) = commands.report(work, commands.SIZES), scale.report(work, scale.SIZES)
    worst = {name: max(figures[name] for figures in sizes) for name in sizes[0]}
    found = min(recall.found for recall in million)
    rows = [
        under("`ingest` of 10,000 unchanged files", unchanged, sync.UNCHANGED_TARGET, "s"),
        under("one clause of 1,000 edited, until it answers", edit, sync.EDIT_TARGET, "s"),
        *(under(name, worst[name], *target) for name, target in commands.TARGETS.items()),
        under("filtered recall, 100,000 passages", max(recall.ms for recall in tenth), 25, "ms"),
        under("filtered recall, 1,000,000 passages", max(recall.ms for recall in million), 100, "ms"),
        ["its share of what exact search finds", "95%", f"{found:.1%}{'' if found >= 0.95 else ' (missed)'}"],
    ]
    print_table(["what", "target", "at worst"], rows)


if __name__ == "__main__":
    main()
