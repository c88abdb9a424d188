import os
from dataclasses import replace

import pytest
from sqlalchemy import func, select

from citewell import KnowledgeBase, Principal, Settings
from citewell.errors import InvalidRequestError, NotFoundError, UnreadableFileError
from citewell.ingest.sync import reading
from citewell.ingest.sync.worker import Workers
from citewell.retrieval.models import Models
from citewell.store import tables
from citewell.store.layout import Layout
from tests.support import Folder, person, visible_text

OPERATOR = Principal.operator()
LEAVE = "# Leave\n\n## Annual\n\nAnnual leave is ten days. It lapses in March.\n\n## Sick\n\nSick leave needs a note.\n"
PAY = "# Pay\n\nThe director earns nine hundred thousand a year.\n"


@pytest.fixture
def embedded(monkeypatch):
    """The texts that reach the embedder."""
    texts, embed = [], Models.embed_passages

    def noting(self, batch, embedder):
        texts.extend(batch)
        return embed(self, batch, embedder)

    monkeypatch.setattr(Models, "embed_passages", noting)
    return texts


def test_a_corrupt_file_first_in_the_folder_fails_alone(kb, folder):
    folder.write("000.pdf", "%PDF-1.7 and then nothing")
    folder.write("leave.md", LEAVE)
    report = kb.ingest(folder.path)
    assert (report.added, [notice.document for notice in report.failed]) == (1, ["000.pdf"])
    assert "ten days" in visible_text(kb)


def test_a_deleted_sentence_or_file_is_found_by_no_search(kb, folder):
    folder.write("leave.md", LEAVE)
    folder.write("pay.md", PAY)
    kb.ingest(folder.path)
    assert "lapses" in visible_text(kb) and "director" in visible_text(kb)
    folder.write("leave.md", LEAVE.replace(" It lapses in March.", ""))
    folder.remove("pay.md")
    report = kb.ingest(folder.path)
    assert (report.updated, report.removed) == (1, 1)
    assert "ten days" in visible_text(kb)
    assert "lapses" not in visible_text(kb) and "director" not in visible_text(kb)


def test_a_rerun_embeds_only_what_changed(kb, folder, embedded):
    folder.write("leave.md", LEAVE)
    folder.write("pay.md", PAY)
    kb.ingest(folder.path)
    embedded.clear()
    folder.write("pay.md", PAY)
    assert kb.ingest(folder.path).unchanged == 2
    folder.write("copy of pay.md", PAY)
    folder.write("leave.md", LEAVE.replace("a note", "two notes"))
    kb.ingest(folder.path)
    assert len(embedded) == 1 and "two notes" in embedded[0]


def test_new_readers_read_every_file_once_and_change_only_what_comes_out_otherwise(kb, folder, embedded, monkeypatch):
    def stored(path):
        its = select(tables.editions.c.id).join(tables.documents).where(tables.documents.c.path == path)
        links = (tables.editions.c.id, tables.passages.c.edition_id, tables.revisions.c.edition_id)
        with kb.store.database.read() as connection:
            return [connection.execute(select(link.table).where(link.in_(its))).all() for link in links]

    def stricter(self, location, *how):
        read.append(location.name)
        if location.name == "rota.md":
            raise UnreadableFileError("It no longer reads.")
        parsed = parse(self, location, *how)
        return replace(parsed, passages=tuple(each for each in parsed.passages if "note" not in each.text))

    folder.write("leave.md", LEAVE)
    folder.write("rota.md", "# Rota\n\nThe night shift starts at ten.\n")
    folder.write("pay.md", PAY)
    folder.write("released.md", PAY)
    folder.rules("access: [{path: pay.md, roles: [hr]}]")
    assert [notice.document for notice in kb.ingest(folder.path).held] == ["released.md"]
    kb.ingest(folder.path, release=["released.md"])
    os.utime(folder.path / "pay.md", (0, 0))
    before = {path: stored(path) for path in ("pay.md", "released.md", "rota.md")}
    read, parse = [], Workers.parse
    embedded.clear()
    monkeypatch.setattr(Workers, "parse", stricter)
    monkeypatch.setattr(reading, "READERS_VERSION", reading.READERS_VERSION + 1)

    report = kb.ingest(folder.path)
    assert (report.updated, report.unchanged, len(report.failed), report.held, embedded) == (1, 2, 1, (), [])
    assert {path: stored(path) for path in before} == before
    assert "ten days" in visible_text(kb) and "note" not in visible_text(kb)
    assert all(
        Layout(kb.store.database).file(each)
        for each in kb.store.catalogue.snapshot().scope_of_all_editions(person()).editions()
    )
    kb.ingest(folder.path)
    assert sorted(read) == ["leave.md", "pay.md", "released.md", "rota.md", "rota.md"]


