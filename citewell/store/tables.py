"""The tables of the catalogue and the trail. A feature's own tables stand beside its code, on the same `metadata`."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
)


class Moment(TypeDecorator[datetime]):
    """A time in UTC. SQLite keeps no zone, so none is stored."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


# SQLite makes only an INTEGER key the row id; it holds 64 bits all the same.
BigKey = BigInteger().with_variant(Integer, "sqlite")

metadata = MetaData()

# One row. `generation` rises with each change to the catalogue; a new `epoch` makes every index start afresh.
installation = Table(
    "installation",
    metadata,
    Column("secret", Text, primary_key=True),
    Column("epoch", Text, nullable=False),
    Column("generation", BigInteger, nullable=False),
    Column("embedder", Text),
)

sources = Table(
    "sources",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("folder", Text, nullable=False, unique=True),
    Column("rules", JSON(none_as_null=True)),
    Column("settled", Boolean, nullable=False, default=False),
    Column("synced_at", Moment),
    Column("report", JSON(none_as_null=True)),
)

documents = Table(
    "documents",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("source_id", ForeignKey("sources.id"), nullable=False),
    Column("path", Text, nullable=False),
    Column("stamp", Text, nullable=False),
    Column("digest", Text, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("hold", Text),
    Column("uploaded_by", Text),
    Column("upload_roles", JSON(none_as_null=True)),
    UniqueConstraint("source_id", "path"),
)

editions = Table(
    "editions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("document_id", ForeignKey("documents.id"), nullable=False, index=True),
    Column("title", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("updated", Date, nullable=False),
    Column("family", Text, nullable=False),
    Column("series", Text, nullable=False),
    Column("declared", Boolean, nullable=False),
    Column("draft", Boolean, nullable=False),
    Column("stated", Date),
    Column("stated_in", Text),
    Column("effective", Date),
    Column("effective_from", Text),
    Column("owner", Text),
    Column("retired", Boolean, nullable=False),
    Column("audience_ids", JSON, nullable=False),
)

# Never updated. `contents` lists [passage id, page] in reading order.
revisions = Table(
    "revisions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("edition_id", ForeignKey("editions.id"), nullable=False, index=True),
    Column("digest", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("contents", JSON, nullable=False),
)

audiences = Table(
    "audiences",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("requires", JSON, nullable=False),
    Column("restricted", Boolean, nullable=False),
)

# A passage's id is a digest of its place and words, which therefore never change; revisions share unchanged ones.
passages = Table(
    "passages",
    metadata,
    Column("id", BigKey, primary_key=True, autoincrement=False),
    Column("edition_id", ForeignKey("editions.id"), nullable=False),
    Column("audience_id", ForeignKey("audiences.id"), nullable=False),
    Column("held", Boolean, nullable=False),
    Column("current", Boolean, nullable=False),
    Column("live", Boolean, nullable=False),
    Column("generation", BigInteger, nullable=False, index=True),
    Column("position", Integer, nullable=False),
    Column("page", Integer),
    Column("content_id", BigInteger, nullable=False),
    Column("fingerprints", LargeBinary, nullable=False),
    Column("section", Text),
    Column("headings", JSON, nullable=False),
    Column("text", Text, nullable=False),
    Index("ix_passages_place", "edition_id", "position"),
)

vectors = Table(
    "vectors",
    metadata,
    Column("content_id", BigInteger, primary_key=True),
    Column("embedder", Text, primary_key=True),
    Column("vector", LargeBinary, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("name", Text, nullable=False, index=True),
    Column("roles", JSON, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("expires_at", Moment, nullable=False),
    Column("revoked_at", Moment),
)

# One row: the end of the chain. Writers lock it, so that several processes append in one order.
trail_head = Table(
    "trail_head",
    metadata,
    Column("seq", BigInteger, primary_key=True, autoincrement=False),
    Column("hash", Text, nullable=False),
)

# `hash` covers `digest`, not `payload`, so that a payload can be erased. `ref` and `actor` repeat it for look-ups.
events = Table(
    "events",
    metadata,
    Column("seq", BigKey, primary_key=True, autoincrement=False),
    Column("at", Moment, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("ref", Text, index=True),
    Column("actor", Text, index=True),
    Column("digest", Text, nullable=False),
    Column("hash", Text, nullable=False),
    Column("payload", Text),
)

event_passages = Table(
    "event_passages",
    metadata,
    Column("seq", ForeignKey("events.seq"), primary_key=True),
    Column("passage_id", BigInteger, primary_key=True, index=True),
)
