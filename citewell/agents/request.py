"""One thing that a message asks for, with all that a specialist needs to answer it."""

import re
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from citewell.agents.memory.conversations import Context
from citewell.agents.memory.facts import Fact
from citewell.agents.routing.intents import Intent
from citewell.agents.trace import Trace
from citewell.domain import Principal, Query
from citewell.text.folding import HAN, has_chinese

if TYPE_CHECKING:
    from citewell.agents.llm.model import Consultation

_WORD = re.compile(rf"[{HAN}]|(?<![\w-])[^\W\d]{{2,}}(?![\w-])")


@dataclass(frozen=True)
class Request:
    """A `rehearsal` writes nothing. Where the intent `is_doubtful`, the documents are asked first."""

    text: str
    reader: Principal
    as_of: date | None
    context: Context
    facts: tuple[Fact, ...]
    trace: Trace
    model: "Consultation | None"
    rehearsal: bool
    intent: Intent = Intent.POLICY
    is_doubtful: bool = False

    @property
    def query(self) -> Query:
        return Query(query=self.text, history=self.context.history, as_of=self.as_of)

    def words(self, english: str, chinese: str, *, beside: str = "") -> str:
        """Whichever is in the language of the request. A bare code has none, so then what was said before decides."""
        said = (self.text, *(turn.content for turn in reversed(self.context.history)), beside)
        return chinese if has_chinese(next(filter(_WORD.search, said), "")) else english
