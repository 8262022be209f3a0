"""Group games, the daily game and scores."""

from engine.answers import Answer

POINTS = "🏅 {winners}"
EMPTY_THEME = "That theme has nobody I can use for this game."
NOBODY_LIKE_THAT = "I don't know anyone by that name, so that one is free."
NAME_FIELD = "Who is it?"

I_KNOW_IT = "I know it!"
BET_TITLE = "Beat me to it"
BET_PLACED = "You say **{name}**. I won't peek. {left} left; the earlier you're right, the more you score."
YOU_KNOW_IT = "Of course you know it. That button is for everyone else."
BETS_CLOSED = "Guessing has closed for this game."
NO_BETS_LEFT = "You've used all three of your guesses."
ALREADY_GUESSED = "I've already guessed {name}, so that one is too late. It cost you nothing."

PARTY = "## Party game\n{host} is hosting. Everyone votes on each question, and I guess."
SECRET_SET = "The secret is set. Join to peek at it."
SECRET_UNSET = "The host can enter the secret privately, or you can agree on one aloud."
PLAYING = "Playing: {players}"
AND_OTHERS = " and {count} more"
EVERYONE = "Hosted by {host}"
THE_PARTY = "The party"
JOIN = "Join"
SET_SECRET = "Set the secret"
START = "Start"
PEEK = "Peek"
SECRET_TITLE = "The secret"
SECRET_IS = "The secret is"
SECRET_WRONG = "Not who the host meant? They can set it again, in more words."
SECRET_UNKNOWN = "I don't know them yet. You can teach me once I've lost."
NO_VOTES = "No votes yet · {awaited} playing"
TALLY = "{votes}\n-# {voted} of {awaited} have voted · closes {when}"
BEST_INFORMED = "🧠 Best informed: {player}"
CONTRARIAN = "🙃 Contrarian: {player}"
HOST_ONLY = "Only the host can do that. Hosting passes on if they go quiet."
ALREADY_STARTED = "The game has started, so the secret is fixed."
JOIN_FIRST = "Join the game first, and then you can peek."
NO_SECRET = "No secret was entered. This party agreed on one aloud."
PARTY_FULL = "This party is full."

REPLIES: dict[float, str] = {
    Answer.YES: "Yes",
    Answer.PROBABLY: "Probably",
    Answer.UNKNOWN: "I'm not sure",
    Answer.PROBABLY_NOT: "Probably not",
    Answer.NO: "No",
}
MARKS: dict[float, str] = {
    Answer.YES: "✅",
    Answer.PROBABLY: "👍",
    Answer.UNKNOWN: "🤷",
    Answer.PROBABLY_NOT: "👎",
    Answer.NO: "❌",
}
LEVELS = ("Easy", "Medium", "Hard")
RIDDLE = "## I'm thinking of {what}"
SOMEONE, ONE_OF = "someone", "one of the {theme}"
DAILY_LABEL = "Daily · {date}"
STANDING = "{label} · {questions} left · {candidates}"
LAST_GUESS = "No questions left. You have one last guess."
ASKED = "{mark} {question} **{answer}**"
HINTED = "💡 {question} **Yes**"
WRONG_GUESS = "🚫 Not {name}"
EARLIER = "…and {count} earlier"
RIGHT = "That's it!"
ASK = "Ask"
ASK_OWN = "Ask your own"
GUESS = "Guess"
HINT = "Hint (costs {cost})"
GIVE_UP = "Give up"
SHARE = "Share"
QUESTION_FIELD = "A yes-or-no question"
SOLVED = "**{player} got it!**"
UNSOLVED = "**I win. It was…**"
PAR = "{questions} · par {par}"
STREAK = "🔥 {days} in a row"
GRID = {"question": "🟦", "hint": "💡", "guess": "❌", "solved": "🎯"}
SHARED = "**Hunch daily · {date}** {player}\n{grid} {score}/{questions} · par {par}"
NOT_UNDERSTOOD = "I have no question like that, so it cost nothing. Try other words, or pick from the list in /ask."
ASKED_ALREADY = "That's been asked: {question} {answer}."
GUESSED_ALREADY = "That's been guessed already, so it cost nothing."
ONLY_A_GUESS_LEFT = "No questions are left. Make your last guess."
TOO_LATE = "That game has just ended."
NO_HINT = "I have no hint to give."
NO_RIDDLE = "I'm not holding a secret here. Start with /reverse or /daily."
YESTERDAYS = "That day is over. /daily has today's secret."
SECRET_REMOVED = "My secret has been removed from the theme, so this game can't go on."

SPELL = "Guess the next letter of the name. I'm guessing too."
SPACE = "␣"
LAST_LETTER = "**{letter}** took you {ours} and me {bots}"
SCORE = "Guesses so far: you {ours}, me {bots}"
LETTERS_WON, LETTERS_DRAWN, LETTERS_LOST = "**You beat me!**", "**A draw.**", "**I win.**"
LETTER_RESULT = "Guesses a letter: you **{ours:.2f}**, me **{bots:.2f}**\nI needed **{bits:.2f}** bits a letter."

LEADERBOARD = ("## This week", "## All time")
PERIODS = ("This week", "All time")
MEDALS = ("🥇", "🥈", "🥉")
LEADER = "{rank} {player} · **{points:,}**"
YOUR_RANK = "You're number {rank}, with {points}."
NO_SCORES = "Nobody has scored yet. Stump me with /play."
YOUR_STATS = "## Your stats here\n**{points}**"
RECORDS = {
    "solo": "Solo: {games}, and you stumped me in {won}",
    "party": "Party: {games}, and you stumped me in {won}",
    "reverse": "Reverse: {games}, and you got {won}",
    "daily": "Daily: {games}, and you got {won}",
    "letters": "Letters: {games}, and you beat me in {won}",
}
STREAKS = "Daily streak: {streak} (best {best})"
MY_STATS = "### My record here\nI've won **{won:,}** of {games} ({share:.0%}), in {questions:.1f} questions on average."
NO_GAMES = "### My record here\nUnbeaten, since nobody has played."

COMMANDS = {
    "party": "The whole channel answers, and I guess",
    "reverse": "I think of someone, and the channel guesses",
    "reverse.difficulty": "How well known my secret is",
    "ask": "Ask a question about my secret",
    "ask.question": "A yes-or-no question",
    "guess": "Guess my secret",
    "guess.name": "Who you think it is",
    "daily": "Today's secret, the same for everyone",
    "letters": "Guess a name letter by letter, against me",
    "theme": "The theme to play; characters if you leave it out",
    "leaderboard": "This server's top players",
    "leaderboard.period": "This week, or all time",
    "stats": "Your record here, and mine",
}
