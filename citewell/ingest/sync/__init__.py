"""Keeps the store in step with a folder."""
