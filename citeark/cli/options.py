"""Arguments and options that several commands take."""

import inspect
from collections.abc import Callable, Collection
from functools import wraps
from typing import Annotated, Any

import typer


def option(*names: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, show_default=False)


def output_option(help: str, metavar: str = "FILE") -> Any:
    return option("--output", "-o", help=help, metavar=metavar)


Command = Callable[..., None]


def with_flags(
    name: str, build: Callable[..., object], without: Collection[str] = ()
) -> Callable[[Command], Command]:
    """Gives a command the options that `build` takes, and `build`'s result as its `name`."""
    flags = [one for one in inspect.signature(build).parameters.values() if one.name not in without]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_record(**given: Any) -> None:
            record = build(**{flag.name: given.pop(flag.name) for flag in flags})
            command(**given, **{name: record})

        own = [one for one in inspect.signature(command).parameters.values() if one.name != name]
        vars(with_record)["__signature__"] = inspect.Signature([*own, *flags])
        with_record.__annotations__ = {one.name: one.annotation for one in (*own, *flags)}
        return with_record

    return decorate


Findings = Annotated[
    list[str],
    typer.Argument(metavar="FINDING...", help="A file, a folder or a name from `citeark list`."),
]
Json = Annotated[bool, option("--json", help="Print JSON.")]
Evidence = Annotated[
    list[str] | None,
    option(
        "--evidence",
        "-e",
        metavar="PATH",
        help="Evidence or a benchmark tool's results, or a folder of them; may be repeated. "
        "Default: ./evidence; except in the gate, then the bundled runs.",
    ),
]
Reading = Annotated[
    str | None,
    option(metavar="R", help="Score only geomean, mean, median, min, max, some, every or ends."),
]
Force = Annotated[bool, option("--force", help="Replace the output.")]
Claims = Annotated[
    list[str] | None,
    option("--claim", metavar="ID", help="Only this claim or figure; may hold * and be repeated."),
]
