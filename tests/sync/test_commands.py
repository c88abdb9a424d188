import json

import httpx2
import pytest
from typer.testing import CliRunner

from citewell.api import console, progress
from citewell.api.cli import build
from citewell.ingest.preview import preview_file
from tests.support import bearer, run, serving, wait_until

POLICY = "# Travel\n\n<!-- check with legal -->\n\n## Hotels\n\nA hotel may cost 500.\n\n## Jets\n\nOnly the chair.\n"
RULES = "default_roles: [staff]\naccess:\n  - path: hr/travel.md\n    sections: [Jets]\n    roles: [board, finance]\n"


@pytest.fixture
def citewell(tmp_path, monkeypatch):
    """Runs a command in this process."""
    monkeypatch.setenv("CITEWELL_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(console, "_json_wanted", False)
    return lambda *args: CliRunner().invoke(build(), list(map(str, args)), catch_exceptions=False)


def test_preview_shows_the_outline_the_removals_and_who_may_read_what(citewell, folder):
    folder.write("hr/travel.md", POLICY)
    folder.rules(RULES)
    preview = preview_file(folder.path / "hr/travel.md")
    assert [(each.section, each.readers) for each in preview.passages] == [
        ("Hotels", "staff"),
        ("Jets", "board or finance"),
    ]
    shown = citewell("preview", folder.path / "hr/travel.md").output
    assert all(part in shown for part in ("  Jets  [2]", "[2] Jets · for board or finance", "check with legal"))


def test_sources_are_listed_and_removed(citewell, folder):
    folder.write("hr/travel.md", POLICY)
    folder.write("broken.docx", "not a document")
    assert citewell("ingest", folder.path).exit_code == 1
    listed = citewell("sources").output
    assert str(folder.path) in listed and "1 added" in listed and "failed: broken.docx" in listed
    assert "no longer served: 2" in citewell("sources", "remove", "docs").output
    assert "no sources" in citewell("sources").output


def test_long_work_is_told_in_lines_where_there_is_no_terminal(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_FIRST_LINE_AFTER", 0.2)
    with progress.showing_progress("Reading") as advance:
        advance(1, 4)
        assert wait_until(lambda: capsys.readouterr().err).startswith("Reading: 25% after")


def test_ingest_works_while_serve_runs(kb, folder):
    folder.write("hr/travel.md", POLICY)
    kb.ingest(folder.path)
    headers, data = bearer(kb), kb.settings.data
    kb.close()
    with serving(data) as url, httpx2.Client(base_url=url, headers=headers, trust_env=False, timeout=60) as client:

        def found():
            return client.post("/v1/search", json={"query": "hotel", "min_score": 0}).text

        folder.write("hr/travel.md", POLICY.replace("500", "640"))
        assert json.loads(run(data, "ingest", folder.path, "--json").stdout)["updated"] == 1
        assert "cost 640" in found() and "cost 500" not in found()

        # A release is never handed to the server, so this sync runs in the command's own process.
        folder.write("hr/travel.md", POLICY.replace("500", "720"))
        assert run(data, "ingest", folder.path, "--release", ".").returncode == 0
        assert "cost 720" in found() and "cost 640" not in found()
