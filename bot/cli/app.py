"""The list of commands. Each imports inside its function whatever is slow to load and not needed for a game."""

import typer

from bot.cli import authoring, export, lessons, play, run, simulate, tables, teach, tree, upkeep, wikidata

app = typer.Typer(
    help="Hunch guesses who you are thinking of.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(run.run)
app.command()(play.play)
app.command()(teach.teach)
app.add_typer(lessons.app, name="lessons")
app.command()(authoring.search)
app.command()(authoring.show)
app.add_typer(authoring.packs, name="packs")
app.command()(simulate.simulate)
app.command("import")(tables.import_tables)
app.add_typer(tables.imports_app, name="imports")
app.command()(export.export)
app.command()(wikidata.wikidata)
app.command()(tree.tree)
app.command()(upkeep.backup)
app.command()(upkeep.restore)
app.command()(upkeep.doctor)
