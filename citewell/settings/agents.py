"""Settings of the help desk, its tools and the optional language model."""

from typing import Annotated, Self

from pydantic import Field, SecretStr, StringConstraints, model_validator

from citewell.settings.base import SettingsGroup

Address = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^https?://[^\s/]+\S*$")]


class AgentSettings(SettingsGroup):
    llm_base_url: Address | None = Field(
        None, description="An OpenAI-compatible server, such as `http://localhost:8080/v1`. Absent: answers are quotes."
    )
    llm_model: str | None = Field(None, description="The model's name on that server.")
    llm_api_key: SecretStr | None = Field(None, description="That server's key, if it needs one.")
    llm_fallback_model: str | None = Field(None, description="A model on the same server, tried when the first fails.")
    llm_instructions: str = Field(
        "", max_length=4_000, description="Added to the prompt for writing an answer, such as a house style."
    )
    llm_trusted: bool = Field(False, description="Whether the model may be sent restricted passages.")
    llm_timeout: float = Field(15, gt=0, description="Seconds to wait for one reply of the model.")
    llm_answer_seconds: float = Field(30, gt=0, description="Seconds that all the calls for one answer may take.")
    llm_answer_tokens: int = Field(20_000, ge=1, description="Tokens that all the calls for one answer may use.")
    llm_daily_tokens: int | None = Field(None, ge=0, description="Tokens a day (UTC), after which answers are quotes.")
    llm_daily_cost: float | None = Field(None, ge=0, description="The same budget in money; it needs the prices.")
    llm_input_price: float = Field(0, ge=0, description="The price of a million tokens sent.")
    llm_output_price: float = Field(0, ge=0, description="The price of a million tokens received.")

    proposal_minutes: float = Field(60, gt=0, description="How long a proposed write waits for its confirmation.")
    webhook_url: Address | None = Field(None, description="Where tickets, sudden rises and approved reports go.")
    webhook_secret: SecretStr | None = Field(None, description="The key with which those posts are signed.")

    @model_validator(mode="after")
    def _go_together(self) -> Self:
        if self.llm_base_url and not self.llm_model:
            raise ValueError("CITEWELL_LLM_BASE_URL needs CITEWELL_LLM_MODEL")
        if self.llm_daily_cost and not (self.llm_input_price or self.llm_output_price):
            raise ValueError("CITEWELL_LLM_DAILY_COST needs CITEWELL_LLM_INPUT_PRICE or CITEWELL_LLM_OUTPUT_PRICE")
        if self.webhook_url and not self.webhook_secret:
            raise ValueError("CITEWELL_WEBHOOK_URL needs CITEWELL_WEBHOOK_SECRET")
        return self
