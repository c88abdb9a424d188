"""Seeing why: traces, replays, and the cases of an operator."""
