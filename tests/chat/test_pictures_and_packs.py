import io
from zipfile import ZipFile

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.support.hall import open_hall, play_out, seen

TABLE = b"Our club\n\nname;Is it tall?;Is it loud?\nAda;yes;no\nBo;no;no\nCy;no;YES\n"


@pytest.mark.parametrize(
    ("pictures", "status", "shown"), [("true", 200, True), ("true", 429, False), ("false", 200, False)]
)
async def test_a_wikipedia_picture_is_fetched_once_unless_pictures_are_off(
    small_cast, monkeypatch, pictures, status, shown
):
    titles = []

    async def api(request):
        assert request.headers["User-Agent"].startswith("Hunch/")
        titles.append(request.query["titles"])
        return web.json_response(
            {"query": {"pages": [{"thumbnail": {"source": "https://example.org/p.png"}}]}}, status=status
        )

    (app := web.Application()).router.add_get("/", api)
    async with TestServer(app) as wikipedia:
        monkeypatch.setenv("HUNCH_PICTURES", pictures)
        monkeypatch.setenv("HUNCH_WIKIPEDIA_API_URL", str(wikipedia.make_url("/")))
        async with open_hall() as hall:
            card = await hall.play(hall.ana, "Cleopatra")
    assert seen(card).heading == "Cleopatra"
    assert ("example.org/p.png" in repr(card.components)) == shown
    assert titles.count("Cleopatra") == 1 if shown else len(titles) == (pictures == "true")


async def test_a_moderator_imports_plays_exports_and_removes_a_theme(hall):
    assert "moderators" in (await hall.say(hall.ana, "pack import", file=("club.csv", TABLE))).text
    preview = await hall.start(hall.mod, "pack import", file=("club.csv", TABLE))
    assert "Is it loud?" in seen(preview).text
    assert "no such theme" in (await hall.say(hall.ana, "play", theme="club")).text
    await hall.mod.click(preview, label="Import")
    assert "3 rows" in seen(preview).text
    card = await play_out(hall.ana, await hall.start(hall.ana, theme="club"), "Cy", truth={"Cy": {"Is it loud?"}})
    assert seen(card).heading == "Cy"
    assert b"Ada" in await (await hall.start(hall.mod, "pack export", theme="club")).attachments[0].read()
    running = await hall.start(hall.ana, theme="club")
    await hall.say(hall.mod, "pack remove", theme="club")
    await hall.ana.click(running, label="Yes")
    assert "stumped" in seen(running).text
    assert "none" in (await hall.say(hall.mod, "pack list")).text


async def test_a_table_too_large_to_attach_comes_zipped(hall, monkeypatch):
    monkeypatch.setattr("discord.Interaction.filesize_limit", property(lambda _: 2000, lambda *_: None))
    card = await hall.start(hall.mod, "pack export", theme="characters")
    (file,) = card.attachments
    assert (file.filename, "Unzip it" in seen(card).text) == ("theme.zip", True)
    assert b"Cleopatra" in ZipFile(io.BytesIO(await file.read())).read("theme.csv")


async def test_a_bad_table_is_refused_with_the_cause(hall):
    assert "name" in (await hall.say(hall.mod, "pack import", file=("club.csv", b"a,b\n1,2\n"))).text
