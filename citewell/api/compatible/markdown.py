"""An answer as Markdown for a chat front end. Our links are live; whatever came from a document is only text."""

import re
from urllib.parse import quote

from citewell.domain import Answer, Citation, Passage
from citewell.text.folding import has_chinese

_RULE = "\n\n---\n\n"
_MARK = r"\[(?P<n>\d{1,4})\]"
_INLINE = re.compile(r"(?P<word>[\w:/?#@!$&=%+~.,;'-]+)|[\\`*\[<|]", re.ASCII)
_ADDRESS = re.compile(r"//|www\.|@", re.IGNORECASE)
_ACTIVE_IN_A_WORD = re.compile(r"[_~$]|&(?=#?\w+;)|!$")
_OPENS_A_BLOCK = re.compile(r"^(\d{1,9}(?=[.)](?:\s|$))|(?=[-+=#>:]))", re.MULTILINE)
_OUR_MARKUP = re.compile(r"\\(?P<escaped>.)|\[(?P<mark>\[\d+\])\]\([^)\s]*\)|`(?P<address>[^`\s]+)`|  (?=\n)")


def render(answer: Answer, site: str) -> str:
    chinese = has_chinese(answer.text)
    links = {str(each.n): _link(f"[{each.n}]", site, f"passages/{each.passage_id}") for each in answer.citations}
    notes = [f"{links[str(citation.n)]} {_place(citation, chinese)}" for citation in answer.citations]
    related = "相关" if chinese else "Related"
    notes += [
        f"{_link(related, site, f'passages/{passage.id}')} {_place(passage, chinese)}" for passage in answer.related
    ]
    if answer.action:
        notes.append(_link("查看并确认" if chinese else "Review and confirm", site, f"actions/{answer.action.id}"))
    return _RULE.join(filter(None, (_as_lines(_with_links(answer, links)), "  \n".join(notes))))


def plain_text(markdown: str) -> str:
    """An answer's own text again, from what `render` made of it. Front ends send that back as history."""
    body = markdown.partition(_RULE)[0]
    return _OUR_MARKUP.sub(lambda found: found["escaped"] or found["mark"] or found["address"] or "", body)


def _with_links(answer: Answer, links: dict[str, str]) -> str:
    """A quote may hold a mark of its own, such as a footnote's, which is no citation of ours."""
    marked_quotes = [re.escape(each.quote) for each in answer.citations if re.search(_MARK, each.quote)]
    pieces, done = [], 0
    for found in re.finditer("|".join([*marked_quotes, _MARK]), answer.text):
        if found["n"] in links:
            pieces += [_inert(answer.text[done : found.start()]), links[found["n"]]]
            done = found.end()
    return "".join([*pieces, _inert(answer.text[done:])])


def _inert(text: str) -> str:
    return _INLINE.sub(lambda found: _inert_word(found[0]) if found["word"] else "\\" + found[0], text)


def _inert_word(word: str) -> str:
    """Front ends make a link of a bare address even if it is escaped, but never inside a code span."""
    return f"`{word}`" if _ADDRESS.search(word) else _ACTIVE_IN_A_WORD.sub(r"\\\g<0>", word)


def _as_lines(text: str) -> str:
    """Keeps each line break, and keeps a clause's own number from being counted as a list's."""
    escaped = _OPENS_A_BLOCK.sub(r"\1\\", "\n".join(line.strip() for line in text.splitlines()))
    return re.sub(r"(?<=\S)\n(?=\S)", "  \n", escaped)


def _link(label: str, site: str, place: str) -> str:
    return f"[{label}]({quote(f'{site}/#/{place}', safe=':/#%[]')})"


def _place(item: Citation | Passage, chinese: bool) -> str:
    effective = item.effective and (f"{item.effective} 起施行" if chinese else f"effective {item.effective}")
    parts = (item.document, item.section, item.page and f"p. {item.page}", effective)
    return _inert(" ".join(" · ".join(str(part) for part in parts if part).split()))
