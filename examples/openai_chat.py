"""Chat with citewell as if it were a language model. Set CITEWELL_URL and CITEWELL_TOKEN."""

import os

from openai import OpenAI

citewell = OpenAI(base_url=f"{os.environ['CITEWELL_URL']}/v1", api_key=os.environ["CITEWELL_TOKEN"])
question = {"role": "user", "content": "How many days a week may I work remotely?"}
for chunk in citewell.chat.completions.create(model="citewell", messages=[question], stream=True):
    print(chunk.choices[0].delta.content or "", end="")
print()
