"""Where a combatant's traits come from: itself, its effects and its injuries."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.model.combatant import Combatant
from tracker.model.injury import Injury, Severity
from tracker.model.state import Options
from tracker.model.trait import KeptTrait


class Origin(NamedTuple):
    name: str
    """Empty for the creature's own traits."""
    traits: tuple[KeptTrait, ...]
    effect: int | None = None
    """Its place among the creature's effects."""
    since: int = 0


def lingering_grade(injury: Injury) -> Severity:
    return (
        "lethal" if injury.dc is None else "critical" if injury.dc > 15 else "severe" if injury.dc > 10 else "moderate"
    )


def origins(c: Combatant, options: Options) -> Iterator[Origin]:
    yield Origin("", c.traits)
    for place, effect in enumerate(c.effects):
        yield Origin(effect.name, effect.traits, place, effect.since)
    for injury in c.injuries:
        if lingering := options.lingering.get(lingering_grade(injury)):
            yield Origin(injury.name or injury.title, lingering)


def all_traits(c: Combatant, options: Options) -> list[KeptTrait]:
    return [trait for origin in origins(c, options) for trait in origin.traits]
