"""Cited, role-gated answers from a folder of Chinese and English documents."""
