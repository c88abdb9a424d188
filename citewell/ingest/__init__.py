"""From files to stored passages: file -> blocks -> outline -> passages, and the folder sync."""
