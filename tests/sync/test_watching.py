import time
from contextlib import contextmanager
from threading import Event, Thread

import pytest
import watchfiles

from citewell import KnowledgeBase, Settings
from citewell.errors import CitewellError
from citewell.ingest.sync.watching import Watch
from tests.support import visible_text, wait_until


@contextmanager
def watching(folder, **settings):
    """Yields the knowledge base and a growing list of what came of each sync."""
    stop, results = Event(), []
    with KnowledgeBase(Settings(data=folder.path.with_name("data"), **settings)) as kb:
        thread = Thread(target=results.extend, args=(Watch(kb.settings, kb.sources, folder.path, stop=stop),))
        thread.start()
        try:
            wait_until(lambda: results)
            yield kb, results
        finally:
            stop.set()
            thread.join()


@pytest.fixture(autouse=True)
def _one_file(folder):
    folder.write("leave.md", "Annual leave is ten days.")


def test_an_event_starts_a_sync(folder):
    with watching(folder, watch_poll_seconds=3_600, watch_settle_seconds=0.05) as (kb, _):
        folder.write("new/parking.md", "Parking is free.")
        wait_until(lambda: "Parking" in visible_text(kb))


def test_polling_finds_changes_without_events_and_outlasts_a_missing_share(folder, monkeypatch):
    def no_events(*_, **__):
        raise OSError("OS file watch limit reached")

    monkeypatch.setattr(watchfiles, "watch", no_events)
    with watching(folder, watch_poll_seconds=0.05, watch_settle_seconds=0.05) as (kb, results):
        away = folder.path.rename(folder.path.with_name("away"))
        wait_until(lambda: isinstance(results[-1], CitewellError))
        (away / "parking.md").write_text("Parking is free.")
        away.rename(folder.path)
        wait_until(lambda: "Parking" in visible_text(kb))


def test_a_file_still_being_written_is_waited_out_and_holds_up_no_other(folder, monkeypatch):
    monkeypatch.setattr("citewell.ingest.sync.watching._CALM_AWAITED", 1)
    with watching(folder, watch_poll_seconds=0.05, watch_settle_seconds=0.5) as (kb, results):
        with (folder.path / "slow.md").open("w", buffering=1) as slow:
            folder.write("parking.md", "Parking is free.")
            while not results[-1].added or len(results) == 1:
                slow.write("\n")
                time.sleep(0.01)
            assert "Parking" in visible_text(kb) and not results[-1].failed
            slow.write("The canteen opens at noon.\n")
        wait_until(lambda: "canteen" in visible_text(kb))
