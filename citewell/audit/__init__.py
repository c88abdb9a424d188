"""Reading the trail, rechecking it, and erasing from it. `citewell.store.trail` writes it."""
