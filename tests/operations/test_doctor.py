"""`doctor` finds each kind of fault and names its fix."""

import pytest

from citewell import KnowledgeBase, Settings
from citewell.operations.doctor import examine
from citewell.retrieval.index import server
from citewell.store.catalogue import passage_key
from tests.qdrant import LOCAL_MODE, ON_A_SERVER, index_settings
from tests.support import free_port, person


def faults(settings, **changes):
    checks = examine(Settings(**{**dict(settings), **changes}))
    return {check.name: f"{check.message} {check.fix}" for check in checks if not check.ok and check.name != "disk"}


@pytest.mark.parametrize("index", ["embedded", LOCAL_MODE, ON_A_SERVER])
def test_a_sound_installation_passes_and_a_gap_in_its_index_does_not(index, handbook, tmp_path, request):
    settings = Settings(data=tmp_path / "data", **index_settings(index, request))
    with KnowledgeBase(settings) as kb:
        kb.ingest(handbook.path)
    assert faults(settings) == {}
    with KnowledgeBase(settings) as kb:
        key = passage_key(kb.search("annual leave", reader=person())[0].id)
        with kb.follower.index(kb.store.catalogue.snapshot()) as opened:
            mark = opened.mark()
            opened.delete([key])
            opened.commit(mark)
    assert faults(settings) == {"index": "It lacks 1 of 2 passages. Run `citewell reindex`."}


def test_each_fault_comes_with_its_fix(kb, handbook, monkeypatch):
    handbook.write("broken.pdf", "not a PDF")
    kb.ingest(handbook.path)
    monkeypatch.setenv("CITEWELL_MINSCORE", "0.5")
    monkeypatch.setenv("CITEWELL_URL", "http://127.0.0.1:8000")  # The examples' own, and no slip.
    nobody = f"http://127.0.0.1:{free_port()}"
    found = faults(kb.settings, embedder=str(handbook.path), llm_base_url=nobody, llm_model="any", qdrant_url=nobody)
    assert found.pop("settings").endswith(": CITEWELL_MINSCORE. Try CITEWELL_MIN_SCORE.")
    assert "citewell reindex" in found.pop("embedder")
    assert "1 failed" in found.pop("sources")
    assert "CITEWELL_LLM_BASE_URL" in found.pop("language model")
    assert "did not answer" in found.pop("qdrant")
    assert found.keys() == {"models", "index"}


def test_a_database_that_does_not_open_ends_the_examination(tmp_path):
    (tmp_path / "citewell.db").write_bytes(b"not a database" * 100)
    assert faults(Settings(data=tmp_path)).keys() == {"database"}


@pytest.mark.parametrize("index", [LOCAL_MODE])
def test_a_collection_left_behind_is_named(index, tmp_path, request):
    settings = Settings(data=tmp_path, **index_settings(index, request))
    server.connect(settings).create_collection(server.collection_name(settings, "earlier"))
    assert "-earlier." in faults(settings)["qdrant"]
