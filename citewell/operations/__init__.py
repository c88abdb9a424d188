"""Running the service for a company: load, monitoring, backups and safe changes."""
