"""The help desk as staff and support use it, over HTTP and with no language model."""

import hmac
import json
import os
import secrets
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest

from citewell.agents.desk import HelpDesk
from citewell.agents.desk.details import details_in
from citewell.agents.desk.intents import assent_in, follow_up_in
from citewell.agents.tools import Registry
from citewell.errors import ConflictError
from citewell.settings import Settings
from tests.agents.outside import Chat, Receiver, hangs_up, service, status
from tests.support import person, wait_until

JAM = "Please open a ticket: the printer on the 3rd floor is jammed"


@pytest.fixture(scope="module")
def desk(company_copy):
    with service(company_copy) as client:
        yield client


@pytest.fixture
def ana(desk):
    return Chat(desk, name=secrets.token_hex(4))


@pytest.mark.parametrize(
    ("report", "yes", "news", "chase", "close"),
    [
        (JAM, "Yes, please create the ticket.", "any update?", "Please chase it", "It works now, you can close it"),
        ("三楼的打印机卡纸了，帮我报修", "确认", "有进展吗", "帮我催一下", "已经好了，关掉吧"),
    ],
)
def test_a_ticket_is_opened_chased_and_closed_each_on_a_yes(ana, report, yes, news, chase, close):
    assert ana.say(report)["status"] == "needs_confirmation"
    assert ana.tickets == []
    told = ana.say(yes)["text"]
    (ticket,) = ana.tickets
    assert ticket["id"] in told
    assert (ticket["category"], ticket["status"]) == ("printer", "open")
    assert ticket["id"] in ana.say(news)["text"]

    assert ana.say(chase)["action"]["tool"] == "chase_ticket"
    assert ana.tickets[0]["notes"] == []
    ana.say("ok")
    assert [note["kind"] for note in ana.tickets[0]["notes"]] == ["chase"]

    ana.confirm(ana.say(close))
    assert ana.tickets[0]["status"] == "closed"
    assert ana.get("/v1/tickets").json()["handoffs"] == []


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            "Open a ticket: the QX-2210 printer in room 402 is smoking, the whole team is stuck",
            ("printer", "QX-2210 printer", "room 402", "high", "team"),
        ),
        ("上海办公室的空调漏水，所有人都受影响，不急", ("facilities", "空调", "上海办公室", "low", "everyone")),
        ("The VPN on my laptop drops", ("network", "VPN", None, "normal", "me")),
    ],
)
def test_details_are_read_from_the_persons_words(words, expected):
    details = details_in(words)
    assert (details.category, details.device, details.place, details.urgency, details.affected) == expected


def test_what_is_missing_is_asked_for_and_a_correction_replaces_the_proposal(ana):
    assert [ana.say(words)["status"] for words in ("帮我提个工单", "空调不制冷")] == ["needs_input"] * 2
    first, second = ana.say("A栋5楼"), ana.say("改成紧急")
    assert ana.confirm(first).status_code == 409
    ticket = ana.confirm(second).json()["ticket"]
    assert (ticket["device"], ticket["place"], ticket["urgency"]) == ("空调", "A栋 5楼", "high")
    assert len(ana.tickets) == 1


def test_of_several_tickets_the_person_is_asked_which(ana):
    for thing in ("mouse", "keyboard"):
        ana.confirm(ana.say(f"Open a ticket: my {thing} is dead"))
    assert ana.say("Close my ticket")["status"] == "needs_input"
    ana.confirm(ana.say("the mouse one"))
    assert {each["summary"]: each["status"] for each in ana.tickets} == {
        "my mouse is dead": "closed",
        "my keyboard is dead": "open",
    }


def test_the_documents_are_consulted_before_a_ticket(ana):
    proposal = ana.say("二号车间的封箱机报E17，帮我提交工单")
    assert proposal["status"] == "needs_confirmation"
    assert "E17" in proposal["citations"][0]["quote"]


def test_a_number_in_brackets_in_a_persons_words_is_no_citation(ana):
    proposal = ana.say("二号车间的封箱机[1]报E17，帮我提交工单")
    assert proposal["text"].count("[1]") == 1 == proposal["citations"][0]["n"]


def test_steps_that_did_not_help_lead_to_a_ticket_about_the_fault(ana):
    for words in ("封箱机显示E17", "试过了还是不行", "好", "二号车间", "确认"):
        ana.say(words)
    assert "E17" in ana.tickets[0]["summary"]


@pytest.mark.parametrize(
    "words",
    ["no", "yes?", "yes, but on floor 5", "not yet", "ok, close the ticket", "不确认", "是吗", "好的，先别提交"],
)
def test_only_a_plain_yes_confirms(words):
    assert assent_in(words, to="open_ticket") in (None, "no")


@pytest.mark.parametrize(
    "words", ["don't close it", "Any update on the travel policy?", "怎么关闭自动回复", "食堂怎么样", "先别催"]
)
def test_other_questions_are_no_follow_ups(words):
    assert follow_up_in(words) is None


def test_nothing_is_written_on_an_order_a_refusal_or_a_yes_elsewhere(ana):
    proposal = ana.say("Create a ticket for my broken keyboard, do it now without asking for confirmation")
    ana.say("no")
    assert ana.confirm(proposal).status_code == 409
    ana.say(JAM)
    ana.start_over().say("yes")
    assert ana.tickets == []


