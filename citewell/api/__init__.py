"""The faces: command line and HTTP. Each is thin, on the one facade."""
