"""Seeing why and getting better: traces, replays, cases, the review queue and the report."""
