"""Drafts as stored games, so that a lesson survives a restart."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import replace

from bot.errors import Refusal
from bot.games import teaching
from bot.games.drafts import Draft, Interviewer, Phase
from bot.games.guessing import Ending
from bot.games.lobby import Game, Lobby, Mode, require_player
from bot.games.people import Member
from bot.games.rounds import Round, revealed
from bot.games.theme import Theme
from bot.games.wording import Details
from bot.store import lessons
from bot.voice import teach as voice
from engine.game import GiveUp

LESSON = Mode("lesson", Draft, public=False)
DraftChange = Callable[[Interviewer, Draft], Draft]


async def begin(lobby: Lobby, member: Member, theme: Theme, who: int | Details, picture: bytes | None) -> Game[Draft]:
    await teaching.require_teacher(lobby.library, member)
    interviewer, draft = Interviewer(theme, member), Draft(theme.key)
    if isinstance(who, int):
        draft = interviewer.choose(draft, who)
    else:
        await teaching.require_room(lobby.library, member)
        draft = interviewer.search(draft, who)
    async with lobby.db.transaction():
        game = await lobby.create(LESSON, member, draft)
        if picture:
            await lessons.hold_picture(lobby.db, game.id, picture)
    return game


async def after_defeat(lobby: Lobby, member: Member, game_id: int) -> Game[Draft]:
    lost = await lobby.get(game_id, member, Round)
    _require_unrevealed(lost, member)
    inquiry = lost.state.inquiry
    nearest = inquiry.move.candidates if isinstance(inquiry.move, GiveUp) else ()
    draft = Draft(lost.state.theme, matches=nearest, game=lost.id, inherited=tuple(inquiry.answers))
    if name := lost.state.typed_name():
        draft = Interviewer(await lobby.library.theme(draft.theme), member).search(draft, Details(name))
    return await lobby.create(LESSON, member, draft)


async def step(lobby: Lobby, member: Member, game_id: int, turn: int, change: DraftChange) -> Game[Draft]:
    async with lobby.hold(game_id, member, Draft) as game:
        require_player(game, member)
        if not game.awaits(turn):
            return game
        draft = change(Interviewer(await lobby.library.theme(game.state.theme), member), game.state)
        if _is_teaching(draft):
            await teaching.require_teacher(lobby.library, member)
        return await lobby.advance(game, draft)


async def confirm(lobby: Lobby, member: Member, game_id: int, turn: int) -> tuple[Game[Draft], Game[Round] | None]:
    """Save the lesson. With it comes the lost game that it explained, if it did."""
    async with AsyncExitStack() as held:
        game = await held.enter_async_context(lobby.hold(game_id, member, Draft))
        require_player(game, member)
        draft, lost = game.state, None
        if not game.awaits(turn) or draft.stage is not Phase.SUMMARY:
            return game, None
        if draft.known is None and draft.says_nothing:
            raise Refusal(voice.NEEDS_ANSWERS)
        if draft.game:
            lost = await held.enter_async_context(lobby.hold(draft.game, member, Round))
            _require_unrevealed(lost, member)
        if _is_teaching(draft):
            await teaching.require_teacher(lobby.library, member)
        theme = await lobby.library.theme(draft.theme)
        async with lobby.db.transaction():
            outcome = await teaching.save(
                lobby.library, theme, member, draft.who, draft.all_answers, draft.own_question
            )
            if draft.known is None:
                await lessons.adopt_picture(lobby.db, game.id, outcome.character)
            if lost and outcome.kind != "doubted":
                lost = await lobby.save(await revealed(lobby.library, theme, lost, outcome.character))
            game = await lobby.advance(game, replace(draft, outcome=outcome), over=True)
    await lobby.library.sync(theme)
    return game, lost


def _is_teaching(draft: Draft) -> bool:
    """Naming a known character after a game is open to everyone who may play."""
    return draft.game is None or (draft.stage is not Phase.PICK and draft.known is None)


def _require_unrevealed(game: Game[Round], member: Member) -> None:
    require_player(game, member)
    if game.state.inquiry.ending is not Ending.LOST or game.state.secret is not None:
        raise Refusal(voice.ALREADY_REVEALED)
