"""Turns the cost of a call into one for each byte, key or parameter, where the words ask that."""

from dataclasses import replace
from functools import lru_cache

from citeark.scoring.pairing.convert_units import NoValue
from citeark.scoring.pairing.quantity import Quantity, item_named_in
from citeark.scoring.samples.arm import Arm
from citeark.units import Item, item_of, parse_unit, per_item


def for_each_item(quantity: Quantity, arms: list[Arm], names: list[str]) -> list[Arm]:
    """`names` are those of the arms' metrics, since `bits_per_key` says as much as a unit."""
    stated = [_stated(arm.label, name) for arm, name in zip(arms, names, strict=True)]
    wanted, required = quantity.item, per_item(quantity.written_unit or "")
    if len(arms) > 1 and not (wanted and all(_counts(arm, wanted) for arm in arms)):
        if stated[0] == stated[1]:
            return arms
        wanted = required = next((item for item in stated if item and item.is_part), None)
    if wanted is None:
        return arms
    found = []
    for arm, item in zip(arms, stated, strict=True):
        is_whole = item is None or not item.is_part
        if item != wanted and is_whole and _counts(arm, wanted):
            arm = _divided(arm, wanted, quantity.written_unit if required else None)
        elif item != wanted and required and not is_whole:
            raise NoValue(f"the evidence is per {item and item.name}, not per {wanted.name}")
        elif item != wanted and required and wanted.is_part:
            raise NoValue(
                f"a value per {wanted.name} needs `work` in that unit, as from "
                f'@workload.work("{wanted.name}")'
            )
        found.append(arm)
    return found


@lru_cache(maxsize=1024)
def _stated(label: str, metric: str) -> Item | None:
    return per_item(label) or item_named_in(metric.replace("_", " "))


def _counts(arm: Arm, item: Item) -> bool:
    """Whether its work is made of that item."""
    if arm.per_work or not (arm.work and arm.work_unit):
        return False
    return item_of(arm.work_unit.dimension) == item


def _divided(arm: Arm, item: Item, worded: str | None) -> Arm:
    divided = arm.converted(per_work=True)
    assert divided
    unit, label = arm.unit, f"{arm.label.partition('/')[0]}/{item.name}"
    if worded and parse_unit(worded).converts_to(unit):
        unit, label = parse_unit(worded), worded
    return replace(divided, per_work=False, work=None, unit=unit, label=label)
