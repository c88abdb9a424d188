"""From a query to scored passages and quotes."""
