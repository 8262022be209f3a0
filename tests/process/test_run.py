"""The real process, over a loopback Discord."""

import asyncio
import json
import resource
import signal
import socket
import sqlite3
import sys
from contextlib import closing, suppress

import aiohttp
import pytest

from tests.support.cast import TRUTH
from tests.support.fake_discord import EPHEMERAL, TOKEN, FakeDiscord, Seat, rate_limited, reply

ANA, BEN = Seat(101, 500), Seat(102, 500)
SMALL = ("-m", "tests.support.small_bot", "run")


@pytest.fixture
async def discord():
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
def log(tmp_path):
    yield (path := tmp_path / "bot.log")
    text = path.read_text() if path.exists() else ""
    assert "Traceback" not in text, text
    assert TOKEN not in text
    assert "token10" not in text


def query(sql):
    with closing(sqlite3.connect("hunch.db")) as db:
        return db.execute(sql).fetchall()


async def play_out(discord, seat, card, secret, truth=TRUTH):
    while card.seen.is_prompt:
        await discord.press(seat, card, card.seen.honest(secret, truth))
    return card.seen


async def eventually(condition):
    async with asyncio.timeout(15):
        while not condition():  # noqa: ASYNC110 - it is another process that is being watched
            await asyncio.sleep(0.02)


async def test_a_game_on_the_bundled_packs_survives_kill_9(discord, log):
    async with discord.running(log):
        card = (await discord.command(ANA, "play")).message
        shown = await asyncio.create_subprocess_exec(
            sys.executable,
            "-m",
            "bot.cli",
            "show",
            "Pikachu",
            env=discord.environment() | {"COLUMNS": "200"},
            stdout=-1,
        )
        lines = [line.strip().partition("%") for line in (await shown.communicate())[0].decode().splitlines()]
        truth = {
            "Pikachu": {question.strip() for percent, _, question in lines if percent.isdigit() and int(percent) > 60}
        }
        for _ in range(3):
            await discord.press(ANA, card, card.seen.honest("Pikachu", truth))
        assert card.seen.number == 4
    async with discord.running(log):
        assert "Knew it" in (await play_out(discord, ANA, card, "Pikachu", truth)).text
        assert card.seen.heading == "Pikachu"
    assert query("PRAGMA integrity_check") == [("ok",)]
    assert len(discord.commands) == 1  # unchanged commands are not sent again
    assert "oauth2/authorize?client_id=900000000000000001" in log.read_text()


async def test_double_replayed_and_forged_clicks_count_at_most_once(discord, log):
    async with discord.running(log, SMALL):
        card = (await discord.command(ANA, "play")).message
        yes, no = card.seen.buttons["Yes"], card.seen.buttons["No"]
        first, *_ = await asyncio.gather(*(discord.click(ANA, card, target) for target in (yes, yes, no)))
        await discord.dispatch("INTERACTION_CREATE", first.payload)
        route, game, turn, _ = card.seen.buttons["Yes"].split(":")
        forgeries = [f"{route}:{game}:{turn}:{grade}" for grade in ("7", "-1", "1:2", "9" * 19)]
        forgeries += [
            "",
            "x",
            f"lesson.confirm:{game}:{turn}",
            f"party.vote:{game}:{turn}:100",
            f"daily.share:{game}",
            "undo:101",
        ]
        attempts = [(ANA, target) for target in forgeries]
        attempts += [(seat, card.seen.buttons["Yes"]) for seat in (BEN, Seat(101, 501), Seat(101, 500, guild=None))]
        for seat, target in attempts:
            assert (await discord.click(seat, card, target)).message.flags & EPHEMERAL
        assert card.seen.number == 2
        assert len(json.loads(query("SELECT state FROM games")[0][0])["inquiry"]["steps"]) == 1


async def test_two_plays_at_once_start_one_game(discord, log):
    async with discord.running(log, SMALL):
        replies = await asyncio.gather(*(discord.command(Seat(user, 500), "play") for user in range(1, 9)))
        assert sum(not exchange.message.flags & EPHEMERAL for exchange in replies) == 1


