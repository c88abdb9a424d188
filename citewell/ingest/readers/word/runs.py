"""Gathers the words of a paragraph as they would print with every tracked change accepted."""

from collections import defaultdict
from dataclasses import dataclass, field

from citewell.ingest.readers.common import raised, symbol
from citewell.ingest.readers.package import Element, tag, words
from citewell.ingest.readers.word.styles import Styles, W, first_value, is_on, value

DELETED = "deleted in tracked changes"
CONTENTS = "table of contents"
_SIGNS = {"tab": "\t", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


@dataclass(slots=True)
class Words:
    text: str = ""
    all_bold: bool = True
    left_out: defaultdict[str, str] = field(default_factory=lambda: defaultdict(str))
    drawings: list[Element] = field(default_factory=list)
    notes: list[tuple[str, Element]] = field(default_factory=list)


class Runs:
    """Keeps what outlives a paragraph: the fields that are open, and the count of notes."""

    def __init__(self, styles: Styles, notes: dict[tuple[str, str | None], Element]) -> None:
        self._styles = styles
        self._notes = notes
        self._notes_seen = 0
        self._field_codes: list[str] = []

    def gather(self, parent: Element, style: str | None, into: Words) -> None:
        for child in parent:
            match tag(child):
                case "r":
                    self._run(child, style, into)
                case "del" | "moveFrom":
                    into.left_out[DELETED] += words(child)
                case "f":
                    into.text += "/".join(f"({text})" for part in child if (text := words(part)))
                case "pPr" | "sdtPr":
                    pass
                case _:
                    self.gather(child, style, into)

    def _run(self, run: Element, style: str | None, into: Words) -> None:
        properties = self._styles.of_run(run.find(W + "rPr"), style)
        hidden = is_on(first_value(properties, "vanish"))
        holder = Words() if hidden else into  # Text boxes and notes are hidden with the run that anchors them.
        text = "".join(self._piece(child, holder) for child in run)
        if any(code.split()[:1] == ["TOC"] for code in self._field_codes):
            into.left_out[CONTENTS] += text
        elif hidden:
            anchored = [*holder.drawings, *(note for _, note in holder.notes)]
            into.left_out["hidden text"] += text + "".join(map(words, anchored))
        elif text.strip() and any(is_on(first_value(properties, line)) for line in ("strike", "dstrike")):
            into.left_out["struck out"] += text
        else:
            into.text += raised(text) if first_value(properties, "vertAlign") == "superscript" else text
            into.all_bold &= not text.strip() or is_on(first_value(properties, "b"))

    def _piece(self, piece: Element, into: Words) -> str:
        match name := tag(piece):
            case "t":
                return piece.text or ""
            case "sym":
                return symbol(piece.get(W + "font", ""), int(piece.get(W + "char", "0"), 16))
            case "ruby":
                return "".join(map(words, piece.iter(W + "rubyBase")))
            case "footnoteReference" | "endnoteReference":
                return self._note_mark(name.removesuffix("Reference"), piece.get(W + "id"), into)
            case "fldChar" | "instrText":
                self._follow_field(piece)
            case "drawing" | "pict" | "AlternateContent":
                into.drawings.append(piece)
        return _SIGNS.get(name, "")

    def _note_mark(self, kind: str, note_id: str | None, into: Words) -> str:
        if (note := self._notes.pop((kind, note_id), None)) is None:
            return ""
        self._notes_seen += 1
        mark = raised(str(self._notes_seen))
        into.notes.append((mark, note))
        return mark

    def _follow_field(self, piece: Element) -> None:
        step = piece.get(W + "fldCharType")
        if step == "begin":
            self._field_codes.append("")
        elif self._field_codes and step == "end":
            self._field_codes.pop()
        elif self._field_codes:
            self._field_codes[-1] += piece.text or ""


def ends_paragraph(properties: Element | None, gathered: Words) -> bool:
    """A deleted paragraph mark joins its text to the next paragraph, and takes no number."""
    mark = None if properties is None else properties.find(W + "rPr")
    hidden = is_on(value(mark, "vanish")) and not gathered.text.strip()
    return not (hidden or value(mark, "del") or value(mark, "moveFrom"))
