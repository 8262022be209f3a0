"""A card is a pure function of a game's state."""