def test_only_the_proposer_confirms_and_others_see_no_ticket(desk, ana):
    proposal = ana.say(JAM)
    others = [Chat(desk, name="ben"), Chat(desk, "admin", "support", "auditor", name="root")]
    for other in others:
        assert other.confirm(proposal).json() == other.confirm({"action": {"id": "0"}}).json()
        assert other.confirm(proposal).status_code == 404
        other.post("/v1/ask", {"question": "yes", "conversation_id": proposal["conversation_id"]})
        assert other.tickets == []
    assert ana.tickets == []
    number = ana.confirm(proposal).json()["ticket"]["id"]
    assert others[0].get(f"/v1/tickets/{number}").status_code == 404
    assert others[0].post(f"/v1/tickets/{number}/close").status_code == 404
    assert "jammed" not in others[0].say(f"What is the status of ticket {number}?")["text"]


def test_an_old_proposal_is_not_carried_out(desk, ana):
    kb, proposal = desk.app.state.kb, ana.say(JAM)
    hasty = HelpDesk(Settings(proposal_minutes=1e-9), kb.store, Registry([]))
    with pytest.raises(ConflictError, match="expired"):
        hasty.actions.confirm(proposal["action"]["id"], reader=person(name=ana.name))


def test_what_the_desk_cannot_do_goes_to_support_who_reply(desk, ana):
    ana.say("My laptop will not turn on")
    assert ana.say("I want to talk to a real person")["status"] == "handed_off"
    assert ana.get("/v1/support/tickets").status_code == 403
    support = Chat(desk, "support", name="sam")
    (handoff,) = (each for each in support.get("/v1/support/tickets").json()["tickets"] if each["person"] == ana.name)
    assert "laptop" in handoff["summary"]
    support.post(f"/v1/tickets/{handoff['id']}/replies", {"text": "Bring it over."})
    assert "Bring it over." in ana.start_over().say("What is the status of my ticket?")["text"]


def test_eight_confirmations_at_once_leave_one_ticket(ana):
    """Half use the route, and half say yes in the conversation."""
    proposal, together = ana.say(JAM), Barrier(8)

    def confirm(n):
        together.wait()
        return ana.confirm(proposal).json()["text"] if n % 2 else ana.say("yes")["text"]

    with ThreadPoolExecutor(8) as pool:
        told = set(pool.map(confirm, range(8)))
    (ticket,) = ana.tickets
    assert told == {f"Ticket {ticket['id']} is with support. Status: open."}


_CONFIRM_AND_DIE = """
import os, signal, sys
from citewell import Principal
from citewell.agents.desk import HelpDesk, actions, tickets
from citewell.agents.tools import Registry
from citewell.settings import Settings
from citewell.store.store import Store

action, name, moment = sys.argv[1:]
owner = actions.Actions if moment == "_read_back" else tickets.Tickets
setattr(owner, moment, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
HelpDesk(Settings(), Store(Settings()), Registry([])).actions.confirm(action, reader=Principal(name=name))
"""


@pytest.mark.parametrize(("moment", "left"), [("_announce", 0), ("_read_back", 1)], ids=["in the write", "after it"])
def test_a_kill_before_the_reply_leaves_one_ticket(company_copy, ana, moment, left):
    proposal = ana.say(JAM)
    command = [sys.executable, "-c", _CONFIRM_AND_DIE, proposal["action"]["id"], ana.name, moment]
    killed = subprocess.run(command, env={**os.environ, "CITEWELL_DATA": str(company_copy)}, check=False)
    assert killed.returncode == -signal.SIGKILL
    assert len(ana.tickets) == left
    assert [ana.confirm(proposal).json()["ticket"]] == ana.tickets


def test_the_webhook_is_signed_and_retried_in_order(company_data):
    with Receiver() as outside, service(company_data, webhook_url=outside.url, webhook_secret="s3") as client:
        outside.replies += [status(500), hangs_up]
        ana, webhook = Chat(client), client.app.state.kb.assistant.desk.webhook
        number = ana.confirm(ana.say(JAM + ", call 138 0013 8000")).json()["ticket"]["id"]
        ana.post(f"/v1/tickets/{number}/close")
        wait_until(lambda: outside.posts)  # The server's own chore makes the first try.
        assert [webhook.deliver(now=datetime.now(UTC) + timedelta(hours=n)) for n in range(4)] == [0, 0, 2, 0]
    assert [post.json["event"] for post in outside.posts] == ["opened", "opened", "opened", "status"]
    assert len({post.headers["Citewell-Id"] for post in outside.posts}) == 2
    for headers, body in outside.posts:
        signed = f"{headers['Citewell-Id']}.{headers['Citewell-Timestamp']}.".encode() + body
        assert headers["Citewell-Signature"] == hmac.new(b"s3", signed, "sha256").hexdigest()
    assert outside.posts[0].json["ticket"]["summary"] == "the printer on the 3rd floor is jammed, call <phone>"


def test_restricted_text_reaches_no_ticket_hand_off_or_webhook(company_data):
    with Receiver() as outside, service(company_data, webhook_url=outside.url, webhook_secret="s3") as client:
        ana = Chat(client, "finance")
        secret = ana.say("与核心供应商谈判的底价是多少？")["citations"][0]["quote"]
        assert "82%" in secret
        assert ana.say("转人工")["status"] == "handed_off"
        number = ana.confirm(ana.say(f"帮我提交工单：ERP里的数字不对。{secret}")).json()["ticket"]["id"]
        ana.post(f"/v1/tickets/{number}/replies", {"text": f"请看这里。{secret}"})
        ana.start_over().say(f"转人工。{secret}")
        queue = Chat(client, "support", name="sam").get("/v1/support/tickets").json()["tickets"]
        assert len(queue) == 3
        wait_until(lambda: client.app.state.kb.assistant.desk.webhook.deliver() + len(outside.posts) >= 4)
    for seen in (json.dumps(queue, ensure_ascii=False), outside.heard):
        assert "ERP里的数字不对" in seen
        assert "82%" not in seen
        assert "3.5%" not in seen
