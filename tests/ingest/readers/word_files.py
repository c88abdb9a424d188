"""Builds Word files with the features that python-docx has no calls for."""

from docx import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import XmlPart
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls


def xml(markup):
    name_end = min(markup.index(">"), f"{markup} ".index(" "))
    return parse_xml(f"{markup[:name_end]} {nsdecls('w')}{markup[name_end:]}")


def add_xml(document, markup):
    document.element.body.insert(-1, xml(markup))


def add_part(document, kind, markup):
    part = XmlPart(PackURI(f"/word/{kind}.xml"), "application/xml", xml(markup), document.part.package)
    document.part.relate_to(part, getattr(RELATIONSHIP_TYPE, kind.upper()))


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def define_list(document, list_id, *levels, extra=""):
    """Each level is a number format and a template."""
    markup = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{number_format}"/>{extra if depth else ""}'
        f'<w:lvlText w:val="{template}"/></w:lvl>'
        for depth, (number_format, template) in enumerate(levels)
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, xml(f'<w:abstractNum w:abstractNumId="{list_id}">{markup}</w:abstractNum>'))
    use_list(document, list_id, list_id)


def use_list(document, list_id, definition_id, override=""):
    markup = f'<w:num w:numId="{list_id}"><w:abstractNumId w:val="{definition_id}"/>{override}</w:num>'
    document.part.numbering_part.element.append(xml(markup))


def in_list(list_id, depth=0):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'


def add_item(document, text, list_id, depth=0):
    add_xml(document, f"<w:p><w:pPr>{in_list(list_id, depth)}</w:pPr>{run(text)}</w:p>")


def chinese_policy():
    document = Document()
    define_list(document, 50, ("chineseCountingThousand", "第%1章"))
    define_list(document, 51, ("chineseCounting", "第%1条"), ("japaneseCounting", "%2、"), ("decimal", "%3、"))
    for number in range(1, 13):
        add_item(document, "总则", 50)
        add_item(document, f"住宿标准为每晚{number}百元。", 51)
    add_item(document, "发票须齐全。", 51, 1)
    add_item(document, "抬头须正确。", 51, 2)
    return document
