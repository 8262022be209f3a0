"""A channel answers together. The engine sees only the pooled answers, never the secret."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from bot.errors import Refusal
from bot.games import rounds
from bot.games.guessing import Ending
from bot.games.lobby import Game, Lobby, Mode
from bot.games.people import Member
from bot.games.rounds import Round, sans
from bot.games.solo import guesser_for
from bot.games.theme import Theme
from bot.games.wording import Details
from bot.ids import fresh_id
from bot.voice import modes as voice
from engine.answers import Answer, pool
from engine.evidence import support
from engine.game import Guess
from engine.steps import Answered

ROUND_SECONDS = 15
# A round does not wait for someone who has sat out this many, and a host who has is replaced.
QUIET_ROUNDS, QUIET_SECONDS = 2, 120
MOST_MEMBERS = 200
BEST_INFORMED_BONUS = 3
SAME_NAME = 91  # a typo away, or a surname alone

Ballots = Mapping[int, float]


@dataclass(frozen=True)
class Party(Round):
    started: bool = False
    hidden: int | str | None = None  # the host's secret: a known character, or else the name as typed
    members: Mapping[int, int] = field(default_factory=dict)  # the turn of each one's last act
    host_seen: float = 0.0
    votes: Ballots = field(default_factory=dict)
    history: tuple[Ballots, ...] = ()  # for each step of the inquiry

    def awaited(self, turn: int) -> set[int]:
        return {player for player, acted in self.members.items() if turn - acted <= QUIET_ROUNDS}

    def players(self, owner: int) -> list[int]:
        voted = Counter(player for ballots in self.history for player in ballots)
        return [player for player, count in voted.items() if 2 * count >= len(self.history)]

    def conclusion(self) -> int | None:
        guessed = super().conclusion()
        if isinstance(self.hidden, int):
            return self.hidden if guessed in (None, self.hidden) else None
        return guessed

    def typed_name(self) -> str | None:
        return self.hidden if isinstance(self.hidden, str) else None

    def earnings(self, theme: Theme, owner: int, secret: int) -> dict[int, int]:
        earned = super().earnings(theme, owner, secret)
        if (best := self.best_informed(theme, secret)) and earned.get(best):
            earned[best] += BEST_INFORMED_BONUS
        return earned

    def best_informed(self, theme: Theme, secret: int | None) -> int | None:
        """Whose votes best fit the secret, or the group's own answers while that is unknown."""
        knowledge, fit = theme.knowledge, dict.fromkeys((p for ballots in self.history for p in ballots), 0.0)
        row = None if secret is None else knowledge.row(secret)
        truth = None if row is None else knowledge.matrix.row(row)
        for (question, pooled), ballots in self._answered():
            column = knowledge.columns.get(question)
            for player, vote in ballots.items():
                fit[player] += support(pooled if truth is None or column is None else truth.item(column), vote)
        return max(fit, key=fit.__getitem__) if len(fit) > 1 else None

    def contrarian(self) -> int | None:
        against = Counter(
            player
            for (_, pooled), ballots in self._answered()
            for player, vote in ballots.items()
            if (vote - Answer.UNKNOWN) * (pooled - Answer.UNKNOWN) < 0
        )
        return next((player for player, _ in against.most_common(1)), None)

    def without(self, player: int) -> Self:
        history = tuple(sans(ballots, player) for ballots in self.history)
        members, votes, points = sans(self.members, player), sans(self.votes, player), sans(self.points, player)
        return replace(self, members=members, votes=votes, points=points, history=history)

    def _answered(self) -> list[tuple[Answered, Ballots]]:
        steps = zip(self.inquiry.steps, self.history, strict=False)
        return [(step, ballots) for step, ballots in steps if isinstance(step, Answered)]


PARTY = Mode("party", Party, public=True, communal=True)


async def start(lobby: Lobby, member: Member, theme: Theme) -> Game[Party]:
    inquiry = guesser_for(lobby.library, theme, member.server, None).begin(fresh_id())
    if inquiry.ending:
        raise Refusal(voice.EMPTY_THEME)
    return await lobby.create(
        PARTY, member, Party(theme.key, inquiry, members={member.player: 0}, host_seen=lobby.clock())
    )


async def join(lobby: Lobby, member: Member, game_id: int) -> Game[Party]:
    async with lobby.hold(game_id, member, Party) as game:
        return await lobby.save(_present(lobby, game, member)) if game.status == "open" else game


