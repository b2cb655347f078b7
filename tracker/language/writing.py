"""Writing traits, each in a form that reads as the same trait."""

import re
from collections.abc import Iterable

from tracker.dice import Dice
from tracker.language.amounts import write_damage, write_property, write_unless
from tracker.language.defences import write_defence
from tracker.language.durations import write_duration
from tracker.language.reader import Reader, quote
from tracker.language.stats import write_stat
from tracker.language.traits import starts_trait
from tracker.model.combatant import Combatant
from tracker.model.state import State
from tracker.model.trait import (
    Defence,
    Duration,
    Flag,
    Healing,
    HitPoints,
    Initiative,
    Link,
    Note,
    Ongoing,
    Rolled,
    Trait,
    Uses,
    Value,
    Weapon,
)
from tracker.rules.stacking import SCORES


def _title(name: str) -> str:
    words = name.split()
    plain = re.fullmatch(r"[^\W\d_][\w' -]*", name) and not any(starts_trait(Reader(word + " 1")) for word in words)
    return name if plain and not re.search(r"\d", name) else quote(name)


def _value(value: Value, in_effect: bool) -> str:
    stat = write_stat(value.stat)
    if value.kind == "base":
        unsigned = in_effect or value.stat in SCORES
        return f"{stat} {value.amount}" if unsigned else f"{stat} {value.amount:+}"
    if value.stat in ("sr", "concealment") and value.amount >= 0:
        return f"{stat} {value.amount}{'%' if stat == 'concealment' else ''}"
    return f"{value.amount:+} {stat}"


def write_trait(trait: Trait, state: State | None = None, in_effect: bool = False) -> str:
    """The state is needed only for traits that name another combatant."""
    match trait:
        case Defence():
            return write_defence(trait)
        case Value():
            return _value(trait, in_effect)
        case Healing():
            return f"{trait.kind} {trait.amount}" + (f" unless {write_unless(trait.unless)}" if trait.unless else "")
        case Rolled():
            return f"{trait.kind} {trait.dice}"
        case Weapon():
            bonuses = "/".join(f"{bonus:+}" for bonus in trait.bonuses)
            properties = f" with {' '.join(map(write_property, trait.properties))}" if trait.properties else ""
            return f"weapon {_title(trait.name)} {bonuses} {write_damage(trait.damage)}{properties}{' natural' * trait.natural}"
        case Ongoing():
            return f"ongoing {write_damage(trait.damage)}"
        case Flag():
            return trait.kind
        case Note():
            return f"note {quote(trait.text)}"
        case Uses():
            return f"uses {_title(trait.name)} {f'{trait.left}/' if trait.left < trait.most else ''}{trait.most}"
        case HitPoints():
            return f"hp {'' if trait.current is None else f'{trait.current}/'}{trait.maximum}"
        case Initiative():
            return f"init {'=' if trait.result < 0 else ''}{trait.result}"
        case Link():
            assert state
            return f"{trait.kind} {_title(state.roster[trait.who].name)}"
        case Duration():
            assert state
            return write_duration(trait, state)


def write_traits(traits: Iterable[Trait], state: State | None = None, in_effect: bool = False) -> str:
    return ", ".join(write_trait(trait, state, in_effect) for trait in traits)


def own_traits(c: Combatant) -> list[Trait]:
    """What would add this creature again, unhurt and with no effects."""
    flags = [Flag(kind="pc")] if c.pc else []
    if (c.own_side == "party") != c.pc:
        flags.append(Flag(kind="foe" if c.pc else "ally"))
    if c.own_hidden:
        flags.append(Flag(kind="hidden"))
    hit_points = [HitPoints(kind="hp", maximum=Dice(bonus=c.own_max_hp))] if c.own_max_hp else []
    return [*flags, *hit_points, *c.traits]
