"""Packs, tables and Wikidata in; exports out.

Modules that a game loads say `import scipy`, which leaves the slow `scipy.sparse` until it is first used.
"""
