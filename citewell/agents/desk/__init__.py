"""The help desk: it drafts tickets, proposes writes, and carries one out only when its proposer confirms it."""

from citewell.agents.desk.help_desk import HelpDesk
from citewell.agents.desk.wording import Reply

__all__ = ["HelpDesk", "Reply"]
