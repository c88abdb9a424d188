"""What the store promises, on SQLite and on PostgreSQL alike."""

from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from threading import Barrier

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text, update

import citewell
from citewell import KnowledgeBase, Principal, Settings
from citewell.errors import ConflictError, NotFoundError, SettingsError, UnauthenticatedError, UnavailableError
from citewell.store import tables
from citewell.store.database import Database
from citewell.store.vectors import Vectors
from tests.operations.checks import audit_problems
from tests.postgres import new_database_url
from tests.support import free_port, person, visible_text

OPERATOR = Principal.operator()


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, tmp_path):
    return Settings(data=tmp_path / "data", database_url=new_database_url(request.param))


@pytest.fixture
def kb(settings):
    with KnowledgeBase(settings) as opened:
        yield opened


def generation(connection):
    return connection.scalar(select(tables.installation.c.generation))


def test_the_migrations_give_exactly_the_declared_tables(kb):
    package = Path(citewell.__file__).parent
    for file in package.rglob("*.py"):
        if "metadata" in file.read_text(encoding="utf-8") and "migrations" not in file.parts:
            import_module(".".join(file.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__"))
    with kb.store.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_processes_that_start_at_once_migrate_once(settings, tmp_path):
    together = Barrier(3)

    def start(number):
        # With PostgreSQL each has a data folder of its own, as on separate machines.
        own = settings.model_copy(update={"data": tmp_path / str(number)}) if settings.database_url else settings
        together.wait()
        database = Database(own)
        with database.read() as connection:
            secret = connection.execute(select(tables.installation.c.secret)).scalar_one()
        database.close()
        return secret

    with ThreadPoolExecutor(3) as threads:
        assert len(set(threads.map(start, range(3)))) == 1


def test_a_newer_format_is_refused(kb, settings):
    with kb.store.database.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SettingsError, match="newer citewell"):
        Database(settings)


def test_a_read_sees_one_moment(kb):
    database = kb.store.database
    with database.read() as reader:
        before = generation(reader)
        with database.write() as writer:
            writer.execute(update(tables.installation).values(generation=before + 1))
        assert generation(reader) == before
    with database.read() as reader:
        assert generation(reader) == before + 1


def test_writers_of_several_processes_take_turns_and_keep_one_chain(kb, settings):
    def count_up(_):
        with KnowledgeBase(settings) as other:
            for _ in range(10):
                with other.store.database.write() as writer:
                    writer.execute(update(tables.installation).values(generation=generation(writer) + 1))
                other.store.trail.record("search", OPERATOR, {})

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(count_up, range(4)))
    with kb.store.database.read() as connection:
        assert generation(connection) == 40
        assert connection.scalars(select(tables.events.c.seq).order_by("seq")).all() == list(range(1, 41))
    assert audit_problems(kb) == []


def test_a_job_is_one_processes_at_a_time(kb, settings):
    order = []

    def second():
        with KnowledgeBase(settings) as other, other.store.database.exclusive("job"):
            order.append("second")

    with ThreadPoolExecutor(1) as thread:
        with kb.store.database.exclusive("job"):
            waiting = thread.submit(second)
            with pytest.raises(TimeoutError):
                waiting.result(timeout=0.3)
            order.append("first")
        waiting.result()
    assert order == ["first", "second"]


def test_syncs_rules_answers_and_tokens(kb, folder):
    folder.write("leave.md", "# 休假\n\n第一条 员工每年享有十天年假。")
    folder.write("pay.md", "# Pay\n\nThe director earns 900 a day.")
    folder.rules("access:\n  - {path: pay.md, roles: [hr]}")
    kb.ingest(folder.path)
    assert "900" in visible_text(kb, "hr")
    assert "900" not in visible_text(kb)

    answer = kb.ask("员工每年有几天年假？", reader=person())
    assert "十天" in answer.citations[0].quote
    assert kb.store.answers.get(answer.id, reader=person()).text == answer.text

    folder.write("leave.md", "# 休假\n\n第一条 员工每年享有十二天年假。")
    assert kb.ingest(folder.path).updated == 1
    assert visible_text(kb) == "第一条 员工每年享有十二天年假。"

    token = kb.store.tokens.create("李娜", ["HR"], by=OPERATOR)
    assert kb.store.tokens.holder(token) == person("hr", name="李娜")
    kb.store.tokens.revoke("李娜", by=OPERATOR)
    with pytest.raises(UnauthenticatedError):
        kb.store.tokens.holder(token)
    assert audit_problems(kb) == []


def test_a_nul_character_is_only_text(kb, folder):
    folder.write("leave.md", "# Leave\n\nStaff get ten\0 days of annual leave a year.")
    kb.ingest(folder.path)
    answer = kb.ask("How many days of\0 annual leave do staff get?", reader=person())
    assert kb.store.answers.get(answer.id, reader=person()).text == answer.text
    with pytest.raises(NotFoundError):
        kb.store.answers.get("a\0b", reader=person())
    assert audit_problems(kb) == []


def test_an_embedder_is_adopted_only_when_every_passage_has_its_vector(kb, folder):
    folder.write("leave.md", "# Leave\n\nStaff get ten days of annual leave a year.")
    kb.ingest(folder.path)
    database = kb.store.database
    other = Vectors(database, "another")
    with pytest.raises(ConflictError), database.write() as connection:
        other.adopt(connection)
    other.add({content_id: np.ones(4, np.float32) for content_id, _ in other.unembedded()})
    with database.write() as connection:
        other.adopt(connection)
    assert kb.store.catalogue.snapshot().embedder == "another"


@pytest.mark.parametrize(
    "url", ["mysql://ana:hunter2@localhost/kb", "hunter2", "postgresql://ana:hunter2@localhost:x/kb"]
)
def test_a_wrong_url_is_explained_without_its_password(tmp_path, url):
    with pytest.raises(SettingsError, match="not a PostgreSQL URL") as refusal:
        Database(Settings(data=tmp_path, database_url=url))
    assert "hunter2" not in str(refusal.value)


def test_a_database_that_is_down_is_explained(tmp_path):
    with pytest.raises(UnavailableError, match="Check that it is running") as failure:
        Database(Settings(data=tmp_path, database_url=f"postgres://ana:hunter2@127.0.0.1:{free_port()}/kb"))
    assert "hunter2" not in str(failure.value)
