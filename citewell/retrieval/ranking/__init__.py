"""Orders recalled passages and says how sure it is. `bench/fit.py` fits the weights."""
