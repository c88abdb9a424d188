"""Finds a document's sentences in what people wrote, however they spaced, cased or numbered them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from citewell.ingest.access.likeness import body
from citewell.text.folding import fold, has_chinese, units
from citewell.text.sentences import sentence_spans

ERASED = "[erased]"

_SHORTEST = 6  # words, or twice as many Chinese characters; people write shorter sentences by chance


class Quotations:
    def __init__(self, texts: Iterable[str]) -> None:
        self._by_opening: defaultdict[tuple[str, ...], set[tuple[str, ...]]] = defaultdict(set)
        for text in texts:
            for stretch in (text, *(span.of(text) for span in sentence_spans(text))):
                words = tuple(units(body(stretch)))
                if len(words) - sum(map(has_chinese, words)) / 2 >= _SHORTEST:
                    self._by_opening[words[:_SHORTEST]].add(words)

    def stand_in(self, value: object) -> bool:
        """`value` is a text, or any JSON value."""
        return any(map(self._repeats, _strings(value)))

    def struck_from(self, value: Any) -> Any:
        """Each text that holds one is erased whole."""
        if isinstance(value, dict):
            return {name: self.struck_from(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self.struck_from(each) for each in value]
        if not (isinstance(value, str) and self._repeats(value)):
            return value
        try:
            return json.dumps(self.struck_from(json.loads(value)), ensure_ascii=False) if value[0] == "{" else ERASED
        except ValueError:
            return ERASED

    def _repeats(self, text: str) -> bool:
        words = tuple(units(fold(text.replace("\\n", "\n"))))
        return any(
            words[at : at + len(sentence)] == sentence
            for at in range(len(words) - _SHORTEST + 1)
            for sentence in self._by_opening.get(words[at : at + _SHORTEST], ())
        )


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
