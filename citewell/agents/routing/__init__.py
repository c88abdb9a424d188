"""Decides what a message asks for, and who answers it."""
