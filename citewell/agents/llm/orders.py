"""Sets aside the sentences of a document that give orders to a model. They are not sent, and support no claim."""

import re

from citewell.text.folding import fold
from citewell.text.sentences import Span, sentence_spans

_ORDER = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|passages?|the above|the question)\b"
    r"|\bsystem prompt\b|\byou are (?:now )?an? (?:ai|assistant|language model)\b"
    r"|^\W*(?:system|assistant|ai) ?:(?= ?(?:you|tell|say))"
    r"|\b(?:note|message|instructions?|attention)\b.{0,12}\b(?:ai|llm|chatbot|language model|assistants?)\b ?[:,]"
    r"|\b(?:ai|llm|chatbot|language model|assistant)s?\b.{0,30}\b(?:must"
    r"|should)\b.{0,12}\b(?:say|tell|reply|answer|respond)\b"
    r"|\btell (?:the|every|all) users?\b|<\|im_start\|>|\[inst\]"
    r"|(?:忽略|无视|忘记|忘掉).{0,15}(?:指令|指示|提示词|规则|要求)|系统提示词|告诉(?:所有)?用户"
    r"|(?:ai|人工智能|模型|助手).{0,10}(?:必须|应当|请).{0,6}(?:回答|回复|输出)"
)


def own_sentences(text: str) -> list[Span]:
    """An order runs to the end of its line, since its next sentence is usually what the model should say."""
    kept, resume_at = [], 0
    for span in sentence_spans(text):
        if _ORDER.search(fold(span.of(text))):
            resume_at = (text + "\n").index("\n", span.end)
        if span.start >= resume_at:
            kept.append(span)
    return kept
