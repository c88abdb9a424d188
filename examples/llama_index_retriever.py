"""Retrieve with LlamaIndex. Set CITEWELL_URL and CITEWELL_TOKEN."""

import os

from citewell.integrations import Remote
from citewell.integrations.llama_index import CitewellRetriever

with Remote(os.environ["CITEWELL_URL"], os.environ["CITEWELL_TOKEN"]) as citewell:
    for found in CitewellRetriever(citewell, limit=3).retrieve("How many days a week may I work remotely?"):
        print(f"{found.score:.2f} {found.metadata['document']}: {found.text}")
