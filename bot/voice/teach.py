"""Lessons, and what the bot believes about a character."""

WHO = "### Who was it?\nPick one of my nearest ideas, or search by name."
MATCHES = "### Is {name} one of these?\nIf I know them already, your answers will sharpen what I know."
NO_MATCHES = "### I don't know {name}\nSearch again, or add them and I'll remember."
PICK = "Pick someone"
SEARCH = "Search by name"
ADD_NEW = "Add as someone new"
CANCEL = "Cancel"
CANCELLED = "Never mind. Nothing was saved."

INTERVIEW = "Teaching me **{name}** · question {number}"
THATS_ENOUGH = "That's enough"
SUMMARY = "Here's what I'll learn"
SAID_YES = "**Yes to**"
SAID_COUNT = "{answers} in all"
TOO_ALIKE = "I could still mix them up with **{rival}**. A question of your own would settle it."
OWN_QUESTION = "**Your question:** {question}"
CONFIRM = "Confirm"
EDIT = "Edit details"
WRITE_QUESTION = "Write a question"
ALSO_KNOWN = "Also known as {aliases}"

LEARNED = "### Got it\nI know **{name}** now. Try me with /play."
LEARNED_PENDING = (
    "### Got it\n**{name}** works in your own games now, and in everyone's here once a moderator approves."
)
CREDITED = "### Noted\nYour answers about **{name}** count from the next game."
IGNORED = "### Noted\nSo it was **{name}**. I won't learn from this game."
DOUBTED = "### Hmm\nThose answers don't sound like **{name}** to me, so I've left what I know alone."

SEARCH_TITLE = "Who was it?"
DETAILS_TITLE = "About this character"
QUESTION_TITLE = "Write a question"
NAME_FIELD = "Name"
DESCRIPTION_FIELD = "Short description"
ALIASES_FIELD = "Other names, separated by ;"
QUESTION_FIELD = "A question that is yes for them alone"
QUESTION_HINT = "Does your character wear a straw hat?"

SURE_OF = "**I'm sure of**"
UNSURE_OF = "**I'm unsure of**"
TAUGHT_HERE = "Taught by a player"
AWAITING_REVIEW = "Waiting for a moderator; only you can see it"
REPORTED = "Thanks. The moderators will take a look."
REPORTED_AS_GUEST = "Thanks. This server hasn't added me, so tell a moderator yourself. It waits in /review."
KNOWN_ALREADY = "I know them already, so I'll take your answers but not the description, other names or picture."

NOT_FOUND = "I don't know anyone by that name. You can /teach me."
NO_NAME = "A name needs at least one letter or digit."
TOO_LONG = "That {field} is too long: the limit is {limit} characters."
TOO_MANY_ALIASES = "That's too many other names: the limit is {limit}."
NO_LINKS = "A {field} can't contain a link or a mention."
QUESTION_TOO_SHORT = "Write a whole question, of three words or more."
NEEDS_ANSWERS = "Answer at least one question first, or I'll have nothing to go on."
BARRED = "The moderators have stopped you from teaching in this server."
NOT_A_TEACHER = "The moderators have limited who may teach in this server."
DAILY_LIMIT = "That's {limit} lessons in a day, which is all I can take in. Come back tomorrow."
PENDING_LIMIT = "You have {limit} lessons waiting for review. Let the moderators catch up first."
SERVER_FULL = "This server has reached its limit of {limit:,} lessons."
ALREADY_REVEALED = "You've already told me who it was."
PICTURE_TOO_BIG = "That picture is too big: the limit is {megabytes} MB and {megapixels} megapixels."
NOT_A_PICTURE = "I can't read that picture. Use a PNG, JPEG, GIF or WebP."

ASK_NAME = "Who shall I learn? "
ASK_DESCRIPTION = "A short description (optional): "
ASK_ALIASES = "Other names, separated by ; (optional): "
ASK_QUESTION = "I could mix them up with {rival}. A question that is yes for {name} alone (optional): "
NOT_CONVINCED = "Those answers don't sound like them, so I've left what I know alone."
CONFIRM_KEYS = "[y] Save  [n] Discard"

COMMANDS = {
    "teach": "Teach me a character",
    "teach.name": "Who it is; pick a match if I know them already",
    "teach.description": "A few words on who they are",
    "teach.aliases": "Other names, separated by ;",
    "teach.picture": "A picture to show when I guess them",
    "character": "See what I believe about someone",
    "character.name": "Who to look up",
    "theme": "The theme they belong to; characters if you leave it out",
}
