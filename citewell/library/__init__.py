"""Reading documents other than by searching. Each read passes the catalogue's check and is recorded in the trail."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from pydantic import Field

from citewell.domain import Passage, Principal, Value
from citewell.errors import NotFoundError
from citewell.library.shelf import Document, Shelf, no_such_document
from citewell.retrieval.diff import Change, compare
from citewell.store.catalogue import Clause, passage_key
from citewell.store.editions import Edition
from citewell.store.layout import Layout
from citewell.store.store import Store

if TYPE_CHECKING:
    from citewell.library.pages import PageImage


class Contents(Value):
    document: Document
    passages: list[Passage]
    total: int = Field(description="How many of its passages the caller may read.")


class Context(Value):
    document: Document
    before: list[Passage]
    passage: Passage
    after: list[Passage]


class Comparison(Value):
    old: Document
    new: Document
    changes: list[Change]


class QuoteCheck(Value):
    verbatim: bool
    start: int | None = Field(description="Where the quote begins in the passage's text, in characters.")
    in_force: bool
    passage: Passage


@dataclass(frozen=True, slots=True)
class Original:
    name: str
    content: bytes


class Library:
    """What the reader may not see raises `NotFoundError`, just as what never existed does."""

    def __init__(self, store: Store) -> None:
        self._catalogue = store.catalogue
        self._trail = store.trail
        self._layout = Layout(store.database)

    def documents(self, *, reader: Principal, as_of: date | None = None) -> list[Document]:
        documents = Shelf(self._catalogue.snapshot(), reader, as_of=as_of).documents()
        self._record("list", reader, [], as_of=as_of and str(as_of))
        return documents

    def contents(self, document_id: str, *, reader: Principal, offset: int = 0, limit: int = 500) -> Contents:
        shelf = self._shelf(reader)
        edition = shelf.edition(document_id)
        keys = self._visible_keys(edition, shelf)
        passages = self._passages(keys[offset : offset + limit], shelf)
        self._record("fetch", reader, passages)
        return Contents(document=shelf.describe(edition), passages=passages, total=len(keys))

    def passage(self, passage_id: str, *, reader: Principal) -> Passage:
        passage = self._catalogue.clause(passage_id, reader=reader).passage()
        self._record("fetch", reader, [passage])
        return passage

    def context(self, passage_id: str, *, reader: Principal, radius: int = 2) -> Context:
        """The nearest passages that the reader may see, so that a hidden neighbour leaves no gap."""
        clause, shelf = self._catalogue.clause(passage_id, reader=reader), self._shelf(reader)
        keys = self._visible_keys(clause.edition, shelf)
        at = keys.index(clause.key) if clause.key in keys else len(keys)
        before = self._passages(keys[max(at - radius, 0) : at], shelf)
        after = self._passages(keys[at + 1 : at + 1 + radius], shelf)
        self._record("fetch", reader, [*before, clause.passage(), *after])
        return Context(document=shelf.describe(clause.edition), before=before, passage=clause.passage(), after=after)

    def compare(self, old_id: str | None, new_id: str, *, reader: Principal) -> Comparison:
        """Without `old_id`, the edition before the new one."""
        shelf = self._shelf(reader)
        new = shelf.edition(new_id)
        old = shelf.edition(old_id) if old_id else shelf.before(new)
        changes = compare(*(self._passages(self._visible_keys(side, shelf), shelf) for side in (old, new)))
        self._record("diff", reader, [side for change in changes for side in (change.old, change.new) if side])
        return Comparison(old=shelf.describe(old), new=shelf.describe(new), changes=changes)

    def check_quote(self, passage_id: str, quote: str, *, reader: Principal) -> QuoteCheck:
        clause = self._catalogue.clause(passage_id, reader=reader)
        start = clause.text.find(quote) if quote and quote in clause.text else None
        self._record("fetch", reader, [clause.passage()], verbatim=start is not None, start=start)
        in_force = self._catalogue.snapshot().scope(reader).admits(clause.edition.id)
        return QuoteCheck(verbatim=start is not None, start=start, in_force=in_force, passage=clause.passage())

    def original(self, document_id: str, *, reader: Principal) -> Original:
        """Only for a reader of every passage in it."""
        shelf = self._shelf(reader)
        edition = shelf.edition(document_id)
        content, places = self._bytes_of(edition), self._layout.places(edition, shelf.scope)
        if content is None or not all(place.visible for place in places) or self._has_moved_on(shelf):
            raise no_such_document()
        self._trail.record("download", reader, {}, passage_keys=(place.key for place in places))
        return Original(PurePosixPath(edition.document).name, content)

    def page(self, passage_id: str, *, reader: Principal, start: int = 0, end: int | None = None) -> "PageImage":
        """The page of a PDF on which the passage's text from `start` to `end` stands, with that text boxed."""
        shelf = self._shelf(reader)
        for clause in self._catalogue.clauses([passage_key(passage_id)], shelf.scope):
            if (found := self._picture(clause, clause.text[start:end], shelf)) and not self._has_moved_on(shelf):
                image, keys = found
                self._trail.record("download", reader, {"page": image.number}, passage_keys=keys)
                return image
        raise NotFoundError("There is no such page.", "Open the passage's text instead.")

    def _picture(self, clause: Clause, quote: str, shelf: Shelf) -> "tuple[PageImage, list[int]] | None":
        from citewell.library.pages import Pages

        edition = clause.edition
        content = self._bytes_of(edition) if clause.page else None
        places = self._layout.places(edition, shelf.scope)
        if content is None or b"%PDF-" not in content[:1_024] or all(place.key != clause.key for place in places):
            return None
        return Pages(content, places, self._layout.hidden_headings(edition, shelf.scope)).picture(clause.key, quote)

    def _bytes_of(self, edition: Edition) -> bytes | None:
        """None once the file on disk differs from the one that the rules were applied to."""
        if stored := self._layout.file(edition):
            with suppress(OSError), stored.location.open("rb") as stream:
                content = stream.read(stored.size + 1)
                return content if hashlib.sha256(content).hexdigest() == stored.sha256 else None
        return None

    def _has_moved_on(self, shelf: Shelf) -> bool:
        """A sync between two of our reads could pair one revision's bytes with another's rules."""
        return self._catalogue.snapshot() is not shelf.scope.snapshot

    def _shelf(self, reader: Principal) -> Shelf:
        return Shelf(self._catalogue.snapshot(), reader)

    def _visible_keys(self, edition: Edition, shelf: Shelf) -> list[int]:
        return [place.key for place in self._layout.places(edition, shelf.scope) if place.visible]

    def _passages(self, keys: list[int], shelf: Shelf) -> list[Passage]:
        clauses = sorted(self._catalogue.clauses(keys, shelf.scope), key=lambda clause: clause.position)
        return [clause.passage() for clause in clauses]

    def _record(self, kind: str, reader: Principal, shown: Iterable[Passage], **details: object) -> None:
        self._trail.record(kind, reader, details, passage_keys=(passage_key(passage.id) for passage in shown))
