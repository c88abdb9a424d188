"""What a line's own wording says about its role, in Chinese and English."""

import re
from typing import Literal, cast

from citewell.text.folding import HAN, has_chinese, units

Field = Literal["code", "symptom", "cause", "remedy"]

_CLOSERS = "”’」』）)]】\"' "
_STOPS = tuple("。！？；：.!?;:…")
_LONGEST_CAPTION_CHARACTERS = 120
_CAPTION_WORDS, _CHINESE_CAPTION = 12, 24
_NAME_WORDS, _CHINESE_NAME = 9, 12
_OPEN_ENDED_ITEM = re.compile(r"[;,] (?:and|or|and/or)$")
_INNER_STOP = re.compile(r"[。；，;]|：.|[a-z]{3}\. \S")
_STATEMENT = re.compile(r"\b(?:shall|must|may|will|should|means|is|are)\b|应当|應當|不得|必须|必須")
_NAME_WORD = re.compile(r"[A-Z].*|an?|and|a[st]|by|for|from|in|o[fnr]|the|to|with|[&–-]")
_BRACKETED_CAPTION = re.compile(rf"[【〔（(\[][{HAN}、 ]{{2,24}}[】〕）)\]]")
_STOPPED_CAPTION = re.compile(rf"[A-Z][^.:]{{2,60}}(?=[.:] [A-Z(])|[{HAN}]{{2,6}}(?=：.)")

_REFERENCE = re.compile(
    r"[规規]定[的之，,]|之[规規]定|的|所[称稱列述指规規]|[至和及或与與、]?第[\d一二三四五六七八九十百千（(]+[条條款项項章节節）)]"
    r"|[，。；,;)）]|\([a-z\d]+\) [a-z]"
)
_MEASURE = re.compile(
    r"(?:[kMGT]?(?:Hz|B|V|W|Pa|bps)|m?Ah|k?Wh?|VA|[AV][DA]C|mA|mV|Nm|dB|AM|PM|USD|EUR|RMB)\b|[%‰℃°]"
    rf"|[万萬亿億]?元|[万萬亿億倍吨噸]|[毫厘千]?米|公[里斤升分]|小[时時]|分[钟鐘]|[个個](?:月|工作日)|[年月日天周秒次人度](?![{HAN}])"
    r"|[年月日天周秒次][内內以后後前的至]"
)
_EXCEPTION = re.compile(
    r"但|惟|除非|否[则則]|前[款项項述]|上述|以上|本[条條款]|有前|[备備]?[注註]意?[:：\d]|[^。]{0,60}(?:除外|不在此限|不适用|不適用)"
    r"|(?:However|But|Except|Exceptions?|Unless|Provided|Notwithstanding|Save|Otherwise|Notes?|NOTES?|None of)\b"
    r"|(?:This|These|The above|The foregoing)\b[^.]{0,60}\b(?:not apply|exclude)"
)
_WARNING = re.compile(r"(?i:warning|caution|danger|notice|important|note|tip|attention)\b|警告|注意|危[险險]|小心|提示")
_INSTRUCTION = re.compile(
    r"(?i:add|adjust|apply|attach|change|check|choose|clean|click|close|configure|confirm|connect|copy|create|delete"
    r"|disconnect|download|edit|ensure|enter|go|hold|insert|install|lift|load|locate|log|make sure|navigate|open|place"
    r"|plug|press|pull|push|remove|repeat|replace|restart|run|save|select|set|start|stop|switch|tap|tighten|turn|type"
    r"|unplug|update|use|verify|wait) |[请請](?![假示求、])|[将將把]"
    r"|打[开開]|[关關][闭閉]|[点點单單双雙][击擊]|按[下住]|[选選][择擇]"
    r"|[输輸]入|插[入上]|拔[下出掉]|取[下出]|拆[下开開]|[连連]接|[断斷][开開]|登[录錄入]|[进進]入|重[启啟]|等待"
)
_QUESTION_MARKER = re.compile(
    r"(?:Q|Question|QUESTION|问题?|問題?) ?(?:\d{1,4}|[一二三四五六七八九十]{1,3})? ?[:：.．、]|Q\d{1,4} |【[问問]"
)
_ANSWER_MARKER = re.compile(r"(?:A|Answer|ANSWER|答案?|回答|解答) ?\d{0,4} ?[:：]|【答")
_CHINESE_QUESTION = re.compile(r"[吗嗎呢]$|怎[么麼样樣]|如何|什[么麼]|多[少久]|是否|能否|哪")
_CODE = re.compile(r"(?:[A-Z]{1,6}|Err)[-_. ]?\d{1,6}[A-Z]?\b|0x[\dA-Fa-f]+\b", re.ASCII)
_FIELD = re.compile(
    r"[【\[]?(?:(?P<code>(?:故障|错误|錯誤|报警|警報|告警)(?:代?[码碼]|编号|編號)"
    r"|(?:fault|error|alarm) (?:code|number))"
    r"|(?P<symptom>(?:故障|问题|問題)?(?:[现現]象|症[状狀])(?:描述)?|故障(?:描述|名[称稱])"
    r"|symptoms?|problem(?: ?\(abstract\))?)"
    r"|(?P<cause>(?:故障|可能的?)?原因(?:分析|排查)?|(?:possible |probable |likely |root )?(?:cause|reason)s?)"
    r"|(?P<remedy>(?:故障)?(?:[处處]理|解[决決]|排除|[对對]策|措施)(?:方法|[办辦]法|方案|措施|步[骤驟]|[对對]策|建[议議])?"
    r"|remed(?:y|ies)|solutions?|resolution|resolving the problem"
    r"|(?:corrective |recommended )?actions?|fix|what to do))"
    r"(?:[】\]]| ?[:：]|$)",
    re.IGNORECASE,
)
_NAMED_CODE = re.compile(
    r"[【\[]?(?:(?:故障|错误|錯誤|报警|警報|告警)(?:代?[码碼]|编号|編號)|代[码碼]|(?:(?:fault|error|alarm) )?code"
    r"|(?:fault|error|alarm) number)(?: / [^:]{1,40})?[】\]:： ]+(?P<code>(?a:[a-z]{0,6}[-_. ]?\d(?:[-_.]?\w){0,12}))",
    re.IGNORECASE,
)
_KEY = re.compile(rf"(?:[A-Z][\w/*()-]*(?: [\w/*()-]+){{0,3}}: |[{HAN}]{{1,6}}：)")
_CONTENTS_TITLE = re.compile(
    r"(?:目\s*[录錄次]|(?:table of )?contents|list of (?:tables|figures))[:：]?", re.IGNORECASE
)
_DOCUMENT_NAME = re.compile(
    r"(?:法|[规規][定则則程章范範]|[条條]例|[细細准準通守学學][则則]|制度|章程|要[点點]|手[册冊]|[说說]明[书書]|指南|方案|[预預]案"
    r"|合同|[协協][议議]"
    r"|\b(?i:policy|rules|regulations|act|bylaws|plan|manual|handbook|guide|procedures?|licen[cs]e|agreement))"
    r"(?:[(（][^()（）]{1,12}[)）])?$"
)
_TABLE_CAPTION = re.compile(r"(?:Table|TABLE|表) ?[A-Z\d一二三四五六七八九十]")


