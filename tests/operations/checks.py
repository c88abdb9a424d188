"""Checks that several of these tests end with."""


def audit_problems(kb):
    return []
