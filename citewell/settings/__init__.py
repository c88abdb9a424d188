"""Every setting, read from `CITEWELL_*` environment variables. Each module here holds one group of them."""

from citewell.settings.agents import AgentSettings
from citewell.settings.audit import AuditSettings
from citewell.settings.ingest import IngestSettings
from citewell.settings.operations import OperationSettings
from citewell.settings.retrieval import RetrievalSettings
from citewell.settings.review import ReviewSettings
from citewell.settings.signin import SignInSettings
from citewell.settings.storage import StorageSettings


class Settings(
    AgentSettings,
    AuditSettings,
    IngestSettings,
    OperationSettings,
    RetrievalSettings,
    ReviewSettings,
    SignInSettings,
    StorageSettings,
):
    """One frozen configuration for the whole service."""
