"""SQL, the record of everything. The index is derived from it."""
