"""The terminal, through the real process."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.support.cast import TRUTH
from tests.support.fake_discord import ROOT

HUNCH = [sys.executable, "-m", "tests.support.small_bot"]


def environment(**settings):
    return os.environ | {"PYTHONPATH": str(ROOT), "COLUMNS": "160"} | {f"HUNCH_{k}": v for k, v in settings.items()}


def hunch(*arguments, typed="", **settings):
    return subprocess.run(
        [*HUNCH, *arguments], input=typed, env=environment(**settings), capture_output=True, encoding="utf-8"
    )


class Session:
    def __init__(self, process):
        self._process = process
        self.read()

    def read(self):
        self.event = json.loads(self._process.stdout.readline())
        return self.event

    def say(self, reply):
        print(reply, file=self._process.stdin, flush=True)
        return self.read()

    def play(self, secret):
        """Every event up to the reveal or the end."""
        events = [self.event]
        while self.event["type"] in ("question", "guess"):
            right = self.event.get("text") in TRUTH[secret] or self.event.get("name") == secret
            events.append(self.say("yes" if right else "no"))
        return events


@contextmanager
def session(*arguments, **settings):
    command = [*HUNCH, "play", "--json", *arguments]
    with subprocess.Popen(command, env=environment(**settings), stdin=-1, stdout=-1, encoding="utf-8") as process:
        yield Session(process)
        process.communicate()
    assert process.returncode == 0


def test_a_seeded_game_repeats_and_asks_the_signature_just_before_the_guess():
    with session("--seed", "3", "--no-learn") as game:
        events = game.play("Luigi")
        game.read()
        assert game.play("Luigi") == events
    assert [event.get("number") for event in events[:3]] == [1, 2, 3]
    assert "vacuum" in events[-3]["text"]
    assert events[-2]["description"] == "Mario's brother"
    assert events[-1] == {"type": "end", "won": True}


def test_nonsense_undo_and_new():
    with session() as game:
        first = game.event
        assert game.say("maybe" * 2000)["type"] == "error"
        assert game.say("undo") == first
        assert game.say("PROBABLY_NOT")["number"] == 2
        assert game.say("undo") == first
        assert game.say("new") == {"type": "end", "won": False}
        assert game.read()["number"] == 1


def test_nonsense_before_any_reply_loses_no_event():
    typed = "what\nno\n" * 4 + "\n"
    events = hunch("play", "--json", typed=typed * 2, MAX_QUESTIONS="1").stdout.splitlines()
    game = ["question", "error", *["guess", "error"] * 3, "reveal", "end"]
    assert [json.loads(event)["type"] for event in events] == [*game, *game, "question"]


def test_a_revealed_name_is_guessed_next_time_by_any_player_and_exported():
    with session("--player", "a") as game:
        assert game.play("Zorblax")[-1]["candidates"]
        assert game.say("x" * 500)["type"] == "error"
        assert game.say("Zorblax") == {"type": "end", "won": False}
    with session("--player", "b") as game:
        assert game.play("Zorblax")[-1] == {"type": "end", "won": True}
    assert '"Zorblax"' in hunch("export", "--format", "jsonl").stdout
    assert "Everyone now" in hunch("lessons", "promote", "zorblax").stdout
    assert "everywhere" in hunch("lessons", "list").stdout


def test_no_learn_stores_nothing():
    with session("--no-learn") as game:
        game.play("Zorblax")
        game.say("Zorblax")
    assert hunch("search", "Zorblax").returncode == 1


def test_guesses_left_over_follow_the_last_question():
    with session(MAX_QUESTIONS="2") as game:
        assert [event["type"] for event in game.play("Zorblax")] == ["question"] * 2 + ["guess"] * 3 + ["reveal"]


def test_with_no_characters_it_gives_up_and_learns_the_first():
    with session(BUNDLED_PACKS="false") as game:
        assert game.event == {"type": "reveal", "candidates": []}
        game.say("Adam")
        assert game.read()["name"] == "Adam"


def test_a_game_on_a_compiled_theme_loads_no_slow_library_that_it_does_not_need(monkeypatch):
    hunch("play", "--json")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    loaded = hunch("play", "--json").stderr
    slow = ("numpy", "discord", "aiohttp", "chardet", "clevercsv", "openpyxl")
    assert [name for name in slow if f" {name}" in loaded] == ["numpy"]


def test_keys_play_a_game_and_q_leaves():
    done = hunch("play", typed="?\ny\nb\n" + "n\n" * 40 + "q\n")
    assert "Back" in done.stdout
    assert "stumped" in done.stdout
    assert done.returncode == 0


def test_teach_interviews_and_saves():
    done = hunch("teach", "Zorblax", "--description", "A [bold]tyrant", typed="y\n" * 25 + "\ny\n")
    assert "I'll remember that" in done.stdout
    assert "A [bold]tyrant" in hunch("show", "zorblax").stdout


def test_author_tools():
    assert hunch("search", "einstien").stdout.startswith("Albert Einstein")
    assert "100%  Does your character wear a red cap?" in hunch("show", "mario").stdout
    assert "18 rows" in hunch("packs", "check").stdout
    won = {
        s: float(hunch("simulate", "--games", "200", "--strategy", s).stdout.split("won ")[1].split("%")[0])
        for s in ("bayes", "id3", "id4")
    }
    assert won["bayes"] > max(won["id3"], won["id4"]) > 40


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["run"], {}, "Reset Token"),
        (["play"], {"MAX_QUESTIONS": "lots"}, "HUNCH_MAX_QUESTIONS"),
        (["play", "--theme", "nope"], {}, "Choose from: characters"),
    ],
)
def test_a_mistake_is_named_without_a_traceback(arguments, settings, message):
    done = hunch(*arguments, **settings)
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_with_no_token_make_run_explains_and_plays():
    done = hunch("run", "--or-play", typed="q\n")
    assert "Reset Token" in done.stderr
    assert "Think of someone" in done.stdout
