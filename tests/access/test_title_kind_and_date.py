"""What all readers see of a document as a whole comes from the text that all of them may read."""

from datetime import date

import pytest

from citewell.ingest.access.rules import Rules
from citewell.ingest.parse import parse_file
from citewell.ingest.preview import preview_file
from tests.support import person, visible_text

HOTELS = "## Hotels\n\nThe limit is 300 a night, and every receipt is kept for three years.\n\n"
# As in a deck, the first heading is the title too.
LAYOFFS = f"---\ntitle: Harbour layoffs\n---\n\n## Harbour layoffs\n\nForty posts go in March.\n\n{HOTELS}"
BONUS = "## Bonus\n\nThis plan takes effect on 1 March 2099. It replaces the Parking Policy.\n\n"


def closing(section, files="path: '*.md'"):
    return f"access:\n  - {{{files}, sections: [{section}], roles: [board]}}\n"


def listed(kb):
    return [(each.title, each.kind, each.effective) for each in kb.library.documents(reader=person())]


def test_a_heading_is_not_the_title_for_as_long_as_it_is_restricted(kb, folder):
    folder.write("briefing.md", LAYOFFS)
    kb.ingest(folder.path)
    assert listed(kb) == [("Harbour layoffs", "general", None)]
    folder.rules(closing("Harbour layoffs"))
    report = kb.ingest(folder.path)
    assert (report.updated, report.unchanged, report.held) == (1, 0, ())
    assert listed(kb) == [("briefing", "general", None)]
    assert preview_file(folder.path / "briefing.md").title == "briefing"
    assert "300" in visible_text(kb) and "Forty" not in visible_text(kb)
    folder.rules("contact: the desk")
    assert not kb.ingest(folder.path).held
    assert listed(kb) == [("Harbour layoffs", "general", None)] and "Forty" in visible_text(kb)


def test_a_rule_covers_a_file_whose_title_is_the_heading_that_it_names(kb, folder):
    folder.write("a.md", f"# Jets\n\n{HOTELS}## Jets\n\nThe chair may charter a flight.")
    folder.write("b.md", "# Jets\n\nThe hangar costs nine million a year.")
    folder.rules(closing("Jets"))
    assert kb.ingest(folder.path).rules_are_sound
    assert visible_text(kb) == HOTELS.split("\n")[2]
    assert "hangar" in visible_text(kb, "board")
    assert [each.readers for each in preview_file(folder.path / "a.md").passages] == ["everyone signed in", "board"]


def parsed(folder, text, section):
    folder.write("notes.md", text)
    rules = Rules(access=[{"path": "notes.md", "sections": section, "roles": "board"}] if section else [])
    return parse_file(folder.path / "notes.md", section_rules=rules.section_rules("notes.md"))


def test_restricted_sections_do_not_decide_the_kind(folder):
    shown = f"# Notes\n\n{HOTELS}"
    whole = shown + "## Merger\n\n" + "".join(f"Q: Who leaves in week {n}?\n\nA: Team {n} does.\n\n" for n in range(4))
    assert parsed(folder, whole, None).kind == "faq"
    assert parsed(folder, whole, "Merger").kind == parsed(folder, shown, None).kind == "general"


def test_a_rule_over_all_of_the_text_changes_nothing(folder):
    text = LAYOFFS.replace("## Hotels", "### Hotels")
    assert parsed(folder, text, "Harbour layoffs") == parsed(folder, text, None)


@pytest.mark.parametrize("rule_comes_first", [True, False])
def test_a_restricted_clause_neither_dates_its_document_nor_repeals_another(kb, folder, rule_comes_first):
    folder.write("parking.md", "# Parking Policy\n\nEffective 1 May 2020.\n\nParking is free.")
    folder.write("travel.md", f"# Travel Policy\n\nEffective 1 May 2021.\n\n{HOTELS}{BONUS}")
    if not rule_comes_first:
        kb.ingest(folder.path)
    folder.rules(closing("Bonus"))
    assert not kb.ingest(folder.path).held
    assert sorted(day for *_, day in listed(kb)) == [date(2020, 5, 1), date(2021, 5, 1)]
    assert "300" in visible_text(kb) and "Parking is free" in visible_text(kb)


def test_a_file_that_joins_a_series_is_read_under_its_rules(kb, folder):
    for year in (2024, 2025):
        folder.write(f"travel-{year}.md", f"# Travel Policy\n\nEffective 1 May {year}.\n\n{HOTELS}{BONUS}")
    folder.rules(closing("Bonus", "series: travel") + "documents:\n  - {path: travel-2024.md, series: travel}\n")
    assert kb.ingest(folder.path).added == 2
    assert [day for *_, day in listed(kb)] == [date(2024, 5, 1), date(2025, 5, 1)]
