"""Runs the company's provider for the callback address given, prints its issuer, and ends with standard input."""

import sys
from pathlib import Path

from tests.api import oidc

if __name__ == "__main__":
    folder, oidc.CALLBACK = sys.argv[1:]
    with oidc.running_provider(Path(folder)) as provider:
        provider.enrol("lina", "People Team", name="李娜")
        print(provider.issuer, flush=True)
        sys.stdin.read()
