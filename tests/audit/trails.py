"""A small folder, and ways to fill and read its trail."""

from citewell import Principal
from citewell.audit.events import Events, Filters
from citewell.audit.verify import verify
from tests.support import person

OPERATOR = Principal.operator()
HOTEL, MEALS, BONUS = "住宿费每晚最多报销多少？", "餐费每天最多报销多少？", "How large is the retention bonus?"

EXPENSES = """# 报销办法

第一条 住宿费每晚最多报销300元。

第二条 餐费每天最多报销80元。

第三条 本办法自2024年1月1日起施行。
"""
NEXT_EXPENSES = """# 报销办法

第一条 市内交通费凭票据实报实销。

第二条 住宿费每晚最多报销500元。

第三条 餐费每天最多报销80元。

第四条 本办法自2025年1月1日起施行。
"""
PAY = """# Zanzibar pay plan

## Retention

The retention bonus is 48,613 marigolds for each director.

## Quokka shares

Share options vest over seventeen lunar quarters of service.
"""
RULES = 'access:\n  - path: "pay.md"\n    roles: [hr]\n'


def ask(kb, question, name, *roles):
    answer = kb.ask(question, reader=person(*roles, name=name))
    assert answer.citations, answer.text
    return answer


def auditor(*roles):
    return person("auditor", *roles, name="audrey")


def checked(kb, head=None):
    return verify(kb.store, reader=auditor("hr"), head=head)


def events(kb, *roles, **filters):
    return list(Events(kb.store, auditor(*roles)).export(Filters(**filters)))
