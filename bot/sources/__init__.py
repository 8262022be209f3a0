"""Packs, tables and Wikidata in; exports out."""