async def test_a_game_finishes_through_429s_5xxs_and_a_dropped_gateway(discord, log):
    troubles = [rate_limited(0.05), reply({}, 503)]

    async def fault(request):
        return troubles.pop() if troubles else None

    async with discord.running(log, SMALL):
        card = (await discord.command(ANA, "play")).message
        discord.fault, target = fault, card.seen.buttons[card.seen.honest("Elsa", TRUTH)]
        slow = asyncio.create_task(discord.click(ANA, card, target))
        await eventually(lambda: len(troubles) < 2)
        await discord.click(ANA, card, target)
        await slow
        assert card.seen.number == 2
        await discord.drop_gateway()
        await asyncio.wait_for(discord.ready.wait(), 20)
        assert (await play_out(discord, ANA, card, "Elsa")).heading == "Elsa"


async def test_a_slow_database_is_waited_out_within_discords_three_seconds(discord, log):
    async with discord.running(log, SMALL):
        card = (await discord.command(ANA, "play")).message
        with closing(sqlite3.connect("hunch.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            click, command = await asyncio.gather(discord.press(ANA, card, "No"), discord.command(Seat(7, 8), "play"))
            assert (click.kind, command.kind) == (6, 5)
        await eventually(lambda: card.edits and command.followups)
        assert card.seen.number == 2
        assert command.followups[0].seen.is_question
        assert not command.followups[0].flags & EPHEMERAL


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_on_a_full_disk_the_player_is_told_and_the_bot_recovers(discord, log):
    async with discord.running(log, SMALL) as process:
        card = (await discord.command(ANA, "play")).message
        await eventually(lambda: query("SELECT message FROM games") == [(card.id,)])
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
        assert "couldn't save" in (await discord.press(ANA, card, "Yes")).message.seen.text
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        assert card.seen.number == 1
        assert (await play_out(discord, ANA, card, "Mario")).heading == "Mario"


async def party_of(discord, seats):
    card = (await discord.command(seats[0], "party")).message
    await asyncio.gather(*(discord.press(seat, card, "Join") for seat in seats[1:]))
    await discord.press(seats[0], card, "Start")
    return card


def rounds():
    return [len(ballots) for ballots in json.loads(query("SELECT state FROM games")[0][0])["history"]]


async def test_fifty_votes_in_one_instant_are_each_counted_once(discord, log):
    async with discord.running(log, SMALL):
        seats = [Seat(user, 500) for user in range(1, 51)]
        card = await party_of(discord, seats)
        target = card.seen.buttons["Yes"]
        await asyncio.gather(*(discord.click(seat, card, target, patience=3) for seat in seats + seats[:5]))
        await eventually(lambda: card.seen.number == 2)
        assert rounds() == [50]


async def test_a_round_closes_once_when_the_timer_and_the_last_vote_coincide(discord, log):
    async with discord.running(log, SMALL, TEST_ROUND_SECONDS=0.1):
        card = await party_of(discord, [ANA, BEN])
        for number, delay in enumerate((0.09, 0.095, 0.097, 0.1, 0.105), 1):
            target = card.seen.buttons["Don't know"]
            await discord.click(ANA, card, target)
            await asyncio.sleep(delay)
            await discord.click(BEN, card, target)
            await asyncio.sleep(0.15)
            assert len(rounds()) == number
            await eventually(lambda: card.seen.number == number + 1)  # noqa: B023


async def test_in_a_group_dm_only_interaction_tokens_are_used(discord, log):
    ana, ben = Seat(101, 600, guild=None), Seat(102, 600, guild=None)
    async with discord.running(log, SMALL, TEST_ROUND_SECONDS=0.1):
        card = await party_of(discord, [ana, ben])
        await discord.press(ben, card, "Yes")
        await eventually(lambda: card.seen.number == 2)
        assert "Play in a thread" not in (await discord.command(ben, "play")).message.seen.buttons
        await discord.command(ana, "stop")
        await eventually(lambda: "stopped" in card.seen.text)
        riddle = (await discord.command(ana, "reverse")).message
        await discord.command(ben, "ask", question="Is your character real?")
        await eventually(lambda: "19 questions left" in riddle.seen.text)
    assert discord.channel_requests == 0


async def test_a_flood_is_shed_and_others_are_served(discord, log):
    async def flood():
        with suppress(TimeoutError):
            return await discord.interact(BEN, 2, {"id": "1", "name": "stats", "type": 1}, patience=1.5)

    async with discord.running(log, SMALL):
        floods = asyncio.gather(*(flood() for _ in range(300)))
        assert (await play_out(discord, ANA, (await discord.command(ANA, "play")).message, "Mario")).heading == "Mario"
        assert sum(bool(one and "Your stats" in one.message.seen.text) for one in await floods) <= 40


async def test_one_members_keystrokes_are_worked_on_two_at_a_time_and_a_flood_is_shed(discord, log):
    async def hold(request):
        held.append(request)
        await released.wait()

    async with discord.running(log, SMALL):
        held, released, discord.fault = [], asyncio.Event(), hold
        typed = [asyncio.create_task(discord.command(BEN, "character", kind=4, name="mar")) for _ in range(50)]
        await eventually(lambda: len(held) == 2)
        discord.fault = None
        assert (await discord.command(ANA, "play")).message.seen.is_question
        assert not any(keystroke.done() for keystroke in typed)
        released.set()
        await asyncio.gather(*typed[:16])
        await discord.command(BEN, "help")
        assert [keystroke.cancel() for keystroke in typed] == [False] * 16 + [True] * 34


async def test_a_table_is_imported_and_exported_in_a_process_of_its_own(discord, log):
    async def reply_to(interaction):
        card = (await interaction).message
        await eventually(lambda: card.components)
        return card

    moderator = Seat(1, 500, moderator=True)
    async with discord.running(log, SMALL) as process:
        refused = await reply_to(discord.command(moderator, "pack import", file=b"name\n"))
        assert refused.seen.text.startswith("table.csv: ")
        card = await reply_to(discord.command(moderator, "pack import", file=b"name,Is it big?\nAda,yes\nBo,no\n"))
        await discord.press(moderator, card, "Import")
        await eventually(lambda: card.edits and "/play" in card.seen.text)
        assert (await reply_to(discord.command(ANA, "play", theme="table"))).seen.heading == "Is it big?"
        assert (await reply_to(discord.command(moderator, "pack export", theme="table"))).seen.parts[-1]["file"]
        process.terminate()
        assert await process.wait() == 0


async def test_sigterm_finishes_the_click_in_hand_and_exits_cleanly(discord, log):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    async def slowly(request):
        process.send_signal(signal.SIGTERM)
        await asyncio.sleep(0.5)

    async with discord.running(log, SMALL, METRICS_PORT=port) as process, aiohttp.ClientSession() as http:
        await play_out(discord, ANA, (await discord.command(ANA, "play")).message, "Mario")
        await eventually(lambda: "Ready in 1 server" in log.read_text())
        assert (await http.get(f"http://127.0.0.1:{port}/health")).status == 200
        metrics = await (await http.get(f"http://127.0.0.1:{port}/metrics")).text()
        assert "hunch_win_rate 1.0" in metrics
        assert "hunch_loop_lag_seconds_count" in metrics
        card = (await discord.command(ANA, "play")).message
        discord.fault = slowly
        await discord.press(ANA, card, "No")
        assert await process.wait() == 0
        assert card.seen.number == 2


async def test_a_bad_token_gets_one_clear_line(discord):
    process = await asyncio.create_subprocess_exec(
        sys.executable, *SMALL, env=discord.environment(DISCORD_TOKEN="wrong"), stderr=-1
    )
    (line,) = (await process.communicate())[1].decode().splitlines()
    assert "Discord refused HUNCH_DISCORD_TOKEN" in line
    assert process.returncode == 1
