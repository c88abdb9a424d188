"""What an `admin` does with sources over HTTP. The role manages them; it opens no document."""
