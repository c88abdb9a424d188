"""Tells what a message asks of the desk. A write waits on these words, so they are matched exactly, not by likeness."""

import re
from typing import Literal

from citewell.text.folding import fold, units

Intent = Literal["open_ticket", "status", "chase_ticket", "close_ticket", "human"]
Assent = Literal["yes", "okay", "no"]

_POLITE = r"please|pls|thanks?|thank you|now|then|请|吧|啊|呀|的|了|谢谢|麻烦你?|帮我"
_YES = (
    r"yes|y|yeah|yep|yup|(?:i )?confirm(?:ed)?|go ahead|proceed"
    r"|(?:do|submit|send|create|open|file|confirm)(?: it| that)"
    r"|submit|please do|that s (?:right|correct)|correct|是|确认|确定|同意|提交|没错|对|要|需要|执行"
)
_OKAY = r"ok|okay|sure|fine|alright|(?:sounds|looks) good|好|行|可以|嗯|没问题"
_NO = (
    r"no|n|nope|cancel(?: it| that| (?:the|this|that) (?:ticket|request))?|never ?mind|forget (?:it|that)|stop|no need"
    r"|(?:don t|do not)(?: (?:do|submit|send|create|open|file) (?:it|that|one|(?:a|the) ticket))?|not now|drop it"
    r"|不|否|不是|不用|不要|不需要|先不|取消(?:工单)?|算了|(?:不用|不要|先不|先别|别|不)(?:提交?|建|报修?)(?:工单)?"
)
# What a yes may go on to say, if it is what was proposed: "Yes, please create the ticket".
_IT = r" (?:it|one|them|(?:an?|the|this|that|my) (?:ticket|request))"
_ECHOES = {
    "open_ticket": rf"(?:create|open|submit|file|raise|log|send){_IT}|(?:提交?|创?建|开)[一这]?个?(?:工单)?|报修",
    "chase_ticket": rf"(?:chase|nudge|remind){_IT}|催办?(?:一下)?(?:工单)?",
    "close_ticket": rf"close{_IT}|关[闭掉]?(?:这个)?(?:工单)?",
}
_LONGEST_ASSENT = 12
_LONGEST_FOLLOW_UP = 16

_TICKET = r"(?:\b(?:tickets?|work order|(?:support|repair|service) (?:request|case)s?)\b|工单|报修单?|维修单|\bt-\d+)"
_NEAR = r"[^.?!。,;]{0,40}?"
OPENING = re.compile(
    r"\b(?:open|create|file|raise|log|submit|make|start|put in|lodge|need|want)(?: me| us| up)?"
    r"(?: (?:an?|another|one)(?: [\w-]+){0,3}?| new)? (?:ticket|work order"
    r"|(?:support|repair|service|maintenance|it) (?:request|case))\b"
    r"|\bnew ticket\b|\breport (?:an?|this) (?:problem|fault|issue|incident)\b"
    r"|(?:提交|创建|新建|发起|登记|[提建开下报发])一?[个张条份下]?(?:it|紧急|加急"
    r"|新的?|维修|报修|故障)? ?(?:工单|维修单|单子?(?!位))"
    r"|(?:申请)?报[个一]?下?[修障]单?",
    re.ASCII,
)
_INTENTS: dict[Intent, re.Pattern[str]] = {
    "close_ticket": re.compile(
        rf"\b(?:close|cancel|withdraw|resolve)(?: (?:my|the|this|that|our)(?: \w+){{0,2}})? {_TICKET}"
        rf"|{_TICKET}.{{0,40}}(?:can be closed|\bclose it\b|关闭|关掉|关了|撤销|撤回|取消|结单)"
        rf"|(?:关闭|关掉|撤销|撤回|取消){_NEAR}{_TICKET}",
        re.ASCII,
    ),
    "chase_ticket": re.compile(
        rf"(?:\b(?:chase|nudge|bump|expedite|escalate|follow up|speed up|hurry)\b|催){_NEAR}{_TICKET}"
        rf"|{_TICKET}.{{0,60}}(?:\b(?:chase|hurry|escalate|expedite)\b|催)|催单|催办",
        re.ASCII,
    ),
    "status": re.compile(
        rf"\b(?:status|progress|updates?|news|happen\w*) (?:of|on|with|to|for|about)\b{_NEAR}{_TICKET}"
        rf"|\b(?:my|our)(?: \w+){{0,2}} {_TICKET}|{_TICKET} (?:status|progress)\b|\btickets (?:do|have) i\b"
        rf"|\b(?:have|list|show)\b{_NEAR}\btickets\b|我(?:[刚才之前昨今天上次周]*(?:提交?|建|开|报))?的{_NEAR}{_TICKET}"
        rf"|{_TICKET}{_NEAR}(?:状态|进度|进展|怎么样|到哪|处理[了好完得]|有人|结果)|(?:查|看看|哪些|几个){_NEAR}工单",
        re.ASCII,
    ),
    "open_ticket": OPENING,
    "human": re.compile(
        r"\b(?:talk|speak|chat|transfer|connect|put me through|escalate|hand)\b[^.?!]{0,20}\b(?:to|with) "
        r"(?:an? |the )?(?:real |live |actual )?(?:human|person|agent|someone|somebody|support|operator|technician)\b"
        r"|\b(?:need|want|get me) an? (?:real |live )?(?:human|person)\b(?! resource)"
        r"|^\W*(?:human|live agent)\W*(?:please)?\W*$"
        r"|[转找要接]人工|人工(?:客服|服务|坐席|支持)|^人工[吧呀啊]?[,.!?。]*$|[找转要]个?(?:真人|客服)",
        re.ASCII,
    ),
}
# These name no ticket, so they mean one only after the desk has spoken of it.
_FOLLOW_UPS: dict[Intent, re.Pattern[str]] = {
    "close_ticket": re.compile(
        r"\b(?:close|cancel|withdraw) (?:it|that|this)(?: one| now| please)?\b(?! \w)|\bcan be closed\b"
        r"|(?:关闭|关掉|关了|撤销|撤回)[它吧了]*(?!\w)|结单"
    ),
    "chase_ticket": re.compile(
        r"\b(?:chase|nudge|bump|expedite|escalate|hurry|remind (?:them|support)|speed (?:it|this|things) up)\b"
        r"|催(?:[一催下办促他吧]|$)|快一?点"
    ),
    "status": re.compile(
        r"\b(?:any (?:updates?|news|progress)|(?:the|its) (?:status|progress)|^status)\b(?! (?:of|on|about|light)\b)"
        r"|\b(?:is|has) (?:it|that) (?:been )?(?:fixed|done|resolved)\b|\b(?:any|some)one (?:\w+ )?look"
        r"|^(?:现在|那|请问|有|什么|处理[得的]?)*(?:进度|进展|状态|怎么样|好了[吗没]|有人处理|消息)"
    ),
}
_NUMBER = re.compile(r"(?:\bt-?|\bticket (?:no\.? ?|number |id )?#?|工单号?[ :#]*)(\d{1,9})\b(?![楼层号室])", re.ASCII)
_BARE_NUMBER = re.compile(r"\W*(\d{1,9})号?\W*", re.ASCII)
_REFUSED = re.compile(
    r"(?:\b(?:don['’]?t|do not|no need to|never|without)(?: \w+){0,2} |(?:不要|不用|无需|不必|别|不)(?:帮我|给我)?)$"
)
_TRAVEL = re.compile(r"\b(?:train|plane|air|airline|flight|rail|bus|parking|speeding|class) tickets?\b")
_HOW_TO = re.compile(
    r"\bhow (?:do|can|should|to|long|soon|are|is a)\b|\b(?:where|when) (?:do|can|should)\b"
    r"|\bwho (?:do|can|should|handles)\b"
    r"|\b(?:do|must|should) i (?:need|have|open|file|raise)\b(?! any)|\b(?:process|procedure|policy)\b"
    r"|怎么(?!样|还|回事)|如何(?!了)|怎样(?!了)|流程|多久|在哪|找谁|需不需要|是否需要"
)
_QUESTION = re.compile(
    r"\?|^\W*(?:what|how|which|who|when|why|where|is|are|do|does|can i|may i|should|tell me|explain|compare)\b"
    r"|吗|呢|多少|多久|几[天个次]|什么|怎么|哪|如何|是否|请问"
)


