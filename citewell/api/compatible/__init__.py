"""Other products' wire formats: OpenAI's chat and Dify's external knowledge."""
