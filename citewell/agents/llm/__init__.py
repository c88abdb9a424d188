"""The optional language model. It proposes and code decides: whatever fails a check is ignored."""

from citewell.agents.llm.model import Consultation, LanguageModel
from citewell.agents.llm.usage import Usage
from citewell.agents.llm.written import Written

__all__ = ["Consultation", "LanguageModel", "Usage", "Written"]
