"""Turns a token, a JWT or a browser's session into the principal that it stands for."""
