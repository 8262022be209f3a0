"""Random commands, clicks, timers and restarts across all modes, with the invariants checked after each."""

import asyncio
import os
import tempfile
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from bot.chat.client import Hunch
from bot.errors import Refusal
from bot.games import classroom, hindsight, letters, moderation, party, reverse, solo, upkeep
from bot.games.drafts import Interviewer
from bot.games.library import Library
from bot.games.lobby import Lobby
from bot.games.people import Member
from bot.games.riddles import Riddler
from bot.games.rounds import Round
from bot.games.wording import Details
from bot.settings import Settings
from engine.answers import Answer
from tests.support.cards import Seen
from tests.support.cast import TRUTH

GAMES = int(os.environ.get("STATEFUL_EXAMPLES", "25"))
members = st.builds(
    lambda p, c: Member(p, 10 + c // 2, moderator=p == 1, channel=100 + c), st.integers(1, 3), st.integers(0, 2)
)
names, grades = st.sampled_from(sorted(TRUTH)), st.sampled_from(Answer)


class Everything(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.stack, self.now, self.games = asyncio.Runner(), AsyncExitStack(), 1.8e9, []
        self.folder = self.stack.enter_context(tempfile.TemporaryDirectory())
        self.process = self.runner.run(self.stack.enter_async_context(AsyncExitStack()))
        self.restart()

    def teardown(self):
        self.runner.run(self.stack.aclose())
        self.runner.close()

    def attempt(self, work):
        with suppress(Refusal):
            return self.runner.run(work)
        return None

    def rows(self, sql):
        return self.runner.run(self.lobby.db.read(sql))

    def living(self):
        return list(filter(None, (self.attempt(self.lobby.get(game, None)) for game in self.games)))

    @rule()
    def restart(self):
        before = (self.living(), self.votes_in_memory()) if self.games else ([], {})
        self.runner.run(self.process.aclose())
        opened = Library.open(Settings(database=Path(self.folder, "hunch.db")), lambda: self.now)
        self.lobby = Lobby(self.runner.run(self.process.enter_async_context(opened)))
        self.bot, self.theme = Hunch(self.lobby), self.runner.run(self.lobby.library.theme("characters"))
        assert self.living() == before[0]
        assert self.votes_in_memory() == pytest.approx(before[1], abs=0.05)

    def votes_in_memory(self):
        knowledge = self.theme.knowledge
        return {
            (knowledge.character(row), knowledge.questions[column]): knowledge.matrix.row(row).item(column)
            for row, columns in knowledge.voted.items()
            for column in columns
            if self.theme.character(knowledge.character(row))
        }

    @rule(member=members, mode=st.integers(0, 5), name=names)
    def start(self, member, mode, name):
        place = self.lobby, member, self.theme
        starts = (
            lambda: solo.start(*place),
            lambda: party.start(*place),
            lambda: reverse.start(*place, 2),
            lambda: letters.start(*place),
            lambda: reverse.todays(self.lobby, member),
            lambda: classroom.begin(*place, Details(f"Q{len(self.games)}zx" if member.player < 3 else name), None),
        )
        if (game := self.attempt(starts[mode]())) and game.id not in self.games:
            self.games.append(game.id)
            self.attempt(self.lobby.posted(game.id, game.id))

    @precondition(lambda self: self.games)
    @rule(data=st.data(), name=names, grade=grades, action=st.integers(0, 7), times=st.sampled_from([1, 3, 30]))
    def click(self, data, name, grade, action, times):
        game_id, stranger = data.draw(st.sampled_from(self.games[-4:])), data.draw(st.none() | members)
        for _ in range(times):
            if game := self.attempt(self.lobby.get(game_id, None)):
                member = stranger or Member(game.player or 1, game.server, channel=game.channel)
                self.attempt(self.act(game, member, game.turn, name, grade, action))
                moved = self.attempt(self.lobby.get(game_id, None))
                if moved.turn != game.turn and action < 5:  # the same click again is stale, and changes nothing
                    self.attempt(self.act(game, member, game.turn, name, grade, action))
                    assert self.attempt(self.lobby.get(game_id, None)) == moved

    async def act(self, game, member, turn, name, grade, action):
        lobby, place, state = self.lobby, (self.lobby, member, game.id), game.state
        match game.mode.name, action:
            case _, 7:
                await lobby.stop(game.id, member)
            case "solo" | "party", 6:
                self.games.append((await classroom.after_defeat(*place)).id)
            case "solo", 5 if state.secret and state.inquiry.answers:
                await hindsight.rule(*place, state.inquiry.answers[0].question, insist=grade > 0.5)
            case "solo", 5:
                await solo.bet(*place, name)
            case "solo", _:
                await (solo.answer(*place, turn, grade) if action else solo.back(*place, turn))
            case "party", 5:
                await party.hide(*place, name)
            case "party", _:
                await party.begin(*place)
                await (party.vote(*place, turn, grade) if action else party.back(*place, turn))
            case "letters", _:
                await letters.guess(*place, turn, (state.name + "a")[len(state.found)] if action else "q")
            case "lesson", 0:
                await classroom.step(*place, turn, lambda who, draft: who.add_new(who.search(draft, Details(name))))
            case "lesson", 1 if state.matches:
                await classroom.step(*place, turn, lambda who, draft: who.choose(draft, draft.matches[0]))
            case "lesson", _ if state.stage == "summary" and action % 2 and not state.own_question:
                await classroom.step(*place, turn, lambda who, draft: who.write_question(draft, f"Is it like {name}?"))
            case "lesson", _ if state.stage == "summary":
                await classroom.confirm(*place, turn)
            case "lesson", _:
                await classroom.step(*place, turn, lambda who, draft: Interviewer.answer(who, draft, grade))
            case _, 0:
                await reverse.move(*place, Riddler.hint, turn)
            case _, 1 | 2:
                await reverse.move(*place, lambda who, riddle: who.guess_typed(riddle, name), turn)
            case _:
                await reverse.move(*place, lambda who, riddle: who.ask(riddle, (*riddle.suggested, 0)[0]), turn)

    @rule(seconds=st.sampled_from([16, 301, 90_000, 2_700_000]), joined=st.sets(st.sampled_from([10, 11])))
    def wait(self, seconds, joined):
        self.now += seconds
        for game in self.runner.run(self.lobby.with_timers()):
            self.attempt(party.time_up(self.lobby, game.id, game.turn))
        self.runner.run(upkeep.tidy(self.lobby, joined))

    @rule(member=members, action=st.integers(0, 2), name=names)
    def review(self, member, action, name):
        place, target = (self.lobby.library, member), self.theme.names.best_match(name, member)
        for lesson in (self.attempt(moderation.find(*place, "")) or [])[:1]:
            if action == 2 and target:
                self.attempt(moderation.merge(*place, lesson.id, target.id))
            else:
                self.attempt((moderation.approve if action else moderation.delete)(*place, lesson.id))

    @rule(member=members, player=st.integers(1, 3), barred=st.none() | st.booleans())
    def discipline(self, member, player, barred):
        place = self.lobby.library, member, player
        self.attempt(moderation.undo(*place) if barred is None else moderation.set_barred(*place, barred=barred))

    @rule(player=st.integers(1, 3))
    def forget(self, player):
        self.runner.run(upkeep.forget_player(self.lobby, player))
        for table in ("votes", "games", "scores", "awards", "records", "daily_players"):
            assert self.rows(f"SELECT * FROM {table} WHERE player = {player}") == []

    @invariant()
    def every_card_fits_discord_and_no_game_repeats_itself(self):
        for game in self.living():
            card = Seen(self.runner.run(self.bot.stage.card(game)).payload)
            targets = [part["custom_id"] for part in card.parts if "custom_id" in part]
            assert len(card.parts) <= 40
            assert len(card.raw) <= 4000
            assert len(set(targets)) == len(targets)
            assert all(len(target) <= 100 for target in targets)
            assert game.status != "open" or card.buttons
            if isinstance(game.state, Round):
                subjects = [step[0] for step in game.state.inquiry.steps]
                assert len(set(subjects)) == len(subjects)

    @invariant()
    def the_books_balance(self):
        assert self.rows("SELECT * FROM games WHERE (seated OR due IS NOT NULL) AND status != 'open'") == []
        assert self.rows("SELECT total(strength) FROM votes") == self.rows("SELECT total(total) FROM bloc_tallies")
        assert self.rows("SELECT total(capped_yes) FROM bloc_tallies") == self.rows("SELECT total(yes) FROM tallies")
        assert {lesson for (lesson,) in self.rows("SELECT id FROM lessons")} == self.theme.lessons.keys()
        assert set(self.rows("SELECT character, question FROM tallies WHERE question")) == self.votes_in_memory().keys()


@pytest.mark.usefixtures("small_cast")
def test_random_play_keeps_every_invariant(monkeypatch):
    monkeypatch.setattr("bot.games.library.SYNC_BATCH", 3)  # so that lessons are split across batches
    run_state_machine_as_test(Everything, settings=settings(max_examples=GAMES, stateful_step_count=40))
