"""The list of commands."""

import typer

from bot.cli import play, tables, tree, upkeep

app = typer.Typer(
    help="Hunch guesses who you are thinking of.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(play.play)
app.command("import")(tables.import_tables)
app.add_typer(tables.imports_app, name="imports")
app.command()(tables.export)
app.command()(tree.tree)
app.command()(upkeep.backup)
app.command()(upkeep.restore)
app.command()(upkeep.doctor)


@app.callback()
def _group() -> None: ...
