"""The `--json` protocol that docs/terminal.md describes."""

import sys
from collections.abc import Mapping

from pydantic_core import to_json

from bot.cli.player import Command
from bot.games.guessing import Ending, Inquiry
from bot.games.people import Member
from bot.games.theme import Theme
from bot.sources.catalog import Character
from engine.answers import Answer

LONGEST_LINE = 4096
_COMMANDS = {command.name.lower(): command for command in Command}
_TO_QUESTION: dict[str, Answer | Command] = {**{a.name.lower(): a for a in reversed(Answer)}, **_COMMANDS}
_TO_GUESS: dict[str, Answer | Command] = {"yes": Answer.YES, "no": Answer.NO, **_COMMANDS}


class JsonPlayer:
    _revealing = False  # a name that is refused is asked for again, with no second event

    def begin(self, theme: Theme) -> None:
        """A game begins with its first prompt."""

    def question(self, number: int, text: str, confidence: float) -> Answer | Command:
        self._emit(type="question", number=number, text=text)
        return self._choice(_TO_QUESTION)

    def guess(self, character: Character, confidence: float) -> Answer | Command:
        self._emit(
            type="guess", name=character.name, description=character.description, confidence=round(confidence, 3)
        )
        return self._choice(_TO_GUESS)

    def reveal(self, candidates: list[Character], theme: Theme, member: Member) -> Character | str:
        if not self._revealing:
            self._emit(type="reveal", candidates=[character.name for character in candidates])
            self._revealing = True
        return self._line()

    def refuse(self, message: str) -> None:
        self._emit(type="error", message=message)

    def end(self, inquiry: Inquiry) -> None:
        self._emit(type="end", won=inquiry.ending is Ending.WON)
        self._revealing = False

    def _choice(self, replies: Mapping[str, Answer | Command]) -> Answer | Command:
        while (reply := replies.get(self._line().lower())) is None:
            self.refuse(f"Reply with one of: {', '.join(replies)}.")
        return reply

    def _emit(self, **event: object) -> None:
        sys.stdout.buffer.write(to_json(event) + b"\n")
        sys.stdout.buffer.flush()

    def _line(self) -> str:
        line = rest = sys.stdin.buffer.readline(LONGEST_LINE)
        if not line:
            raise EOFError
        # The rest of an overlong line is dropped, so that it does not answer the next prompt.
        while len(rest) == LONGEST_LINE and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(LONGEST_LINE)
        return line.decode(errors="replace").strip()
