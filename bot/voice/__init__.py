"""Everything that Hunch says to players. Light, confident and short.

Texts shown on cards are Discord markdown. Refusals are plain, since the terminal shows them too.
"""
