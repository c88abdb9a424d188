"""What every kind of index promises: the embedded one, and a Qdrant collection."""

from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from citewell import KnowledgeBase, Settings
from citewell.errors import UnavailableError
from citewell.retrieval.index import Mark, Point, server
from citewell.retrieval.index.opening import open_index
from citewell.retrieval.terms import sparse
from citewell.store.snapshot import Scope
from citewell.store.vectors import Vectors
from tests.qdrant import LOCAL_MODE, ON_A_SERVER, index_settings
from tests.support import free_port, person, visible_text

EAST, NORTH_EAST, NORTH = (np.array(vector, np.float32) for vector in ([1, 0], [0.6, 0.8], [0, 1]))
LARGEST_KEY = 2**63 - 1

shared_only = pytest.mark.parametrize("settings", [LOCAL_MODE, ON_A_SERVER], indirect=True)


@pytest.fixture(params=["embedded", LOCAL_MODE, ON_A_SERVER])
def settings(request, tmp_path):
    return Settings(data=tmp_path / "data", exact_search=True, **index_settings(request.param, request))


@pytest.fixture
def index(settings):
    with closing(open_index(settings, "first")) as opened:
        opened.reset()
        yield opened


def point(key, dense=EAST, words="leave", *, audience=1, edition=1):
    return Point(key, audience, edition, dense, sparse(dict.fromkeys(words.split(), 1.0)))


def scope(*audiences, excluded=(), only=None):
    return Scope(frozenset(audiences), frozenset(excluded), only and frozenset(only), snapshot=None)


def found(index, within):
    """The keys that both searches give, which must be the same."""
    nearest = index.nearest(EAST, within, limit=10)
    assert index.matching(sparse({"leave": 1}), within, limit=10).keys() == nearest.keys()
    return set(nearest)


def test_nearest_gives_dot_products_best_first(index):
    index.upsert([point(1, NORTH), point(LARGEST_KEY, EAST), point(3, NORTH_EAST)])
    scores = index.nearest(EAST, scope(1), limit=2)
    assert list(scores) == [LARGEST_KEY, 3]
    assert list(scores.values()) == pytest.approx([1, 0.6], abs=1e-3)


def test_the_filter_is_inside_both_searches(index):
    index.upsert([point(1), point(2, edition=2), point(3, audience=2, edition=3)])
    assert found(index, scope(1, 2)) == {1, 2, 3}
    assert found(index, scope(1)) == {1, 2}
    assert found(index, scope()) == set()
    assert found(index, scope(1, excluded=[2])) == {1}
    assert found(index, scope(1, only=[2, 3])) == {2}
    assert found(index, replace(scope(1), only_editions=frozenset())) == set()
    assert set(index.nearest(EAST, scope(1), limit=10, among=[2, 3])) == {2}


def test_hidden_points_move_no_score_and_crowd_nothing_out(index):
    index.upsert([point(1, NORTH_EAST, "leave annual"), point(2, NORTH, "leave sick"), point(3, NORTH, "travel")])

    def results():
        terms = sparse({"annual": 1, "leave": 1})
        return index.matching(terms, scope(1), limit=2), index.nearest(EAST, scope(1), limit=1)

    before = results()
    index.upsert([point(key, EAST, "annual leave", audience=2) for key in range(10, 40)])
    assert results() == before
    assert before[0][1] == pytest.approx(np.log(1 + 2.5 / 1.5) + np.log(1 + 1.5 / 2.5))


@pytest.mark.parametrize("hidden", [1, 30])
def test_nothing_hidden_deleted_or_out_of_force_moves_a_score_however_much_the_reader_sees(index, hidden):
    index.upsert([point(key, words="leave annual" if key < 3 else "leave") for key in range(1, 9)])
    terms, within = sparse({"annual": 1, "leave": 1}), scope(1, excluded=[2])
    before = index.matching(terms, within, limit=10)
    index.upsert([point(9, words="annual", edition=2), point(10, words="annual"), point(11, words="annual")])
    index.upsert([point(key, words="annual", audience=key) for key in range(11, 11 + hidden)])
    index.delete([10])
    assert index.matching(terms, within, limit=10) == before


def test_a_query_without_terms_matches_nothing(index):
    index.upsert([point(1), point(2, words="")])
    assert index.matching(sparse({}), scope(1), limit=10) == {}


def test_upsert_replaces_and_delete_forgives(index):
    index.delete([7])
    index.upsert([point(1), point(2), point(3)])
    index.upsert([point(1, audience=2)])
    index.delete([2, 99])
    assert found(index, scope(1)) == {3}


