"""The command and its subcommands."""

from importlib.metadata import version
from typing import Annotated

import typer

from .convert import convert
from .extract import extract
from .people import people
from .serve import serve

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (extract, convert, people, serve):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"spacy-quotes {version('spacy-quotes')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Who said what: quotes and their speakers in English text."""


def main() -> None:
    app(prog_name="spacy-quotes")
