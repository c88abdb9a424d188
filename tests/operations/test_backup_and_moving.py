"""Backups, the move to the servers, the change of embedder, old data folders and the bundle of models."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from huggingface_hub import constants
from sqlalchemy import MetaData, func, insert, select
from typer.testing import CliRunner

from citewell import KnowledgeBase, Principal, Settings
from citewell.agents.desk.tables import tickets
from citewell.api import cli, console, running
from citewell.errors import ConflictError, InvalidRequestError
from citewell.operations.backup import back_up, move_to_servers, restore
from citewell.operations.model_bundle import fetch_models
from citewell.operations.reindex import reindex
from citewell.retrieval.models.checkpoint import Checkpoint
from citewell.store import tables
from tests.operations.checks import audit_problems
from tests.postgres import new_database_url
from tests.qdrant import LOCAL_MODE, ON_A_SERVER, index_settings
from tests.support import person, visible_text

OPERATOR = Principal.operator()
QUESTIONS = ("How many days of annual leave do staff get?", "How much does a director earn a day?")


def answers(kb):
    asked = (kb.ask(question, reader=person(*roles)) for question in QUESTIONS for roles in ((), ("hr",)))
    return [(answer.status, answer.text, answer.citations) for answer in asked]


def row_counts(kb):
    schema = MetaData()
    with kb.store.database.read() as connection:
        schema.reflect(connection)
        return {name: connection.scalar(select(func.count()).select_from(each)) for name, each in schema.tables.items()}


def forbid_embedding(kb, monkeypatch):
    monkeypatch.setattr(kb.models, "embed_passages", lambda *_: pytest.fail("It embedded again."))


def new_ticket_number(kb):
    now = kb.sources.last_sync(kb.sources.known()[0])[0]
    ticket = {"person": "ana", "kind": "ticket", "status": "open", "details": {}, "notes": []}
    with kb.store.database.write() as connection:
        adding = insert(tickets).values(created_at=now, updated_at=now, **ticket)
        number = connection.scalar(adding.returning(tickets.c.number))
        connection.execute(tickets.delete())
    return number


@pytest.mark.parametrize(
    ("origin", "target"), [("sqlite", "sqlite"), ("sqlite", "postgresql"), ("postgresql", "sqlite")]
)
def test_a_restored_backup_gives_the_same_answers(origin, target, handbook, tmp_path):
    file = tmp_path / "backup.gz"
    with KnowledgeBase(Settings(data=tmp_path / "old", database_url=new_database_url(origin))) as old:
        old.ingest(handbook.path)
        token, given = old.store.tokens.create("ana", ["hr"], by=OPERATOR), old.ask(QUESTIONS[0], reader=person())
        expected, last_ticket, counts = answers(old), new_ticket_number(old), row_counts(old)
        with old.store.database.read():  # As a server's reader would be.
            copied = back_up(old, file, by=OPERATOR)
        epoch = old.store.catalogue.snapshot().epoch
    assert file.stat().st_mode & 0o077 == 0
    assert [each.name for each in tmp_path.glob(".*")] == []

    with KnowledgeBase(Settings(data=tmp_path / "new", database_url=new_database_url(target))) as new:
        assert restore(new, file, by=OPERATOR) == copied
        assert row_counts(new) == counts | {"events": counts["events"] + 1}
        assert answers(new) == expected
        assert new.store.tokens.holder(token) == person("hr", name="ana")
        assert new.store.answers.get(given.id, reader=person()).text == given.text
        assert new.store.catalogue.snapshot().epoch != epoch
        assert new_ticket_number(new) == last_ticket + 1
        handbook.write("sick.md", "# Sickness\n\nBring a note.")
        report = new.ingest(handbook.path)
        assert (report.added, report.unchanged) == (1, 2)
        assert audit_problems(new) == []


def test_nothing_is_overwritten_and_a_cut_backup_restores_nothing(kb, handbook, tmp_path):
    kb.ingest(handbook.path)
    file = tmp_path / "backup.gz"
    back_up(kb, file, by=OPERATOR)
    with pytest.raises(ConflictError, match="already exists"):
        back_up(kb, file, by=OPERATOR)
    with pytest.raises(ConflictError, match="already in use"):
        restore(kb, file, by=OPERATOR)
    with KnowledgeBase(tmp_path / "new") as new:
        for wrong in (file.read_bytes()[:-20], b"plain text", gzip.compress(b"other data")):
            (tmp_path / "wrong.gz").write_bytes(wrong)
            with pytest.raises(InvalidRequestError, match="not a whole backup"):
                restore(new, tmp_path / "wrong.gz", by=OPERATOR)
        restore(new, file, by=OPERATOR)
        assert visible_text(new, "hr") == visible_text(kb, "hr")


def test_a_mistyped_data_folder_gives_no_backup(kb, tmp_path):
    with pytest.raises(InvalidRequestError, match="Nothing is stored"):
        back_up(kb, tmp_path / "backup.gz", by=OPERATOR)
    assert [each.name for each in tmp_path.iterdir()] == ["data"]


def test_the_commands_back_up_restore_and_reindex(kb, handbook, tmp_path, monkeypatch):
    def command(data, *args):
        result = CliRunner().invoke(cli.build(), [*map(str, args), "--json"], env={"CITEWELL_DATA": str(data)})
        assert result.exit_code == 0, result.exception
        return json.loads(result.stdout)

    monkeypatch.setattr(console, "_json_wanted", False)
    kb.ingest(handbook.path)
    written = command(kb.settings.data, "backup", tmp_path / "backup.gz")
    assert command(tmp_path / "new", "restore", tmp_path / "backup.gz") == written
    assert command(tmp_path / "new", "reindex")["embedded"] == 0
    assert len(list(tmp_path.glob("new/index/*"))) == 1


@pytest.mark.parametrize("index", [LOCAL_MODE, ON_A_SERVER])
def test_moving_to_the_servers_embeds_nothing_again(index, handbook, tmp_path, request, monkeypatch):
    with KnowledgeBase(tmp_path / "data") as embedded:
        embedded.ingest(handbook.path)
        expected = answers(embedded)
    servers = {"database_url": new_database_url("postgresql"), **index_settings(index, request)}
    with KnowledgeBase(Settings(data=tmp_path / "data", **servers)) as kb:
        with running.announce(kb.settings.data, "127.0.0.1", 0, ""), pytest.raises(ConflictError, match="Stop it"):
            move_to_servers(kb, by=OPERATOR)
        with monkeypatch.context() as patch:
            forbid_embedding(kb, patch)
            move_to_servers(kb, by=OPERATOR)
        assert not {"citewell.db", "index"} & {each.name for each in kb.settings.data.iterdir()}
    with KnowledgeBase(Settings(data=tmp_path / "another machine", **servers)) as kb:
        assert answers(kb) == expected
        assert audit_problems(kb) == []


@pytest.mark.parametrize("index", ["embedded", LOCAL_MODE, ON_A_SERVER])
def test_the_old_index_answers_while_a_new_embedders_is_built(index, handbook, tmp_path, request, monkeypatch):
    settings = Settings(data=tmp_path / "data", **index_settings(index, request))
    other_name = str(Checkpoint.fetch(settings.embedder).folder)  # To the store, another name is another model.
    with KnowledgeBase(settings) as serving, KnowledgeBase(settings.model_copy(update={"embedder": other_name})) as job:
        serving.ingest(handbook.path)
        expected, meanwhile = visible_text(serving, "hr"), set()

        def look(done, total):
            meanwhile.add((serving.store.catalogue.snapshot().embedder, visible_text(serving, "hr")))

        assert reindex(job, by=OPERATOR, progress=look).embedded == 2
        assert meanwhile == {(settings.embedder, expected)}
        snapshot = serving.store.catalogue.snapshot()
        with serving.follower.index(snapshot) as switched:
            assert switched.mark().epoch == snapshot.epoch
        assert (snapshot.embedder, visible_text(serving, "hr")) == (other_name, expected)
        with serving.store.database.read() as connection:
            assert set(connection.scalars(select(tables.vectors.c.embedder))) == {other_name}


def test_a_data_folder_of_the_first_format_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "citewell.db")) as database:
        database.executescript(Path(__file__).with_name("format_0001.sql").read_text(encoding="utf-8"))
    with KnowledgeBase(tmp_path) as kb:
        assert audit_problems(kb) == []
        assert "十天" in kb.ask("员工每年有几天年假？", reader=person()).text
        assert "900" in visible_text(kb, "hr")
        assert "900" not in visible_text(kb)
        recorded = kb.store.answers.get("ec1ec55dcc4d48dd239c991c", reader=Principal.operator(["hr"]))
        assert recorded.text == "A director earns 900 a day. [1]"
        with kb.store.database.read() as connection:
            assert connection.execute(select(*tables.tokens.c["name", "roles"])).all() == [("ana", ["hr"])]


def test_a_bundle_gives_the_models_by_name_with_no_internet(tmp_path, monkeypatch):
    names = fetch_models(Settings(), tmp_path / "bundle")
    originals = [Checkpoint.fetch(name).folder for name in names]
    (tmp_path / "bundle").rename(tmp_path / "carried")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "carried"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    for name, original in zip(names, originals, strict=True):
        carried = Checkpoint.fetch(name).folder
        assert carried.is_relative_to(tmp_path / "carried")
        assert file_sizes(carried) == file_sizes(original)
        assert not any(file.is_symlink() for file in carried.rglob("*"))
    shutil.rmtree(tmp_path / "carried")  # It is too large to leave behind.


def file_sizes(folder):
    return {file.relative_to(folder): file.stat().st_size for file in folder.rglob("*") if file.is_file()}