def is_finished(text: str) -> bool:
    """Whether a sentence or a list item may end here."""
    return text.rstrip(_CLOSERS).endswith(_STOPS) or _OPEN_ENDED_ITEM.search(text[-12:]) is not None


def is_lead_in(text: str) -> bool:
    return text.endswith((":", "：", "—", ":-"))


def introduces_table(text: str) -> bool:
    return is_lead_in(text) or _TABLE_CAPTION.match(text) is not None


def is_caption(text: str) -> bool:
    """Whether the text names a topic, as opposed to saying something about it."""
    if not 0 < len(text) <= _LONGEST_CAPTION_CHARACTERS or text[0].islower():
        return False
    if text.endswith(("?", "？")):
        return True
    if text.endswith((":", "：", ".")):
        return _is_short_name(text[:-1])
    longest = _CHINESE_CAPTION if has_chinese(text) else _CAPTION_WORDS
    spoken = _INNER_STOP.search(text) or _STATEMENT.search(text) or text.endswith((",", "、", "!", "！"))
    return 0 < len(units(text)) <= longest and not spoken


def run_in_caption(text: str) -> str | None:
    """The caption that shares a line with its clause: "【住宿】…", "住宿：…" or "Hotel Limits. Staff may…"."""
    if bracketed := _BRACKETED_CAPTION.match(text):
        return bracketed[0]
    stopped = _STOPPED_CAPTION.match(text)
    return stopped[0] if stopped and _is_short_name(stopped[0]) else None


def _is_short_name(text: str) -> bool:
    if has_chinese(text):
        return len(text) <= _CHINESE_NAME and not re.search("[，。；如下列]|包括", text) and not _STATEMENT.search(text)
    words = text.split()
    return 0 < len(words) <= _NAME_WORDS and all(map(_NAME_WORD.fullmatch, words))


def reads_as_reference(after_label: str) -> bool:
    """Whether what follows a number makes it a cross-reference or a quantity."""
    return _REFERENCE.match(after_label) is not None or _MEASURE.match(after_label.lstrip()) is not None


def is_exception(text: str) -> bool:
    """Whether the text qualifies what came before, or finishes the sentence that a list interrupted."""
    return text[:1].islower() or _EXCEPTION.match(text) is not None


def is_warning(text: str) -> bool:
    return _WARNING.match(text) is not None


def is_instruction(text: str) -> bool:
    return _INSTRUCTION.match(text) is not None


def has_question_marker(text: str) -> bool:
    return _QUESTION_MARKER.match(text) is not None


def has_answer_marker(text: str) -> bool:
    return _ANSWER_MARKER.match(text) is not None


def is_question(text: str) -> bool:
    if len(text) > 2 * _LONGEST_CAPTION_CHARACTERS:
        return False
    return text.endswith(("?", "？")) or (
        len(text) < 40 and not is_finished(text) and bool(_CHINESE_QUESTION.search(text))
    )


def starts_with_code(text: str) -> bool:
    return _CODE.match(text) is not None


def opening_code(text: str) -> str | None:
    found = _CODE.match(text)
    return found[0] if found else None


def named_code(text: str) -> str | None:
    """The E17 of "故障代码：E17"."""
    found = _NAMED_CODE.match(text)
    return found["code"] if found else None


def field_of(text: str) -> Field | None:
    """The part of a fault entry that the text names or starts."""
    found = _FIELD.match(text)
    return cast(Field, found.lastgroup) if found else None


def starts_with_key(text: str) -> bool:
    """As in "Owner: Finance"."""
    return _KEY.match(text) is not None


def is_sign(text: str) -> bool:
    """A warning word on a line of its own."""
    return _WARNING.fullmatch(text.rstrip(":：!！")) is not None


def is_contents_title(text: str) -> bool:
    return _CONTENTS_TITLE.fullmatch(text) is not None


def names_document(text: str) -> bool:
    return _DOCUMENT_NAME.search(text[-40:]) is not None
