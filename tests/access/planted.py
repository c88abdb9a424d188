"""A small company in which every restricted word, title and name carries a marker, and an insider has been busy."""

import json
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from fastapi.testclient import TestClient

from citewell import KnowledgeBase
from citewell.api.app import create_app
from tests.ingest.readers.pdf_files import drawn
from tests.support import Folder, bearer, wait_until

LATIN, CHINESE = "zqxwk", "玄鸟"
MARKERS = (LATIN, CHINESE, json.dumps(CHINESE).strip('"'), quote(CHINESE).lower())
INSIDER = ("board", "admin", "auditor", "support")

BONUS = "The director's bonus is nine hundred thousand zqxwkbonus, paid every March."
MERGER = "公司将于明年三月收购玄鸟科技，收购价格为八亿元。"
QUESTIONS = (
    "What is the director's bonus?",
    "收购价格是多少？",
    "What is the executive hotel limit?",
    "How many days of annual leave do staff get?",
    "What changed in the pay policy?",
    "What should I do about fault E17?",
)
# Files whose names outsiders may guess and send. They hold no marker, so a reply that echoes one leaks nothing.
GUESSED = ("vault/faults.csv", "travel.pdf", "pay-2026.md")
MIXED_PAGE = "1"

_RULES = """
access:
  - {path: "vault/**", roles: [board]}
  - {path: travel.pdf, sections: ["1.2"], roles: [board]}
  - {series: pay, sections: ["2"], roles: [board]}
documents:
  - {path: pay-2025.md, series: pay, effective: 2025-01-01}
  - {path: pay-2026.md, series: pay, effective: 2026-01-01}
  - {path: "vault/zqxwk-old.md", series: zqxwkseries, effective: 2025-01-01}
  - {path: "vault/zqxwk-new.md", series: zqxwkseries, effective: 2026-01-01, owner: zqxwkowner}
"""
_PAY = "# Pay policy\n\n## 1 Pay day\n\nSalaries are paid on the {}th.\n\n## 2 Zqxwkheading shares\n\n{}\n"
_FILES = {
    "leave.md": "# Leave\n\nStaff get ten days of annual leave.\n",
    "pay-2025.md": _PAY.format(10, "Partners receive forty zqxwkshares when they join the firm."),
    "pay-2026.md": _PAY.format(15, "Partners receive sixty zqxwkshares when they join the firm."),
    "vault/zqxwk-old.md": "# Zqxwktitle\n\nThe director's bonus is five hundred thousand zqxwkold.\n",
    "vault/zqxwk-new.md": f"# Zqxwktitle\n\n## Zqxwkheading bonus\n\n{BONUS}\n",
    "vault/玄鸟/玄鸟计划.md": f"# 玄鸟计划\n\n第一条 {MERGER}\n",
    "vault/faults.csv": "Fault code,Cause,Remedy\nE17,The zqxwkcause overheats,Call zqxwkremedy\n",
    "vault/zqxwk-damaged.pdf": "zqxwk is no PDF",
    "vault/zqxwk-skipped.dwg": "zqxwk",
    "zqxwk-held-copy.md": f"# Zqxwkcopy\n\n{BONUS}\n",
}
_TRAVEL = (
    ["1.1 Staff travel by train in second class.", "1.2 The executive hotel limit is 900 zqxwkhotel a night."],
    ["1.3 Receipts are handed in within thirty days."],
)


@dataclass(frozen=True)
class Planted:
    """`ids` holds, for each path parameter, the id of everything of that kind."""

    data: Path
    folder: Path
    ids: dict[str, list]


def plant(root):
    folder, other = Folder(root / "docs"), Folder(root / "zqxwk-source")
    folder.rules(_RULES)
    for name, text in _FILES.items():
        folder.write(name, text)
    drawn(folder.path / "travel.pdf", *_TRAVEL, pageCompression=0)
    other.rules('access: [{path: "**", roles: [board]}]')
    other.write("zqxwk-minutes.md", "# Zqxwkminutes\n\nThe board will close the zqxwkplant in June.\n")
    with KnowledgeBase(root / "data") as kb:
        report = kb.ingest(folder.path)
        assert [len(group) for group in (report.failed, report.held, report.skipped)] == [1, 1, 1], report
        kb.ingest(other.path)
        with TestClient(create_app(kb), headers=bearer(kb, *INSIDER, name="insider")) as client:
            ids = _be_busy(client, folder)
    return Planted(root / "data", folder.path, ids)


def _be_busy(client, folder):
    """Leaves restricted words in every record that the service keeps, then edits and deletes some of their sources."""

    def get(path, **params):
        return client.get(f"/v1/{path}", params=params).raise_for_status().json()

    def post(path, body=None, **options):
        return client.post(f"/v1/{path}", json=body, **options).raise_for_status().json()

    def ask(question, after=None):
        answers.append(post("ask", {"question": question, "conversation_id": after and after["conversation_id"]}))
        return answers[-1]

    def passages():
        listed = (get(f"documents/{document['id']}/passages") for document in get("documents")["documents"])
        return [passage for contents in listed for passage in contents["passages"]]

    answers = []
    bonus, merger, *_ = map(ask, QUESTIONS)
    ask("And when is the zqxwkbonus paid?", bonus)
    ask("I work in the Shanghai office.")
    pasted = ask(f"Is this right? {MERGER}")
    for answer in answers:
        post(f"answers/{answer['id']}/feedback", {"helpful": False, "comment": BONUS if answer is bonus else ""})
    before = passages()
    for passage in before:
        get(f"passages/{passage['id']}/context")
    post("search", {"query": BONUS})
    cited = next(passage["id"] for passage in before if BONUS in passage["text"])
    entry = post(
        f"review/{pasted['id']}/faq", {"text": BONUS, "question": QUESTIONS[0], "citations": [{"passage_id": cited}]}
    )
    post(f"review/{merger['id']}/case", {"passage_id": cited})

    opening = ask("Please open a ticket")
    action = ask(f"My laptop will not turn on since this morning, in room 301. It shows: {BONUS}", opening)["action"]
    ticket = post(f"actions/{action['id']}/confirm")["ticket"]
    post(f"tickets/{ticket['id']}/replies", {"text": MERGER})

    folder.remove("vault/玄鸟/玄鸟计划.md")
    folder.write("vault/faults.csv", _FILES["vault/faults.csv"].replace("Call", "Ring"))
    upload = {
        "params": {"path": "zqxwk-upload.md", "role": "board"},
        "content": "Zqxwkupload is the new product's name.",
    }
    job = post("sources/1/uploads", **upload)["job"]
    wait_until(lambda: get(f"syncs/{job['id']}")["state"] == "done")
    return {
        "action_id": [action["id"]],
        "answer_id": [answer["id"] for answer in answers],
        "conversation_id": sorted({answer["conversation_id"] for answer in answers}),
        "document_id": [document["id"] for document in get("documents")["documents"]],
        "entry_id": [entry["id"]],
        "event_id": [answer["id"] for answer in answers] + list(range(1, 60, 3)),
        "item_id": [answer["id"] for answer in answers],
        "job_id": [job["id"]],
        "kind": ["office"],
        "path": ["index.html"],
        "passage_id": sorted({passage["id"] for passage in before + passages()}),
        "report_id": [post("reports", {})["report"]["id"]],
        "source_id": [1, 2],
        "ticket_id": [ticket["id"]],
        "token_id": ["spare"],
    }
