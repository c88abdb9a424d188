"""A person who talks to a knowledge base."""

from citewell import Question
from citewell.agents.review.traces import Traces
from tests.support import person


class Talk:
    """One conversation. Calling it sends a message."""

    def __init__(self, kb, *roles, name="reader"):
        self.kb, self.reader, self.id = kb, person(*roles, name=name), None

    def __call__(self, message, **options):
        answer = self.kb.ask(Question(question=message, conversation_id=self.id, **options), reader=self.reader)
        self.id = answer.conversation_id
        return answer

    def steps(self, answer, name=None):
        steps = Traces(self.kb.store).get(answer.id, reader=self.reader).steps
        return [step for step in steps if name in (None, step.name)]


def ask(kb, message, *roles, **options):
    return Talk(kb, *roles)(message, **options)


def cited(answer):
    return list(dict.fromkeys((citation.document, citation.section) for citation in answer.citations))
