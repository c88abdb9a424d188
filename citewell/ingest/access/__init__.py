"""From `citewell.yaml` to each passage's audience, failing closed."""
