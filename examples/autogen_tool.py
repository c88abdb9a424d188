"""Give an AutoGen agent the company's documents.

Set CITEWELL_URL and CITEWELL_TOKEN, and OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL for the agent's own model.
"""

import asyncio
import os

from autogen_agentchat.agents import AssistantAgent
from autogen_core.models import ModelInfo
from autogen_ext.models.openai import OpenAIChatCompletionClient

from citewell.integrations import Remote, search_tool

CALLS_TOOLS = ModelInfo(
    function_calling=True, vision=False, json_output=False, structured_output=False, family="unknown"
)


async def main() -> None:
    model = OpenAIChatCompletionClient(model=os.environ["OPENAI_MODEL"], model_info=CALLS_TOOLS)
    with Remote(os.environ["CITEWELL_URL"], os.environ["CITEWELL_TOKEN"]) as citewell:
        agent = AssistantAgent("colleague", model, tools=[search_tool(citewell)], reflect_on_tool_use=True)
        result = await agent.run(task="How many days a week may I work remotely?")
    await model.close()
    print(result.messages[-1].to_text())


asyncio.run(main())
