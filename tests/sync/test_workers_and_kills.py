import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest

from citewell import KnowledgeBase, Settings
from citewell.errors import CitewellError
from citewell.ingest.sync.worker import Workers
from citewell.retrieval.models import Models
from tests.support import visible_text, wait_until


def workers_of(pid):
    found = []
    for child in psutil.Process(pid).children():
        with suppress(psutil.Error):
            found += [child] if "citewell.ingest.sync.child" in child.cmdline() else []
    return found


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.fixture
def endless(tmp_path):
    """Opening it blocks for good, as a file on a dead share does."""
    os.mkfifo(tmp_path / "endless.md")
    return tmp_path / "endless.md"


def test_a_file_over_the_time_cap_is_stopped(endless):
    with pytest.raises(CitewellError, match=r"over 0\.2 seconds.*CITEWELL_PARSE_SECONDS"):
        Workers(Settings(parse_seconds=0.2)).parse(endless)


def test_a_file_over_the_memory_cap_fails_and_keeps_its_last_good_text(folder, tmp_path):
    folder.write("rows.csv", "code,meaning\nE1,Paper jam\n")
    with KnowledgeBase(tmp_path / "data") as kb:
        kb.ingest(folder.path)
    folder.write("rows.csv", "code,meaning\n" + "".join(f"E{n},Fault {n}\n" for n in range(400_000)))
    with KnowledgeBase(Settings(data=tmp_path / "data", parse_megabytes=60)) as kb:
        assert "over 60 MB of memory" in kb.ingest(folder.path).failed[0].reason
        assert "Paper jam" in visible_text(kb)


def test_a_killed_worker_fails_only_its_file(endless, folder):
    folder.write("leave.md", "Annual leave is ten days.")
    workers = Workers(Settings())
    with ThreadPoolExecutor() as threads:
        parsing = threads.submit(workers.parse, endless)
        wait_until(lambda: workers._busy)
        for worker in workers_of(os.getpid()):
            worker.kill()
        with pytest.raises(CitewellError, match="crashed or was killed"):
            parsing.result()
    assert workers.parse(folder.path / "leave.md").passages[0].text == "Annual leave is ten days."


def test_a_script_killed_half_way_leaves_no_worker_and_a_rerun_embeds_only_the_rest(folder, tmp_path, monkeypatch):
    data, script, total = tmp_path / "data", tmp_path / "unguarded.py", 1 + 3 * 50
    folder.write("leave.md", "Annual leave is ten days.")
    with KnowledgeBase(data) as kb:
        kb.ingest(folder.path)
    for part in "abc":
        folder.write(f"{part}.csv", "code,meaning\n" + "".join(f"{part}{n},Jam {n}\n" for n in range(50)))
    script.write_text(f"from citewell import KnowledgeBase\nKnowledgeBase({str(data)!r}).ingest({str(folder.path)!r})")

    def stored():
        with closing(sqlite3.connect(data / "citewell.db")) as connection:
            return connection.execute("SELECT count(*) FROM vectors").fetchone()[0]

    with subprocess.Popen([sys.executable, script]) as ingesting:
        wait_until(lambda: stored() > 1, seconds=180)
        workers = workers_of(ingesting.pid)
        ingesting.kill()
    wait_until(lambda: all(map(is_gone, workers)), seconds=10)
    kept, embedded, embed = stored(), [], Models.embed_passages
    assert workers and 1 < kept < total

    monkeypatch.setattr(Models, "embed_passages", lambda *args: embedded.extend(args[1]) or embed(*args))
    with KnowledgeBase(data) as kb:
        assert visible_text(kb) == "Annual leave is ten days."
        assert kb.ingest(folder.path).added == 3
    assert (sum("Jam" in text for text in embedded), stored()) == (total - kept, total)
