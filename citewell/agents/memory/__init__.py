"""What is remembered between messages: conversations, and the facts that a person gave."""
