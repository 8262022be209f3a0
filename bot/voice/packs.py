"""A server's own themes."""

PREVIEW = "### Import {file} as the theme {theme}?\nIt will be for this server alone."
FULL_PREVIEW = "-# The attached file has the whole preview."
IMPORT = "Import"
CANCEL = "Cancel"
WORKING = "Importing {file}…"
IMPORTED = "### Imported\n**{theme}** now has {rows} from {file}. Try `/play theme:`."
CANCELLED = "Nothing was imported."
LISTING = "### This server's imports"
LISTED = "**{theme}** · {file} · {rows}"
NONE = "There are none. Add one with /pack import."
REMOVED = "Removed {imports} from **{theme}**."
EXPORTED = "**{theme}**, as a table in the form that /pack import reads."
ZIPPED = "**{theme}**, as a table, zipped to fit. Unzip it to open it or import it."

TOO_BIG = "That file is too big: the limit is {megabytes} MB."
TOO_BIG_TO_SEND = "That theme is too large to send here, even zipped. The bot's operator can use `hunch export`."
PREVIEW_EXPIRED = "That preview has expired. Run /pack import again."
BAD_WORDING = "Write each wording as column=question, with ; between them."

COMMANDS = {
    "pack": "This server's own themes",
    "import": "Make a theme from a spreadsheet, after a preview",
    "file": "A CSV, TSV, xlsx or JSON table with a row for each character",
    "theme": "The theme's name; the file's if you leave it out",
    "name_column": "The column of names, if it is not called name",
    "popularity_column": "The column that says how often each is picked",
    "drop": "Columns to leave out, separated by ;",
    "wording": "Word a column's questions: House=Is your character in {}? Separate several with ;",
    "replace": "Displace an earlier file of the same name",
    "export": "Download a theme as a table",
    "list": "List what this server has imported",
    "remove": "Remove one of this server's themes",
    "which": "Which theme",
}
