"""Chinese and English text handling that every layer shares."""
