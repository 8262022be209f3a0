"""The guessing game."""

from engine.answers import Answer

ANSWERS = {
    Answer.YES: "Yes",
    Answer.NO: "No",
    Answer.UNKNOWN: "Don't know",
    Answer.PROBABLY: "Probably",
    Answer.PROBABLY_NOT: "Probably not",
}

# From the least confidence to the most, each with the confidence at which it starts.
MOODS = (
    (0.0, "Just warming up"),
    (0.04, "Something's forming"),
    (0.15, "Getting warmer"),
    (0.4, "I have a hunch"),
    (0.7, "Oh, I'm close"),
)

THINK = "Think of someone, real or fictional."
THINK_OF_THEME = "Think of one of the {theme}."
OPENING = "{player} · {invitation} I'll do the rest."
LAST_ANSWER = "{player} · {question} **{answer}**"
LAST_MISS = "{player} · Not {name}? Fine, I have other ideas."
QUESTION = "Question {number}"
GUESS = ("I've got it. You're thinking of…", "Then surely it's…", "Last try. It has to be…")
TIMID_GUESS = "Going out on a limb. Is it…"
GUESS_NOTE = "{player} · {percent}% sure · guess {number} of {guesses}"
WON = ("Knew it.", "Got there in the end.", "Never in doubt. Almost.")
WON_NOTE = "{player} · guessed in {questions}"
LOST = "You win. I'm stumped."
LOST_NOTE = "{player} held out for {questions}."
NEAREST = "My nearest ideas were:"
NO_IDEAS = "I haven't a single idea left."
IT_WAS = "It was **{name}**. I'll remember that."
IT_WAS_PRIVATE = "You've told me who it was. I'll remember that."
STOPPED = "Game stopped. The secret is safe."
STOPPED_BY_YOU = "Stopped. The channel is free."
MOVED = "This game has moved further down."

# Stand-ins for text that only its author may see, or that has been removed.
PRIVATE_NAME = "someone you taught me"
PRIVATE_QUESTION = "A question that you taught me"
PRIVATE_NOTE = "Only you can see it until a moderator approves it."
GONE_NAME = "someone I've since forgotten"
GONE_QUESTION = "A question I've since forgotten"

BACK = "Back"
STOP = "Stop"
PLAY_AGAIN = "Play again"
GAME_REPORT = "Game report"
WHO_WAS_IT = "Who was it?"
SHOW_ME = "Show me"
REPORT = "Report"
WIKIPEDIA = "Wikipedia"

BUSY = "{player} is playing here, and a channel has one game at a time."
YOURS_RUNNING = "You already have a game going here."
YOURS_PAUSED = "You left a game unfinished here."
GO_TO_GAME = "Go to the game"
OWN_THREAD = "Play in a thread"
REPOST = "Repost it"
RESUME = "Resume"
START_OVER = "Start over"
THREAD_NAME = "Hunch with {name}"
THREAD_READY = "Your game is waiting in {thread}."

NOT_YOURS = "This is someone else's game, so only they can answer. Start your own with /play."
NOT_YOURS_TO_STOP = "Only the player or a moderator can do that."
NOTHING_TO_STOP = "There's no game to stop here."
EXPIRED = "That game is gone: I keep them for a day. Start another with /play."
CHANNEL_TAKEN = "Another game is using this channel. Try again once it ends, or use /play for a thread of your own."
WRONG_CHANNEL = "The moderators have kept games to other channels."
NO_THREAD = "I can't start a thread here. I need Create Public Threads and Send Messages in Threads."
NO_SUCH_THEME = "There is no such theme. Choose from: {themes}."
UNKNOWN_BUTTON = "That button no longer does anything. Start afresh with /play."
TOO_FAST = "That's faster than I can think. Give me a second."
STORAGE_FAILED = "I couldn't save that, so nothing has changed. Try again in a moment."
BROKEN = "Something went wrong on my side. Your game is safe, so try again."
UNDELIVERED = "Discord didn't take my reply. Nothing is lost: press any button on the card to bring it up to date."
TOO_SLOW = "I was too slow to open that. Press it again."
READY = "Here you go."

REPORT_TITLE = "How I got there"
REPORT_TITLE_LOST = "Where I went wrong"
MATTERED = "**What mattered most**"
MATTERED_LINE = "{question} **{answer}** (×{factor})"
DIFFERED = "**Where we differ**"
DIFFERENCE = "{question}\nYou said **{answer}**. I expected **{expected}**."
NO_DIFFERENCES = "Every answer was what I expected."
ALL_SETTLED = "Thanks. That settles our differences."
CHART = "How the top candidates rose and fell, question by question"
MY_MISTAKE = "My mistake"
YOURE_WRONG = "You're wrong"
NO_REPORT = "There is nothing to report until the game is over."

COMMANDS = {
    "play": "Think of someone and I'll guess who",
    "play.theme": "What to think of; characters if you leave it out",
    "stop": "Stop the game in this channel",
    "help": "How Hunch works",
}
HELP = """## Hunch
Think of someone, real or fictional. I'll ask, you answer, and I get three guesses.
**/play** starts a game. Add a theme for animals, objects or this server's own.
Watching? Press **I know it!** to beat me to the answer. **/stop** ends a game.
### More ways to play
**/party** · the whole channel votes on each answer.
**/reverse** · I hold the secret; you **/ask** and **/guess**.
**/daily** · one secret a day, the same for everyone.
**/letters** · guess a name letter by letter, against me.
**/leaderboard** and **/stats** keep score.
### Teach me
**/teach** adds someone I don't know, and **/character** shows what I believe.
**/forgetme** deletes everything I have from you.
### Moderators
**/review** lessons, change **/settings**, **/moderate** what members taught, or add a **/pack**.
-# Not sure? Say so. One wrong answer won't throw me, and Back undoes it."""

KEYS = "[y] Yes  [n] No  [d] Don't know  [p] Probably  [o] Probably not   [b] Back  [q] Quit"
TERMINAL_GUESS = "I'm {percent}% sure it's"
GUESS_KEYS = "[y] Yes  [n] No   [b] Back  [q] Quit"
AGAIN_KEYS = "[Enter] Play again  [q] Quit"
ASK_WHO = "Who was it? (a number, a name, or Enter to skip) "
ASK_WHICH = "Which one? (a number, or Enter to add someone new) "
NOTED = "I'll remember that."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def mood(confidence: float) -> str:
    """A meter and a few words on how close the bot is."""
    level = sum(confidence >= start for start, _ in MOODS)
    return f"{'●' * level}{'○' * (len(MOODS) - level)}  {MOODS[level - 1][1]}"


def answer_name(answer: float) -> str:
    return ANSWERS[Answer(round(4 * answer) / 4)]


def invitation(theme: str) -> str:
    return THINK if theme == "characters" else THINK_OF_THEME.format(theme=theme)
