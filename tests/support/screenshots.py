"""Pictures of every card: `python -m tests.support.screenshots FOLDER`.

It needs the `screenshots` extra and Chromium.
"""

import asyncio
import functools
import os
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.async_api import BrowserType

from bot.games.beliefs import beliefs
from bot.games.letters import spelled
from bot.games.people import at_terminal
from tests.support.hall import fill, open_hall, play_out, seen

TABLE = (
    b"name,House,Year,Is your character a prefect?\nAda,Red,1990,yes\nBo,Blue,1991,no\nCy,Red,1995,no\nDi,Blue,1999,\n"
)


async def tour(hall, shot):
    theme, ana, ben, cy, mod = await hall.lobby.library.theme("characters"), hall.ana, hall.ben, hall.cy, hall.mod
    nobody = at_terminal("")
    truth = {
        name: {
            question
            for question, chance in beliefs(theme, theme.names.best_match(name, nobody).id, nobody)
            if chance > 0.6
        }
        for name in ("Monkey D. Luffy", "Shrek")
    }
    truth["Bramble"] = {question for question in truth["Shrek"] if len(question) % 3}

    await shot("help", await hall.start(ana, "help"), ana)
    card = await hall.start(ana)
    await shot("opening", card, ana)
    await shot("busy", await hall.start(ben), ben)
    await shot("bet", (await fill(ben, card, "I know it!", "luffy")).response, ben)
    await play_out(ana, card, "Monkey D. Luffy", lambda shown: shown.number == 8, truth)
    await ana.click(card, label="Probably not" if seen(card).honest("Monkey D. Luffy", truth) == "Yes" else "Probably")
    await play_out(
        ana, card, "Monkey D. Luffy", lambda shown: not shown.is_question or "straw hat" in shown.heading, truth
    )
    await shot("question", card, ana)
    await play_out(ana, card, "Monkey D. Luffy", lambda shown: not shown.is_question, truth)
    await shot("guess", card, ana)
    await shot("win", await play_out(ana, card, "Monkey D. Luffy", truth=truth), ana)
    await shot("report", (await ana.click(card, label="Game report")).response, ana)
    await shot("character", await hall.start(ana, "character", name="shrek"), ana)

    lost = await play_out(ana, await hall.start(ana), "Bramble", truth=truth)
    await shot("defeat", lost, ana)
    await shot("who", card := (await ana.click(lost, label="Who was it?")).response, ana)
    await fill(ana, card, "Search by name", "Bramble")
    await shot("matches", card, ana)
    await ana.click(card, label="Add as someone new")
    await shot("interview", card, ana)
    await play_out(ana, card, "Bramble", truth=truth)
    await fill(ana, card, "Edit details", "Bramble", "Our server's swamp troll", "Bram")
    await shot("summary", card, ana)
    await ana.click(card, label="Confirm")
    await shot("learned", card, ana)
    for command in ("review", "settings", "moderate log", "forgetme"):
        await shot(command, await hall.start(mod, command), mod)
    await shot("undo", await hall.start(mod, "moderate undo", member=ana), mod)
    await shot("import", await hall.start(mod, "pack import", file=("school.csv", TABLE)), mod)

    card = await hall.start(ana, "party")
    for member in (ben, cy):
        await member.click(card, label="Join")
    await fill(ana, card, "Set the secret", "Shrek")
    await shot("gathering", card, ana)
    await ana.click(card, label="Start")
    while seen(card).is_prompt:
        right = seen(card).honest("Shrek", truth)
        await cy.click(card, label="No")
        await ben.click(card, label=right)
        if seen(card).is_question and seen(card).number == 4:
            await hall.wait(2)
            await shot("party", card, ana)
        await ana.click(card, label=right)
    await shot("party-end", card, ana)

    for command in ("reverse", "daily"):
        card = await hall.start(ana, command)
        for _ in range(4):
            await ana.click(card, custom_id=seen(card).buttons["Ask"])
        await fill(ana, card, "Guess", "Waluigi")
        await shot(command, card, ana)
        secret = (await hall.lobby.get(int(seen(card).buttons["Guess"].split(":")[1]), None)).state.secret
        await fill(ana, card, "Guess", theme.character(secret).name)
        await shot(f"{command}-end", card, ana)
    await shot("share", (await ana.click(card, label="Share")).response, ana)

    card = await hall.start(ana, "letters")
    secret = (await hall.lobby.get(int(seen(card).buttons["Stop"].split(":")[1]), None)).state.secret
    for place, letter in enumerate(spelled(theme.character(secret).name).upper().replace(" ", "␣")):
        if place == 4:
            for wrong in sorted(set("ETA") - {letter}):
                await ben.click(card, label=wrong)
            await shot("letters", card, ana)
        await ben.click(card, label=letter)
    await shot("letters-end", card, ana)
    for command in ("leaderboard", "stats"):
        await shot(command, await hall.start(ana, command), ana)


async def main(folder):
    async def shot(name, card, viewer):
        async with hall.env.preview(hall.channel, viewers=[viewer], width=720) as preview:
            await preview.screenshot(folder / f"{name.replace(' ', '-')}.png", target=card)

    async with open_hall() as hall:
        hall.env.backend.bot_user.name = hall.env.backend.bot_user.global_name = "Hunch"
        await tour(hall, shot)


if __name__ == "__main__":
    BrowserType.launch = functools.partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    (destination := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"HUNCH_DATABASE": f"{scratch}/hunch.db", "HUNCH_PICTURES": "false"}
        asyncio.run(main(destination))
