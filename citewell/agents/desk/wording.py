"""What the help desk says, in the language of the person who asked."""

from typing import NamedTuple

from citewell.agents.desk.records import Details, Ticket

_SHORT = 80
_IN_CHINESE = {
    **{"hardware": "硬件", "printer": "打印机", "network": "网络", "software": "软件", "account": "账号"},
    **{"facilities": "办公设施", "equipment": "生产设备", "other": "其他"},
    **{"low": "低", "normal": "普通", "high": "紧急", "me": "本人", "team": "团队", "everyone": "所有人"},
    **{"open": "待处理", "in_progress": "处理中", "resolved": "已解决", "closed": "已关闭"},
}


class Phrase(NamedTuple):
    english: str
    chinese: str

    def __call__(self, chinese: bool, **values: object) -> str:
        return (self.chinese if chinese else self.english).format(**values)


OFFER = Phrase(
    'Shall I open a ticket for this? Say "yes" and I will draft one.', "需要为此提交工单吗？回复“是”，我来起草。"
)
MAY_HELP = Phrase("This may help meanwhile:", "以下内容或许有帮助：")
ASK = {
    "summary": Phrase("What is the problem, and with which device?", "请问遇到了什么问题？是哪台设备？"),
    "device": Phrase("Which device or system is it?", "请问是哪台设备或哪个系统？"),
    "place": Phrase("Where is it (building, floor or room)?", "请问在什么位置（楼栋、楼层或房间）？"),
}
CONFIRM = Phrase(
    '{summary}\n\nNothing is done until you confirm. Reply "yes" to go ahead, or "no" to drop it.',
    "{summary}\n\n确认之前不会执行。回复“确认”继续，回复“取消”放弃。",
)
PROPOSE = {
    "open_ticket": Phrase("Open a ticket: {what}", "提交工单：{what}"),
    "chase_ticket": Phrase("Chase ticket {what}", "催办工单 {what}"),
    "close_ticket": Phrase("Close ticket {what}", "关闭工单 {what}"),
}
PROPOSE_TOOL = Phrase("Run {what}", "执行 {what}")
DONE = {
    "open_ticket": Phrase("Ticket {id} is with support. Status: {status}.", "工单 {id} 已提交，状态：{status}。"),
    "chase_ticket": Phrase("Support has been reminded of {id}. Status: {status}.", "已催办工单 {id}，状态：{status}。"),
    "close_ticket": Phrase("The status of ticket {id} is now: {status}.", "工单 {id} 当前状态：{status}。"),
}
RUNNING = Phrase(
    "It is under way. Confirm again in a moment to see the result.", "正在执行，请稍后再次确认以查看结果。"
)
UNSURE = Phrase(
    "I cannot tell whether it went through, so I will not try again. Support will check it, as {id}.",
    "无法确定是否已执行成功，因此不会重试。已转交支持人员核实，编号 {id}。",
)
DROPPED = Phrase("Dropped. Nothing was changed.", "已取消，没有做任何更改。")
NOTHING_WAITS = Phrase("Nothing is waiting for your confirmation.", "目前没有等待您确认的操作。")
HANDED_OFF = Phrase(
    "I have passed this to a person in support, as {id}: {summary}", "已转交支持人员处理，编号 {id}：{summary}"
)
NO_TICKETS = Phrase("You have no open tickets.", "您没有未关闭的工单。")
NO_SUCH_TICKET = Phrase("You have no ticket with that number.", "没有找到您的这个工单。")
WHICH_TICKET = Phrase("Which ticket do you mean?\n{tickets}", "请问是哪一个工单？\n{tickets}")
_TICKET = Phrase("{id} ({status}): {summary}", "{id}（{status}）：{summary}")
_LAST_REPLY = Phrase("\n  Latest reply, from {author}: {text}", "\n  最新回复（{author}）：{text}")
_FIELDS = {
    "category": Phrase("Category: {value}", "类别：{value}"),
    "device": Phrase("Device: {value}", "设备：{value}"),
    "place": Phrase("Place: {value}", "位置：{value}"),
    "urgency": Phrase("Urgency: {value}", "紧急程度：{value}"),
    "affected": Phrase("Affects: {value}", "影响范围：{value}"),
}


def named(value: str, chinese: bool) -> str:
    return _IN_CHINESE.get(value, value) if chinese else value.replace("_", " ")


def in_full(details: Details, chinese: bool) -> str:
    """All that the ticket will hold, so that the person knows what they confirm."""
    given = details.model_dump(exclude_none=True)
    given |= {field: named(given[field], chinese) for field in ("category", "urgency", "affected")}
    lines = (phrase(chinese, value=given[field]) for field, phrase in _FIELDS.items() if field in given)
    return "\n".join([details.summary, *lines])


def in_brief(ticket: Ticket, chinese: bool) -> str:
    summary = " ".join(ticket.summary.split())
    summary = summary if len(summary) <= _SHORT else summary[:_SHORT] + "…"
    line = _TICKET(chinese, id=ticket.id, status=named(ticket.status, chinese), summary=summary)
    replies = [note for note in ticket.notes if note.kind == "reply"]
    return line + (_LAST_REPLY(chinese, author=replies[-1].author, text=replies[-1].text) if replies else "")
