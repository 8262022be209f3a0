"""People and fictional characters from Wikidata."""
