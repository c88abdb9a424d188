"""A document's text stays text when a chat front end renders an answer."""

from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from citewell.api.compatible.markdown import plain_text, render
from citewell.domain import Action, Answer, Citation

SITE = "https://kb.example.com"
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [
    *"\\`*_[]()<>!#-+=|~&$:. \n年a1",
    "    ",
    "\n\n",
    "[1]",
    "&amp;",
    "![x](https://e.example/x.png)",
    "www.e.example",
]
PIECES += ["<img src=x>", "[x]: //e.example", "---", "1. ", "a@e.example", "```"]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join)


def answer_quoting(quote, *, document="a.md", gap=" "):
    place = {"passage_id": "12ab", "document": document, "title": "", "section": None, "page": None, "effective": None}
    citation = Citation(n=1, quote=quote, start=0, **place)
    fields = {"id": "a", "conversation_id": "c", "agent": "policy", "status": "answered"}
    return Answer(**fields, text=f"{quote}{gap}[1]", citations=(citation,))


def letters(text):
    return "".join(text.split())


@settings(max_examples=400, derandomize=True, deadline=None)
@given(texts.filter(lambda text: letters(text) != "[1]"), texts, st.sampled_from(["", " "]))
@example("Stop!", "a.md", "")
def test_only_our_links_are_live_and_every_character_is_shown(quote, document, gap):
    answer = answer_quoting(quote, document=document, gap=gap)
    markdown = render(answer, SITE)
    blocks = PARSER.parse(markdown)
    inline = [token for block in blocks for token in block.children or ()]
    assert {block.type for block in blocks} <= {"paragraph_open", "inline", "paragraph_close", "hr"}
    assert {token.type for token in inline} <= {"text", "code_inline", "hardbreak", "link_open", "link_close"}
    assert [token.attrs["href"] for token in inline if token.type == "link_open"] == [f"{SITE}/#/passages/12ab"] * 2
    assert not any("e.example" in token.content for token in inline if token.type == "text")
    assert letters("".join(token.content for token in inline)) == letters(f"{answer.text}[1]{document}")
    assert letters(plain_text(markdown)) == letters(answer.text)


def test_ordinary_text_is_left_as_it_is():
    quote = "4.2 The QX-2210 costs 1,200 yuan (R&D: 5%).\n第三条 年假为 10 天。"
    assert render(answer_quoting(quote), SITE).startswith(quote.replace("\n", "  \n"))


def test_a_proposed_write_is_a_link_to_its_confirmation():
    action = Action(id="34cd", tool="create_ticket", summary="")
    fields = {"id": "a", "conversation_id": "c", "agent": "ticket", "status": "needs_confirmation", "action": action}
    assert render(Answer(**fields, text="要提交这张工单吗？"), SITE).endswith(f"[查看并确认]({SITE}/#/actions/34cd)")
