"""From a question to a cited answer.

`assistant` gathers what is known of the asker, `triage` turns the message into requests, and `team` hands each to one
of the `specialists`, by way of `workflow` if there are several. The reply comes back the same way, and `assistant`
records it.
"""
