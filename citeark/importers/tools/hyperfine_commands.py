"""Finds the template from which hyperfine made a command, so that its runs share one case."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

_TEMPLATES_TRIED = 4096
_MOST_SPOTS = 32


class Command(NamedTuple):
    text: str
    setting: dict[str, str]


def as_typed(commands: list[Command]) -> list[str]:
    """Each command as it was typed, with {n} in the place of a parameter's value.

    A 1 may also stand there by chance, so a template must give the command under every value.
    Under each value the commands come in the same order.
    """
    seen = Counter[object]()
    siblings: dict[int, list[Command]] = defaultdict(list)
    places = []
    for command in commands:
        setting = tuple(command.setting.items())
        seen[setting] += 1
        places.append(seen[setting])
        siblings[seen[setting]].append(command)
    templates = {
        place: next((t for t in _templates(own[0]) if all(_gives(t, one) for one in own)), None)
        for place, own in siblings.items()
    }
    return [templates[place] or one.text for place, one in zip(places, commands, strict=True)]


def _templates(command: Command) -> Iterator[str]:
    """Those with the most parameters first."""
    typed = command.text
    spots = [
        (found.start(), found.end(), f"{{{key}}}")
        for key, text in command.setting.items()
        if text
        for found in re.finditer(re.escape(text), typed)
    ]
    spots = sorted(spots)[:_MOST_SPOTS]
    choices = (one for size in range(len(spots), -1, -1) for one in combinations(spots, size))
    for choice in islice(choices, _TEMPLATES_TRIED):
        parts, end = [], 0
        for start, stop, field in choice:
            parts += [typed[end:start], field]
            end = stop
        yield "".join(parts) + typed[end:]


def _gives(template: str, command: Command) -> bool:
    filled = re.sub(
        r"\{([^{}]*)\}", lambda found: command.setting.get(found[1], found[0]), template
    )
    return filled == command.text