def test_only_a_committed_index_has_a_mark_and_it_outlives_the_process(settings):
    with closing(open_index(settings, "first")) as index:
        index.reset()
        index.upsert([point(1)])
        assert index.mark() is None
        index.commit(Mark("first", 4))
    with closing(open_index(settings, "first")) as index:
        assert (index.mark(), found(index, scope(1))) == (Mark("first", 4), {1})
        index.reset()
        assert index.mark() is None


def test_a_new_epoch_is_built_without_touching_the_one_in_use(index, settings):
    index.upsert([point(1)])
    index.commit(Mark("first", 1))
    with closing(open_index(settings, "second")) as wider:
        wider.reset()
        wider.upsert([point(2, np.ones(8, np.float32))])
        wider.commit(Mark("second", 2))
    assert (index.mark(), found(index, scope(1))) == (Mark("first", 1), {1})


def test_two_processes_follow_one_record(settings, folder):
    with KnowledgeBase(settings) as writer, KnowledgeBase(settings) as reader:
        assert visible_text(reader, "hr") == ""
        folder.write("pay.md", "# Pay\n\nThe director earns 900 a day.")
        folder.write("leave.md", "# Leave\n\nStaff get ten days.")
        writer.ingest(folder.path)
        assert "900" in visible_text(reader)
        earlier = reader.store.catalogue.snapshot()

        folder.rules("access:\n  - {path: pay.md, roles: [hr]}")
        writer.ingest(folder.path)
        reader.follower.catch_up(earlier)  # Late news changes nothing.
        latest = reader.store.catalogue.snapshot()
        with reader.follower.index(latest) as index:
            assert index.mark() == Mark(latest.epoch, latest.generation)
            assert len(index.nearest(reader.retriever.embed("pay"), latest.scope(person()), limit=10)) == 1


def test_a_lost_index_is_built_again(settings, folder):
    folder.write("leave.md", "# Leave\n\nStaff get ten days.")
    with KnowledgeBase(settings) as kb:
        kb.ingest(folder.path)
        with kb.follower.index(kb.store.catalogue.snapshot()) as index:
            index.reset()
        assert visible_text(kb) == "Staff get ten days."


def test_a_search_under_way_keeps_the_index_of_its_own_epoch(settings, folder):
    folder.write("leave.md", "# Leave\n\nStaff get ten days.")
    with KnowledgeBase(settings) as kb:
        kb.ingest(folder.path)
        old, vector = kb.store.catalogue.snapshot(), kb.retriever.embed("leave")
        narrow = Vectors(kb.store.database, "narrow")
        narrow.add({content_id: EAST for content_id, _ in narrow.unembedded()})
        with kb.store.database.write() as connection:
            narrow.adopt(connection)
        new = kb.store.catalogue.snapshot()
        for snapshot, query in ((new, EAST), (old, vector), (new, EAST)):
            with kb.follower.index(snapshot) as index:
                assert len(index.nearest(query, snapshot.scope(person()), limit=10)) == 1
        kb.follower.discard_superseded(after_seconds=0)
        with pytest.raises(UnavailableError, match="replaced"):
            kb.follower.catch_up(old)


@shared_only
def test_a_collection_that_vanishes_while_it_is_written_is_not_marked_whole(index, settings):
    index.upsert([point(1)])
    server.connect(settings).delete_collection(server.collection_name(settings, "first"))
    with pytest.raises((UnavailableError, ValueError)):  # Local mode raises the second.
        index.commit(Mark("first", 1))
    assert index.mark() is None


@pytest.mark.parametrize("settings", [LOCAL_MODE], indirect=True)
def test_the_settings_shape_the_collection(settings, monkeypatch):
    """Local mode keeps none of these, so the requests themselves are looked at."""
    client, sent = server.connect(settings), {}
    create = client.create_collection
    monkeypatch.setattr(
        client, "create_collection", lambda name, **options: (sent.update(options), create(name, **options))
    )
    monkeypatch.setattr(client, "create_payload_index", lambda name, field, schema: sent.update({field: schema.memory}))
    shape = {"qdrant_shards": 4, "qdrant_replicas": 3, "qdrant_quantisation": "int8", "qdrant_payload_indexes": "disk"}
    index = open_index(settings.model_copy(update=shape), "first")
    index.reset()
    index.upsert([point(1)])
    assert (sent["shard_number"], sent["replication_factor"], sent["write_consistency_factor"]) == (4, 3, 2)
    assert (sent["quantization_config"].scalar.type, sent["audience"], sent["edition"]) == ("int8", "cold", "cold")


def test_a_server_that_is_down_is_an_error_and_not_an_empty_result(company_data):
    settings = Settings(data=company_data, qdrant_url=f"http://127.0.0.1:{free_port()}")
    with KnowledgeBase(settings) as kb, pytest.raises(UnavailableError, match="Qdrant server did not answer"):
        kb.search("How long is my notice period?", reader=person())
