"""Settings for running the server under load and watching it."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, HttpUrl

from citewell.settings.base import SettingsGroup

LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]


class OperationSettings(SettingsGroup):
    log_level: LogLevel = Field("INFO", description="The least severe level that the server logs.")
    otlp_endpoint: HttpUrl | None = Field(
        None, description="An OpenTelemetry collector, as `http://host:4318/v1/traces`. Absent: no traces are sent."
    )
    requests_per_minute: int = Field(3_000, ge=1, description="What one person may send, to all servers together.")
    concurrency: int | None = Field(
        None, ge=1, description="Requests worked on at once. Absent: two for each core, plus 32 with a language model."
    )
    queue_size: int = Field(500, ge=0, description="Requests that may wait for their turn; the next gets 503.")
    queue_per_person: int = Field(100, ge=0, description="How many of those may be one person's; the next gets 429.")
    queue_seconds: float = Field(60, gt=0, description="How long a request may wait before it gets 503.")
    body_megabytes: int = Field(4, ge=1, description="The largest request, other than an upload of documents.")
    shutdown_seconds: int = Field(30, ge=0, description="How long a stopping server lets its requests finish.")
