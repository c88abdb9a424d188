"""The optional language model. It proposes and code decides: whatever fails a check is ignored."""