async def hide(lobby: Lobby, member: Member, game_id: int, name: str) -> Game[Party]:
    async with lobby.hold(game_id, member, Party) as game:
        game = as_host(lobby, game, member)
        if game.state.started or game.status != "open":
            raise Refusal(voice.ALREADY_STARTED)
        typed, theme = Details.typed(name).name, await lobby.library.theme(game.state.theme)
        known = [one.id for one, likeness in theme.names.search(typed, member.in_public, 1) if likeness >= SAME_NAME]
        return await lobby.save(game._replace(state=replace(game.state, hidden=known[0] if known else typed)))


async def begin(lobby: Lobby, member: Member, game_id: int) -> Game[Party]:
    async with lobby.hold(game_id, member, Party) as game:
        if game.state.started or game.status != "open":
            return game
        game = as_host(lobby, game, member)
        return await lobby.advance(game, replace(game.state, started=True))


async def vote(lobby: Lobby, member: Member, game_id: int, turn: int, grade: float) -> Game[Party]:
    """Voting also joins. The round closes here if this was the last vote awaited."""
    async with lobby.hold(game_id, member, Party) as game:
        if not game.awaits(turn) or not game.state.started:
            return game
        game = _present(lobby, game, member)
        state = replace(game.state, votes={**game.state.votes, member.player: float(grade)})
        game = game._replace(state=state, due=game.due or lobby.clock() + ROUND_SECONDS)
        return await (_close(lobby, game) if state.awaited(turn) <= state.votes.keys() else lobby.save(game))


async def time_up(lobby: Lobby, game_id: int, turn: int) -> Game[Party] | None:
    """None if the round had closed already."""
    async with lobby.hold(game_id, None, Party) as game:
        return await _close(lobby, game) if game.awaits(turn) else None


async def back(lobby: Lobby, member: Member, game_id: int, turn: int) -> Game[Party]:
    async with lobby.hold(game_id, member, Party) as game:
        if not game.awaits(turn):
            return game
        game = as_host(lobby, game, member)
        state, theme = game.state, await lobby.library.theme(game.state.theme)
        inquiry = guesser_for(lobby.library, theme, game.server, None).back(state.inquiry)
        return await lobby.advance(game, replace(state, inquiry=inquiry, votes={}, history=state.history[:-1]))


def secret_for(game: Game[Party], member: Member) -> int | str:
    if member.player not in game.state.members:
        raise Refusal(voice.JOIN_FIRST)
    if game.state.hidden is None:
        raise Refusal(voice.NO_SECRET)
    return game.state.hidden


def as_host(lobby: Lobby, game: Game[Party], member: Member) -> Game[Party]:
    if member.player in game.state.members:
        game = _present(lobby, game, member)
    if game.player != member.player:
        raise Refusal(voice.HOST_ONLY)
    return game


def _present(lobby: Lobby, game: Game[Party], member: Member) -> Game[Party]:
    """Note that a member has acted. They take over from a host who has gone quiet."""
    state, now = game.state, lobby.clock()
    if member.player not in state.members and len(state.members) >= MOST_MEMBERS:
        raise Refusal(voice.PARTY_FULL)
    sat_out = game.player not in state.awaited(game.turn)
    quiet = sat_out or (not state.started and now - state.host_seen > QUIET_SECONDS)
    host = member.player if quiet else game.player
    seen = now if host == member.player else state.host_seen
    return game._replace(
        player=host, state=replace(state, members={**state.members, member.player: game.turn}, host_seen=seen)
    )


async def _close(lobby: Lobby, game: Game[Party]) -> Game[Party]:
    state, theme = game.state, await lobby.library.theme(game.state.theme)
    grade = pool(list(state.votes.values()))
    if isinstance(state.inquiry.move, Guess) and grade == Answer.UNKNOWN:
        grade = state.votes.get(game.player, Answer.NO)  # the host breaks a tie
    inquiry = guesser_for(lobby.library, theme, game.server, None).answer(state.inquiry, grade)
    counted = len(inquiry.steps) > len(state.inquiry.steps) or inquiry.ending is Ending.WON
    history = (*state.history, state.votes) if counted else state.history
    return await rounds.commit(lobby, theme, game, replace(state, inquiry=inquiry, votes={}, history=history))
