"""A module for each feature: its slash commands, and the handlers of its buttons."""