def test_a_changed_embedder_rebuilds_every_source_and_never_mixes_vectors(folder, tmp_path):
    other, small = Folder(tmp_path / "other"), "sentence-transformers/all-MiniLM-L6-v2"
    folder.write("leave.md", LEAVE)
    other.write("pay.md", PAY)
    with KnowledgeBase(tmp_path / "data") as kb:
        kb.ingest(folder.path)
        kb.ingest(other.path)
    with KnowledgeBase(Settings(data=tmp_path / "data", embedder=small)) as kb:
        before = visible_text(kb)
        assert kb.ingest(folder.path).unchanged == 1
        assert sorted(visible_text(kb)) == sorted(before) and "director" in before
        with kb.store.database.read() as connection:
            per_embedder = select(tables.vectors.c.embedder, func.count()).group_by(tables.vectors.c.embedder)
            assert connection.execute(per_embedder).all() == [(small, 3)]


def test_links_are_listed_and_not_followed_and_system_files_pass_in_silence(folder, tmp_path):
    outside = Folder(tmp_path / "outside")
    outside.write("pay.md", PAY)
    folder.write("leave.md", LEAVE)
    for name in ("~$leave.docx", ".~lock.leave.odt#", "Thumbs.db", ".git/notes.md", "__MACOSX/leave.md", "a.md.part"):
        folder.write(name, "x")
    (folder.path / "file.md").symlink_to(outside.path / "pay.md")
    (folder.path / "folder").symlink_to(outside.path)
    (folder.path / "loop").symlink_to(folder.path)
    with KnowledgeBase(folder.path / "data") as kb:
        report = kb.ingest(folder.path)
        assert (report.added, report.failed) == (1, ())
        assert [notice.document for notice in report.skipped] == ["file.md", "folder", "loop"]
        assert "director" not in visible_text(kb)


def test_an_overlapping_or_missing_folder_is_refused_and_nothing_is_lost(kb, folder, tmp_path):
    folder.write("hr/leave.md", LEAVE)
    kb.ingest(folder.path)
    for overlapping in (folder.path / "hr", tmp_path):
        with pytest.raises(InvalidRequestError, match="overlaps the source 'docs'"):
            kb.ingest(overlapping)
    folder.path.rename(tmp_path / "elsewhere")
    with pytest.raises(InvalidRequestError, match="is not a folder"):
        kb.ingest(folder.path)
    assert "ten days" in visible_text(kb)


def test_a_dry_run_reports_what_a_sync_would_and_stores_nothing(kb, folder, embedded):
    def everything():
        with kb.store.database.read() as connection:
            return list(connection.connection.iterdump())

    folder.write("leave.md", LEAVE)
    folder.write("pay.md", PAY)
    kb.ingest(folder.path)
    folder.remove("pay.md")
    folder.write("leave.md", LEAVE.replace("ten", "twelve"))
    folder.write("parking.md", "Parking is free.")
    embedded.clear()
    before = everything()
    foreseen = kb.sources.sync(folder.path, by=OPERATOR, dry_run=True)
    assert (everything(), embedded) == (before, [])
    assert foreseen == kb.ingest(folder.path)


def test_progress_runs_from_nothing_to_all(kb, folder):
    folder.write("leave.md", LEAVE)
    folder.write("broken.docx", "not a document")
    told = []
    kb.sources.sync(folder.path, by=OPERATOR, progress=lambda done, total: told.append(done / total))
    assert (told[0], max(told)) == (0, 1)


def test_a_moved_source_keeps_its_passage_ids(kb, folder, tmp_path):
    folder.write("leave.md", LEAVE)
    kb.ingest(folder.path)
    found = kb.search("How long is annual leave?", reader=person())[0]
    kb.sources.move("docs", folder.path.rename(tmp_path / "new"), by=OPERATOR)
    assert kb.ingest(tmp_path / "new").unchanged == 1
    assert kb.library.passage(found.id, reader=person()).text == found.text


def test_a_removed_source_answers_nothing_and_frees_its_folder(kb, folder):
    folder.write("hr/leave.md", LEAVE)
    kb.ingest(folder.path)
    assert kb.sources.remove("docs", by=OPERATOR) == 1
    assert (visible_text(kb), kb.sources.known()) == ("", [])
    with pytest.raises(NotFoundError, match="No source is named"):
        kb.sources.remove("docs", by=OPERATOR)
    assert kb.ingest(folder.path / "hr").added == 1
    assert "ten days" in visible_text(kb)
