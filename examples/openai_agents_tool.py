"""Give an agent of the OpenAI Agents SDK the company's documents.

Set CITEWELL_URL and CITEWELL_TOKEN, and OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL for the agent's own model.
"""

import asyncio
import os

from agents import Agent, OpenAIChatCompletionsModel, Runner, function_tool, set_tracing_disabled
from openai import AsyncOpenAI

from citewell.integrations import Remote, async_search_tool

set_tracing_disabled(True)  # Or the SDK uploads each tool result, and so your documents' text, to OpenAI.


async def main() -> None:
    with Remote(os.environ["CITEWELL_URL"], os.environ["CITEWELL_TOKEN"]) as citewell:
        async with AsyncOpenAI() as openai:
            agent = Agent(
                name="colleague",
                model=OpenAIChatCompletionsModel(os.environ["OPENAI_MODEL"], openai),
                tools=[function_tool(async_search_tool(citewell))],
            )
            result = await Runner.run(agent, "How many days a week may I work remotely?")
    print(result.final_output)


asyncio.run(main())
