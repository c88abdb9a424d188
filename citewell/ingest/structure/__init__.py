"""From a reader's blocks to passages: lines, labels, the outline, and one splitter per kind of document."""
