from pptx import Presentation
from pptx.util import Cm

from citewell.ingest.blocks import Heading, Paragraph
from citewell.ingest.readers import read
from tests.ingest.readers.views import removed, rows, texts

TITLE_AND_CONTENT, BLANK = 1, 6


def add_slide(deck, title, body):
    slide = deck.slides.add_slide(deck.slide_layouts[TITLE_AND_CONTENT])
    slide.shapes.title.text, slide.placeholders[1].text = title, body
    return slide


def test_each_slide_is_a_page_under_its_title(tmp_path):
    deck = Presentation()
    add_slide(deck, "Gifts", "Declare them.").notes_slide.notes_text_frame.text = "Tell the story."
    add_slide(deck, "Draft", "Not agreed.").element.set("show", "0")
    add_slide(deck, "Travel", "Book early.")
    deck.save(tmp_path / "deck.pptx")
    reading = read(tmp_path / "deck.pptx")
    assert reading.blocks == [
        Heading("Gifts", 1, 1),
        Paragraph("Declare them.", 1),
        Heading("Travel", 1, 3),
        Paragraph("Book early.", 3),
    ]
    assert removed(reading) == {
        "Tell the story.": "speaker notes",
        "Draft": "hidden text",
        "Not agreed.": "hidden text",
    }


def test_hidden_groups_and_struck_text_are_left_out_and_superscripts_stay_raised(tmp_path):
    deck = Presentation()
    slide = add_slide(deck, "Limits", "Up to ")
    for text, style in [("50", {"strike": "sngStrike"}), ("10", {}), ("3", {"baseline": "30000"})]:
        run = slide.placeholders[1].text_frame.paragraphs[0].add_run()
        run.text = text
        run.font._element.attrib.update(style)
    group = slide.shapes.add_group_shape()
    group.shapes.add_textbox(0, 0, Cm(9), Cm(1)).text = "Not agreed."
    group.element.find("*/{*}cNvPr").set("hidden", "1")
    deck.save(tmp_path / "deck.pptx")
    reading = read(tmp_path / "deck.pptx")
    assert texts(reading) == ["Limits", "Up to 10³"]
    assert removed(reading) == {"50": "struck out", "Not agreed.": "hidden text"}


def test_shapes_are_read_from_top_to_bottom_with_groups_and_merged_cells(tmp_path):
    deck = Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[BLANK]).shapes
    table = shapes.add_table(2, 2, Cm(1), Cm(9), Cm(9), Cm(3)).table
    table.cell(0, 0).merge(table.cell(1, 0))
    table.cell(0, 0).text, table.cell(0, 1).text, table.cell(1, 1).text = "Europe", "Paris", "Rome"
    shapes.add_group_shape().shapes.add_textbox(Cm(1), Cm(5), Cm(9), Cm(1)).text = "Limits are per night."
    shapes.add_textbox(Cm(1), Cm(1), Cm(9), Cm(1)).text = "Hotels"
    deck.save(tmp_path / "deck.pptx")
    reading = read(tmp_path / "deck.pptx")
    assert reading.blocks[0] == Heading("Hotels", 1, 1)
    assert texts(reading) == ["Hotels", "Limits are per night."]
    assert rows(reading) == [("Europe", "Paris"), ("Europe", "Rome")]
