"""Moderators' tools, and privacy."""

NOTICE = "Something I was taught is waiting for a moderator. Use /review to see it."
ALL_REVIEWED = "### All clear\nNothing is waiting for review."
REVIEW_NEW = "{kind} from {author} · {position} of {waiting} waiting"
REVIEW_REPORTED = "Reported · {kind} from {author} · {position} of {waiting} waiting"
KINDS = {"character": "Character", "question": "Question"}
APPROVE = "Approve"
EDIT = "Edit"
REJECT = "Reject"
SKIP = "Skip"
DELETE = "Delete"
MERGE = "Merge"
MERGE_TITLE = "Merge into someone I know"
MERGE_PICK = "Merge into…"
EDIT_TITLE = "Edit this lesson"
QUESTION_FIELD = "Question"

SETTINGS = "## Settings"
WHO_TEACHES = "**Who may teach**"
EVERYONE = "Everyone"
MODERATORS = "Moderators only"
ROLE_HOLDERS = "Limit it to one role"
REVIEW = "**Members' lessons**"
REVIEW_ON = "Wait for a moderator"
REVIEW_OFF = "Go live at once"
CHANNELS = "**Channels that allow games**"
ANY_CHANNEL = "Every channel"
NOTICES = "**Where to tell moderators that a lesson waits**"
SAME_CHANNEL = "Where it was taught"

DELETED = "**{name}** is deleted, with every answer about it."
BARRED = "{member} can no longer teach here, and their games teach me nothing."
UNBARRED = "{member} can teach again."
UNDO_PREVIEW = "### Undo all that {member} taught here?\nThis removes {lessons} and {answers} about {characters}."
AND_MORE = "…and {count} more"
UNDO = "Undo it all"
UNDONE = "Everything that {member} taught here is undone."
AUDIT = "## Audit log"
AUDIT_EMPTY = "Nothing has happened yet."
SOMEONE = "Someone"
SOMETHING = "something since forgotten"
ACTIONS = {
    "taught": "taught {subject}",
    "approved": "approved {subject}",
    "edited": "edited {subject}",
    "merged": "merged {subject}",
    "deleted": "deleted {subject}",
    "reported": "reported {subject}",
    "barred": "barred {member}",
    "unbarred": "let {member} teach again",
    "undid": "undid all that {member} taught",
    "imported": "imported a table into {subject}",
    "removed": "removed the theme {subject}",
    "configured": "changed the settings",
}

FORGET = (
    "### Forget you?\nThis deletes your games, answers, lessons and scores in every server, "
    "and takes back all that they taught me. It can't be undone."
)
FORGET_BUTTON = "Forget me"
FORGOTTEN = "Done. Have we met?"

MODERATORS_ONLY = "That's for moderators: it needs Manage Messages or Manage Server."
NO_SUCH_LESSON = "I have no such lesson from this server. Someone may have dealt with it already."
NO_MERGE_TARGET = "I can only merge it into a different character that everyone here can see."

COMMANDS = {
    "review": "Approve, edit, merge or reject what members taught",
    "settings": "Who may teach, whether review is needed, and where games are allowed",
    "moderate": "Deal with what members taught",
    "delete": "Delete a character or question taught here",
    "delete.entry": "What to delete",
    "bar": "Stop a member from teaching",
    "unbar": "Let a member teach again",
    "undo": "Undo all that a member taught here, after a preview",
    "member": "Which member",
    "log": "Show the audit log",
    "forgetme": "Delete everything I have from you",
}
