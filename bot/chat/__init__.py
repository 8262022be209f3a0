"""Everything that imports discord: commands, cards and buttons."""
