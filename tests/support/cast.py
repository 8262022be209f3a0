"""A small cast to play against, and an honest player for it."""

from pathlib import Path

from bot.sources.implications import entail
from bot.sources.pack_format import read_packs

PACKS = Path(__file__).parent / "packs"
_READ = read_packs(PACKS / "characters")
_TEXTS = {question.id: question.text for question in _READ.questions}
_IMPLIES = {question.id: question.implies for question in _READ.questions}


def yeses(*traits):
    return {_TEXTS[trait] for trait, value in entail(dict.fromkeys(traits, 1.0), _IMPLIES)[0].items() if value}


# Name -> the questions that are yes. The last two are people the bot has never heard of.
TRUTH = {row.name: yeses(*row.section.marks, *row.marks) | {row.signature} for row in _READ.rows} | {
    "Zorblax": yeses("villain", "fly", "music", "sport", "old", "game"),
    "Auntie Nell": yeses("real", "human", "female", "old", "sport", "hat", "alive"),
}
