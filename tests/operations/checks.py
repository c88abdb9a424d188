"""Checks that several of these tests end with."""

from citewell import Principal
from citewell.audit.verify import verify


def audit_problems(kb):
    return verify(kb.store, reader=Principal.operator(["auditor"])).problems
