"""What an arm needs in order to run, pinned so that another machine can build the same."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from citeark.model.base import Record, Text, digest_of
from citeark.model.finding.field_types import Texts

EVERY_ARM = "*"
NOT_BUILT = "the environment {} is not built:"
"""How the message of an arm starts that is unavailable for that reason."""


def _requirement(text: str) -> str:
    from packaging.requirements import InvalidRequirement, Requirement

    try:
        parsed = Requirement(text)
    except InvalidRequirement:
        raise ValueError(f"'{text}' is no requirement; write it like orjson==3.10.0") from None
    if parsed.url:
        raise ValueError(f"'{parsed.name}' is given by an address; put it under `sources`")
    return text


def _relative(path: str) -> str:
    if path.startswith(("/", "~")) or ".." in path.split("/") or "\\" in path:
        raise ValueError(f"'{path}' leaves the folder; give a path within it")
    return path


def _python(version: object) -> object:
    if isinstance(version, int | float):
        raise ValueError('write the version in quotes, such as "3.10"')
    return version


def _words(command: object) -> object:
    if isinstance(command, str):
        raise ValueError("no shell is used; give program and arguments as a list: [cc, -O2, a.c]")
    return command


FileName = Annotated[str, StringConstraints(pattern=r"^\w[\w.+-]*$", max_length=200)]
_Relative = Annotated[Text, AfterValidator(_relative)]
_Requirements = list[Annotated[Text, AfterValidator(_requirement)]]
_Python = Annotated[str, StringConstraints(pattern=r"^3\.\d+(\.\d+)?$"), BeforeValidator(_python)]
_Step = Annotated[list[str], Field(min_length=1), BeforeValidator(_words)]


class PinnedFile(Record):
    """A file, known by its hash. One of `pypi`, `url` and `path` says where to get it."""

    pypi: FileName | None = Field(None, description="Its name in the package index.")
    url: Annotated[str, StringConstraints(pattern=r"^https?://")] | None = None
    path: Text | None = Field(None, description="Absolute, or from the finding's folder.")
    sha256: (
        Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{64}$", to_lower=True)] | None
    ) = None

    @property
    def places(self) -> list[str]:
        return [place for place in (self.pypi, self.url, self.path) if place]

    @property
    def pin(self) -> str:
        return f"sha256:{self.sha256}"

    @model_validator(mode="after")
    def _is_pinned(self) -> Self:
        if len(self.places) != 1 or not self.sha256:
            raise ValueError("give `sha256`, and one of `pypi`, `url` and `path`")
        return self


class PinnedSource(PinnedFile):
    """An archive, which is unpacked, or a commit, which is checked out."""

    git: Text | None = Field(None, description="A repository's address or path.")
    commit: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{40}$")] | None = None
    only: list[_Relative] = Field([], description="The files or folders to keep. Default: all.")
    install: bool = Field(False, description="Install it as a package, without its dependencies.")

    @property
    def pin(self) -> str:
        return self.commit or super().pin

    @model_validator(mode="after")
    def _is_pinned(self) -> Self:
        is_commit = self.git and self.commit and not (self.places or self.sha256)
        is_archive = len(self.places) == 1 and self.sha256 and not (self.git or self.commit)
        if not (is_commit or is_archive):
            raise ValueError(
                "give `git` and a full `commit`, or else `sha256` and one of `pypi`, `url` and "
                "`path`"
            )
        return self


class PinnedEnvironment(Record):
    """What some arms need. `citeark build` and `run` build it into a cache."""

    arms: Texts = Field(
        [], description="Values of `impl`, or patterns such as *. Default: its own name."
    )
    paper: FileName | None = Field(None, description="Take it from that paper, by its name.")
    python: _Python | None = Field(None, description="Default: the one that runs citeark.")
    requirements: _Requirements = Field([], description="Installed from locks/NAME.txt.")
    shared: _Requirements = Field(
        [], description="Taken from where citeark is installed, as suits a CUDA build of torch."
    )
    omit: list[FileName] = Field([], description="Dependencies that are not to be installed.")
    system: dict[Text, Text] = Field(
        {}, description="Each system package, and a program, C header or file that shows it."
    )
    gpu: bool = Field(False, description="It needs a GPU, and `build` compiles for that GPU.")
    sources: dict[FileName, PinnedSource] = Field({}, description="By the folder that each gets.")
    data: dict[_Relative, PinnedFile] = Field({}, description="By the name that each gets.")
    files: list[_Relative] = Field([], description="Copied from the finding's folder.")
    build: list[_Step] = Field([], description="Commands, run in the environment's folder.")

    def served(self, name: str) -> list[str]:
        """Its `arms`, or else the one that has its name."""
        return self.arms or [name]

    @property
    def has_interpreter(self) -> bool:
        """Without one it is only a folder, and its arms run where the workload is loaded."""
        installs = any(source.install for source in self.sources.values())
        return bool(self.python or self.requirements or installs)

    @property
    def compiles_for_gpu(self) -> bool:
        return self.gpu and bool(self.build)

    @property
    def pins(self) -> dict[str, str]:
        """As evidence records them. A bare hash would be taken for a secret there."""
        sources = {
            f"source {name}": f"commit:{source.commit}" if source.commit else source.pin
            for name, source in self.sources.items()
        }
        data = {f"data {name}": file.pin for name, file in self.data.items()}
        return sources | data | ({"build commands": digest_of(self.build)} if self.build else {})

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        stated = self.model_dump(exclude_defaults=True, exclude={"paper", "arms"})
        if self.paper and stated.keys() & PinnedEnvironment.model_fields:
            raise ValueError("with `paper`, only `arms` may be given")
        if self.python and self.shared:
            raise ValueError("`shared` packages need citeark's own Python; leave out `python`")
        return self


class DeclaredEnvironment(PinnedEnvironment):
    name: str
    folder: str
    """That of its finding, where its lock and its files are."""

    @property
    def lock_file(self) -> str:
        return lock_file(self.name)


def lock_file(name: str) -> str:
    return f"locks/{name}.txt"


def environment_of(arm: str, environments: Mapping[str, PinnedEnvironment]) -> str | None:
    """The one that names the arm, or else the first with a pattern that fits it."""
    served = {name: environment.served(name) for name, environment in environments.items()}
    named = [name for name, arms in served.items() if arm in arms]
    fitting = [name for name, arms in served.items() if any(fnmatchcase(arm, p) for p in arms)]
    return next(iter(named + fitting), None)
