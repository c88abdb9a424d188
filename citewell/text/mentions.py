"""Tells a date whose rules a question asks about from one that it mentions in passing.

"What was the limit last year?" asks about last year. "Can I use leave left over from last year?" asks about today.
In doubt the answer is today, because an old rule given as current does more harm than the reverse.
"""

import re

from citewell.text.folding import HAN

_REACH = 200
_BREAK = re.compile(r"[;!?。\n]|[,.](?!\d)|, ")
RULE_WORD = (
    r"\b(?:polic(?:y|ies)|rules?|version|edition|handbook|limits?|caps?|rates?|allowances?)\b"
    r"|版|规定|制度|政策|办法|标准|规则|条例|手册|上限|限额"
)
# Verbs and nouns that date something of the asker's, not a rule.
_OWN_EVENT_BEFORE = re.compile(
    r"\b(?:born|joined|hired|started|married|graduated|retired|bought|purchased|made|built|installed|issued|dated|signed"
    r"|disbursed|earned|accrued|unused|left|leftover)\b(?: \w+){0,3} $"
    r"|\b(?:from|since|until|till|into|to|by|through|year|no\. \S+ of) $|(?:[到至于]|自从)$"
)
_OWN_EVENT_AFTER = re.compile(
    r"(?:[以之]?[前后]|[初底末])?(?:[才刚就已新]|已经)?"
    r"(?:入职|出生|毕业|结婚|退休|参加工作|购?买|生产|出厂|签订?|[没未还]|剩|以来|至今|款|的(?:发票|票据|余额|剩余))"
    r"|'s (?:unused|leftover|remaining|receipts?|invoices?)"
)
NAMES_AN_EDITION = re.compile(
    rf"(?:'s)?(?: ?[a-z]+){{0,2}} (?:{RULE_WORD})|的?(?:(?![的没未元块])[{HAN}]){{0,6}}(?:{RULE_WORD})"
)
_AS_OF = re.compile(r"(?:\bas (?:of|at)|\bin (?:force|effect) (?:on|in)|\bback in|截至|截止到?) ?$")
_AT_THAT_TIME = re.compile(r"\b(?:back then|at (?:the|that) time)\b|\b(?:was|were)\b.* then\b|当时|那时")
_COMPARES = re.compile(r"\b(?:chang(?:ed|es)|differ\w*|compared?|than|versus|vs)\b|变化|区别|不同|不一样|相比|对比")
_ABOUT_TODAY = re.compile(
    r"\b(?:now|still|today|this year)\b|(?<!what )\b(?:can|may|do|should|must|will|am) (?:i|we)\b"
    r"|现在|今年|目前|如今|还(?:能|可以|有效|算)"
)
_ASKS = re.compile(
    r"\b(?:what|how|which|who|when|why|where)\b|^\W*(?:was|were|did|could|is|are|do|does|can|will|would)\b"
    r"|吗|呢|多少|多久|几|什么|怎|哪|如何|是否|能否|能不能"
)
_RECALLS_A_RULE = re.compile(rf"\b(?:could|allowed|used to|entitled)\b|可以|允许|能报|{RULE_WORD}")
_ONLY_THE_DATE = re.compile(r"\W*(?:(?:and|in|on|for|during|before|from|请问|那|在|从|以?前|之前|起|的?时候?)\W*)*")


def asks_about(before: str, after: str, *, past: bool) -> bool:
    """`before` and `after` are the folded question on either side of the date."""
    before, after = before[-_REACH:], after[:_REACH]
    lead, *earlier = reversed(_BREAK.split(before))
    tail, *later = _BREAK.split(after)
    clause, others = f"{lead} {tail}", " ".join([*earlier, *later])
    if _AS_OF.search(lead) or _AT_THAT_TIME.search(after) or _COMPARES.search(clause):
        return True
    if _OWN_EVENT_AFTER.match(tail):
        return False
    if NAMES_AN_EDITION.match(tail):
        return True
    if _OWN_EVENT_BEFORE.search(lead) and (past or not lead.endswith("from ")):
        return False
    if past and _ABOUT_TODAY.search(clause):
        return False
    is_whole_question = not others.strip()
    return is_whole_question or bool(
        _ASKS.search(clause) or _RECALLS_A_RULE.search(clause) or _ONLY_THE_DATE.fullmatch(clause)
    )
