"""Reads a mail message, or a web page saved as one file (MHTML), which has the same form."""

from email import message_from_bytes, policy
from email.message import MIMEPart
from pathlib import Path

from citewell.ingest.blocks import Paragraph, Reading
from citewell.ingest.readers.common import removals, tidy
from citewell.ingest.readers.decoding import decode_as_declared
from citewell.ingest.readers.html import read_html


def read(path: Path) -> Reading:
    message = message_from_bytes(path.read_bytes(), policy=policy.default)
    body = message.get_body(("html", "plain"))
    reading = Reading([]) if body is None else _body(body)
    if message["To"]:
        envelope = [f"{name}: {message[name]}" for name in ("Subject", "From", "To", "Date") if message[name]]
        reading.blocks.insert(0, Paragraph("\n".join(envelope)))
    reading.title = (None if message["To"] else reading.title) or tidy(message.get("Subject", "")) or None
    attached = (part.get_filename() or "" for part in message.walk() if part.is_attachment())
    reading.removed += removals(attached, "attachment; save it in the folder to have it read")
    return reading


def _body(part: MIMEPart) -> Reading:
    payload = part.get_payload(decode=True)
    text = decode_as_declared(payload if isinstance(payload, bytes) else b"", part.get_content_charset())
    if part.get_content_subtype() == "html":
        return read_html(text)
    paragraphs = filter(None, map(tidy, text.split("\n\n")))
    return Reading([Paragraph(paragraph, hard_wrapped=True) for paragraph in paragraphs])
