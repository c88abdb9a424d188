"""Ingest a folder and ask it a question, with no server.

CITEWELL_DATA=.demo python examples/local_knowledge_base.py corpora
"""

import sys

from citewell import KnowledgeBase, Principal
from citewell.integrations import Local

with KnowledgeBase() as kb:
    kb.ingest(sys.argv[1])
    client = Local(kb, reader=Principal(name="ana", roles=frozenset({"finance"})))
    answer = client.ask("How many days a week may I work remotely?")

print(answer.text)
for citation in answer.citations:
    print(f"[{citation.n}] {citation.document} {citation.section}")
