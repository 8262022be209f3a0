"""SQLite. The only SQL outside `migrations/` is here."""