def assent_in(message: str, *, to: str = "") -> Assent | None:
    """Only a message that says nothing else counts: "yes, but on floor 5" confirms nothing. `to` is a proposed tool."""
    words = units(fold(message))
    if len(words) > _LONGEST_ASSENT or "?" in fold(message):
        return None
    said = re.sub(r" (?=[^\x00-\x7f])|(?<=[^\x00-\x7f]) ", "", " ".join(words))
    along = "|".join([_OKAY, "and", *filter(None, [_ECHOES.get(to)])])
    kinds: tuple[tuple[Assent, str, str], ...] = (("no", _NO, _OKAY), ("yes", _YES, along), ("okay", _OKAY, along))
    for assent, own, beside in kinds:
        if re.fullmatch(rf"(?:(?:{beside}|{_POLITE}) ?)*(?:{own}) ?(?:(?:{own}|{beside}|{_POLITE}) ?)*", said):
            return assent
    return None


def intent_of(message: str) -> Intent | None:
    """A request to open a ticket comes first, since the problem that it describes may use any words at all."""
    text = _TRAVEL.sub("", fold(message))
    found = {intent: match for intent, pattern in _INTENTS.items() if (match := pattern.search(text))}
    asked = [intent for intent, match in found.items() if not _REFUSED.search(text[: match.start()][-40:])]
    if "open_ticket" in asked and not all(_overlap(found["open_ticket"], found[other]) for other in asked):
        return "open_ticket"
    return asked[0] if asked else "status" if ticket_named_in(message) else None


def follow_up_in(message: str) -> Intent | None:
    """What a few words ask about a ticket that they do not name: "chase it", "any news?"."""
    text = fold(message)
    if len(units(text)) > _LONGEST_FOLLOW_UP or asks_how(message):
        return None
    found = ((intent, pattern.search(text)) for intent, pattern in _FOLLOW_UPS.items())
    return next((intent for intent, at in found if at and not _REFUSED.search(text[: at.start()])), None)


def declines_a_ticket(message: str) -> bool:
    return OPENING.search(fold(message)) is not None and intent_of(message) is None


def ticket_named_in(message: str, *, bare: bool = False) -> str | None:
    """`bare`: we asked which ticket, so a number alone names one."""
    text = fold(message)
    found = _NUMBER.search(text) or (_BARE_NUMBER.fullmatch(text) if bare else None)
    return f"T-{int(found[1])}" if found else None


def asks_how(message: str) -> bool:
    """Whether it asks how something is done, which the documents may tell, and not for it to be done."""
    return _HOW_TO.search(fold(message)) is not None


def is_question(message: str) -> bool:
    return _QUESTION.search(fold(message)) is not None


def _overlap(first: re.Match[str], second: re.Match[str]) -> bool:
    return first.start() < second.end() and second.start() < first.end()
