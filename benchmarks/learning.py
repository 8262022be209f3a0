"""With the full packs: characters taught once, and trolls. Arguments: teaching, trolls."""

import asyncio
import sys
from dataclasses import replace
from random import Random

import numpy as np

from benchmarks.common import install, library_at, scratch
from bot.games import learning, moderation, simulation, teaching
from bot.games.drafts import Draft, Interviewer
from bot.games.people import Member
from bot.games.simulation import Summary
from bot.games.solo import guesser_for
from bot.games.wording import Details
from bot.sources.catalog import DEFAULT_THEME, Catalog, Roster
from bot.sources.packs import bundled_themes, load_packs
from engine.noisy import NoisyPlayer

TAKEN_OUT, DRAWINGS = 200, 5
TROLLS, TROLL_GAMES, TARGETS, LIES, HONEST_GAMES = 10, 200, 50, 3, 3000
HOME, ELSEWHERE = 1, 2


def without(catalog: Catalog, gone: list[int]) -> Catalog:
    """The catalog less these rows. Their signatures keep their columns, but are nobody's, so are never asked."""
    kept, facts = np.setdiff1d(np.arange(len(catalog.roster)), gone), catalog.facts
    by_row = {
        name: getattr(facts, name)[kept]
        for name in ("shares", "judged", "popularity", "sections", "signatures", "firmness")
    }
    return Catalog(Roster.of([catalog.roster[row] for row in kept.tolist()]), catalog.bank, replace(facts, **by_row))


async def taught_once(full: Catalog, seed: int, *, thorough: bool) -> list[simulation.Result]:
    """A thorough teacher gives a description, and writes a question when the summary asks for one."""
    gone = Random(seed).sample(range(len(full.roster)), TAKEN_OUT)
    with scratch() as database:
        async with library_at(database, packs=False) as library:
            await install(library, without(full, gone))
            theme, teacher, taught, written = await library.theme(DEFAULT_THEME), Member(1, 0), [], {}
            for row in gone:
                interviewer, player = Interviewer(theme, teacher), NoisyPlayer(full.facts, row, seed=1)
                details = Details(full.roster.names[row], full.roster.descriptions[row] if thorough else "")
                draft = interviewer.add_new(Draft(theme.key, details=details))
                while draft.question is not None:
                    draft = interviewer.answer(draft, player.answer(theme.knowledge.columns[draft.question]))
                if thorough and draft.rival and (signature := full.facts.signatures.item(row)) >= 0:
                    draft = interviewer.write_question(draft, full.bank.texts[signature])
                    written[theme.knowledge.matrix.columns] = signature
                outcome = await teaching.save(library, theme, teacher, draft.who, draft.all_answers, draft.own_question)
                taught.append(outcome.character)
                await library.sync(theme)

            def game(secret: int, row: int) -> simulation.Result:
                player, guesser = (
                    NoisyPlayer(full.facts, row, seed=2),
                    guesser_for(library, theme, 0, None, curious=False),
                )
                return simulation.play(guesser, secret, lambda column: player.answer(written.get(column, column)), row)[
                    1
                ]

            return list(map(game, taught, gone))


async def teach() -> None:
    full = load_packs(bundled_themes()[DEFAULT_THEME])
    for thorough, label in ((True, "thoroughly"), (False, "by name and answers alone")):
        games = [game for seed in range(DRAWINGS) for game in await taught_once(full, seed, thorough=thorough)]
        print(f"Taught once {label}, then played by another: {Summary(games)}", flush=True)


async def trolls() -> None:
    with scratch() as database:
        async with library_at(database) as library:
            theme, catalog = await library.theme(DEFAULT_THEME), await library.catalog(DEFAULT_THEME)
            targets, ids = theme.names.by_fame[:TARGETS].tolist(), catalog.roster.ids

            def honest() -> Summary:
                strategy = simulation.bayes(guesser_for(library, theme, ELSEWHERE, None, curious=False), catalog)
                return simulation.run(strategy, catalog, targets * (HONEST_GAMES // TARGETS), 1)

            before, guesser = honest(), guesser_for(library, theme, HOME, None)
            for row in targets:
                # Plausible lies: a few of the questions that games about this character really reach.
                truth = NoisyPlayer(catalog.facts, row, seed=3).answer
                reached = simulation.play(guesser, ids.item(row), truth, row)[0].answers
                lies = {theme.knowledge.columns[step.question] for step in Random(row).sample(reached[1:], LIES)}
                for game in range(TROLLS * TROLL_GAMES // TARGETS):
                    inquiry, _ = simulation.play(guesser, ids.item(row), lambda c: abs((c in lies) - truth(c)), game)  # noqa: B023
                    await learning.credit(
                        library, theme, Member(100 + game % TROLLS, HOME), ids.item(row), inquiry.answers
                    )
                    await library.sync(theme)
            during = honest()
            for troll in range(TROLLS):
                await moderation.undo(library, Member(1, HOME, moderator=True), 100 + troll)
            print(f"Honest games about the targets: {before}\n  after the trolls: {during}")
            print(f"  after undoing them, game for game the same as before: {honest() == before}")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("teaching", "trolls"):
        asyncio.run({"teaching": teach, "trolls": trolls}[part]())
