"""Each specialist turns one request into a reply."""
