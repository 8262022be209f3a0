"""The list of commands."""

import typer

from bot.cli import play, tables

app = typer.Typer(
    help="Hunch guesses who you are thinking of.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(play.play)
app.command("import")(tables.import_tables)
app.command()(tables.export)


@app.callback()
def _group() -> None: ...
