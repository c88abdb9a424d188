"""Replies that need no search."""

from collections.abc import Sequence

from citewell.agents.memory.facts import Fact, facts_in, is_about_memory, kinds_to_forget
from citewell.agents.replies import Reply
from citewell.agents.request import Request
from citewell.agents.routing.intents import Intent

_SMALL_TALK = {
    Intent.GREETING: (
        "Hello! Ask me about a policy, a fault or a manual.",
        "您好！制度、故障和手册方面的问题都可以问我。",
    ),
    Intent.THANKS: ("You're welcome.", "不客气。"),
    Intent.FAREWELL: ("Goodbye.", "再见。"),
    Intent.ABOUT: (
        "I am citewell, a program that answers from the documents you may read and quotes the clause. "
        "I can also compare editions of a policy, and open or follow up a ticket.",
        "我是 citewell，一个根据您可以查阅的文件作答并引用原文的程序。我也可以对比制度的新旧版本，提交或跟进工单。",
    ),
}
_KINDS_IN_CHINESE = {"office": "办公地点", "grade": "职级", "device": "设备"}


def small_talk(request: Request) -> Reply:
    return Reply.saying("chat", "small_talk", _remark(request))


def question_back(request: Request) -> Reply:
    question = request.words(
        "Which policy, device or problem is it about?", "请问是关于哪项制度、哪台设备，还是遇到了什么问题？"
    )
    return Reply.saying("chat", "needs_input", question)


def recalled(request: Request, facts: Sequence[Fact]) -> str:
    return request.words("You told me that ", "据您所述，") + _recited(request, facts)


def _recited(request: Request, facts: Sequence[Fact]) -> str:
    return request.words(
        "; ".join(f"your {fact.kind} is {fact.value}" for fact in facts) + ".",
        "；".join(f"您的{_KINDS_IN_CHINESE[fact.kind]}是{fact.value}" for fact in facts) + "。",
    )


def _remark(request: Request) -> str:
    if stated := facts_in(request.text):
        return request.words("Noted: ", "已记下：") + _recited(request, stated)
    if not is_about_memory(request.text):
        return request.words(*_SMALL_TALK.get(request.intent, ("All right.", "好的。")))
    kinds = kinds_to_forget(request.text)
    if not kinds and request.facts:
        return recalled(request, request.facts)
    if any(fact.kind in kinds for fact in request.facts):
        return request.words("Forgotten.", "已忘记。")
    return request.words("I remember nothing of that kind about you.", "我没有记下您的这类信息。")
