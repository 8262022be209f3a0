"""The game report, and the player's rulings on where they and the bot differ."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games import learning
from bot.games.lobby import Game, Lobby, require_player
from bot.games.people import Member
from bot.games.rounds import Round
from bot.games.theme import Theme
from bot.store import ledger
from bot.voice import play as voice
from engine.review import Review, review
from engine.steps import Answered


def report(theme: Theme, game: Game[Round]) -> Review:
    if game.status != "over":
        raise Refusal(voice.NO_REPORT)
    state = game.state
    secret = state.secret if state.secret and theme.knows(state.secret, game.server, game.player) else None
    found = review(theme.reasoner, theme.scope(game.server, game.player), state.inquiry.steps, secret)
    return replace(found, differences=[step for step in found.differences if step.question not in state.settled])


async def rule(lobby: Lobby, member: Member, game_id: int, question: int, *, insist: bool) -> Game[Round]:
    """Insisting is a firm vote at full weight. Admitting a mistake takes the game's vote back."""
    async with lobby.hold(game_id, member, Round) as game:
        require_player(game, member)
        state, theme = game.state, await lobby.library.theme(game.state.theme)
        answer = dict(state.inquiry.answers).get(question)
        if answer is None or state.secret is None or question in state.settled:
            return game
        async with lobby.db.transaction():
            if insist:
                await learning.vote(lobby.library, theme, member, state.secret, [Answered(question, round(answer))], 1)
            else:
                await ledger.retract(lobby.db, member.player, state.secret, question)
            game = await lobby.save(game._replace(state=replace(state, settled=(*state.settled, question))))
    await lobby.library.sync(theme)
    return game
