"""The command line, one module for each command.

Commands import what they need when they run, so that --help is quick.
"""

import atexit
import copy
import gc
import itertools
import sys
from typing import Annotated

import typer

from citeark._version import __version__
from citeark.cli import (
    build,
    check,
    cite,
    compare,
    extract,
    gate,
    ignore,
    import_,
    init,
    list_,
    merge,
    parse,
    report,
    run,
    schema,
    validate,
    verify,
)
from citeark.cli.console import fail, set_up_streams
from citeark.errors import CitearkError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"citeark {__version__}")
        raise typer.Exit


@app.callback()
def _citeark(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Check the performance claims of papers and READMEs against measured evidence."""


app.command(short_help="Say what the evidence shows of each claim.")(verify.verify)
app.command(short_help="Hold a paper's prose against its own tables.")(check.check)
app.command(short_help="Pass or fail a README's claims, for CI.")(gate.gate)
app.command(short_help="List a README's other claims as ignored by the gate.")(ignore.ignore)
app.command(short_help="Pass or fail a change, by any benchmark.", cls=compare.WithCommand)(
    compare.compare
)
app.command(short_help="Write a paper's audit.", cls=report.NamedBundle)(report.report)
app.command(short_help="Measure the configurations that claims need.")(run.run)
app.command("import", short_help="Convert another tool's results.")(import_.import_file)
app.command(short_help="Draft a finding from a paper or a README.")(extract.extract)
app.command(short_help="Link citations to the catalogue.")(cite.cite)
app.command(short_help="Show the claims that a text holds.")(parse.parse)
app.command("list", short_help="List the papers of the catalogue.")(list_.list_catalogue)
app.command(short_help="Write a finding and a workload to start from.")(init.init)
app.command(short_help="Check findings and evidence.")(validate.validate)
app.command(short_help="Join shards or runs of one device.")(merge.merge)
app.command(short_help="Build the environments that a finding declares.")(build.build)
app.command(short_help="Print the JSON Schema of a format.")(schema.schema)


def _app_for(words: list[str]) -> typer.Typer:
    """Typer builds the parser of every command that it has, whichever is asked for."""
    named = [
        one
        for one in app.registered_commands
        if one.callback and [one.name or one.callback.__name__] == words[:1]
    ]
    narrowed = copy.copy(app)
    narrowed.registered_commands = named or app.registered_commands
    return narrowed


def main() -> None:
    # Modules and rows hold few cycles, and scanning them every 700 objects would free nothing.
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    words = sys.argv[1:]
    set_up_streams(is_json="--json" in itertools.takewhile("--".__ne__, words))
    try:
        with gate.no_stale_files(words):
            _app_for(words)(prog_name="citeark")
    except CitearkError as error:
        fail(str(error))
        sys.exit(2)
    finally:
        gc.set_threshold(*thresholds)
