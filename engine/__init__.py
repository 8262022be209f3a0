"""The game's mathematics: no I/O, no asyncio, no clock."""
