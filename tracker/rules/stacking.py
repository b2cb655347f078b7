"""What stacks: a total is a base, plus the bonuses and penalties that the table lets count."""

from itertools import groupby
from typing import NamedTuple

from tracker.model.combatant import Combatant
from tracker.model.state import Options
from tracker.model.vocabulary import ABILITIES, ARMOUR_TYPES, SAVES, SKILL
from tracker.rules.sources import Origin, all_traits, origins


class Row(NamedTuple):
    feeds: tuple[str, ...]
    """The totals that a bonus of this name goes to. With none, it is its own."""
    stacks: bool = True
    ceiling: int | None = None
    group: str = ""
    """Bonuses of one group are set against each other, and against the ceiling."""
    item_limit: int | None = None


TABLE = {
    **dict.fromkeys(ABILITIES, Row((), ceiling=12)),
    "attack": Row((), ceiling=20),
    "damage": Row((), ceiling=100),
    **dict.fromkeys(SAVES, Row((), ceiling=20, item_limit=12)),
    "saves": Row(SAVES, ceiling=20, item_limit=12),
    "resilience": Row((), ceiling=20),
    SKILL: Row((), ceiling=50),
    "ac": Row((), ceiling=20),
    "dodge": Row(("ac",), ceiling=20),
    **{kind: Row(("ac",), stacks=False, group=kind) for kind in ARMOUR_TYPES},
    "concealment": Row((), stacks=False),
    "sr": Row((), stacks=False),
    "glance": Row(()),
    "init": Row(()),
}
SCORES = ("ac", "glance", *ABILITIES)
"""The stats whose base is written without a sign."""


class Term(NamedTuple):
    """One bonus or penalty, or what a limit takes off again."""

    amount: int
    stat: str
    origin: Origin | None = None
    outdone_by: "Term | None" = None
    limit: str = ""

    @property
    def source(self) -> str:
        """The effect or injury that it comes from, if any."""
        return self.origin.name if self.origin else ""


class Total(NamedTuple):
    base: int | None
    base_origin: str
    terms: tuple[Term, ...]

    @property
    def value(self) -> int:
        return (self.base or 0) + sum(term.amount for term in self.terms if not term.outdone_by)


def _row(stat: str) -> Row:
    return TABLE[SKILL if stat.startswith(SKILL) else stat]


def _fed(stat: str) -> tuple[str, ...]:
    return () if stat == "hp" else _row(stat).feeds or (stat,)


def total(c: Combatant, stat: str, options: Options) -> Total:
    base, base_origin, terms = None, "", []
    for origin in origins(c, options):
        for trait in origin.traits:
            if trait.kind == "base" and trait.stat == stat:
                base, base_origin = trait.amount, origin.name
            elif trait.kind == "bonus" and stat in _fed(trait.stat):
                terms.append(Term(trait.amount, trait.stat, origin))
    terms.sort(key=_group)
    return Total(base, base_origin, tuple(t for _, group in groupby(terms, _group) for t in _stacked(list(group))))


def _group(term: Term) -> str:
    return _row(term.stat).group


def _stacked(terms: list[Term]) -> list[Term]:
    row = _row(terms[0].stat)
    if not row.stacks:
        best, worst = max(terms, key=lambda t: t.amount), min(terms, key=lambda t: t.amount)
        rivals = [(term, best if term.amount >= 0 else worst) for term in terms]
        return [term if term is rival else term._replace(outdone_by=rival) for term, rival in rivals]
    if row.item_limit is not None:
        for origin, own in groupby(list(terms), lambda term: term.origin):
            excess = sum(term.amount for term in own) - row.item_limit
            if excess > 0 and origin and any(trait.kind == "item" for trait in origin.traits):
                terms.append(Term(-excess, "", limit=f"{origin.name} is capped at +{row.item_limit}, as one item"))
    if row.ceiling is not None and (excess := sum(term.amount for term in terms) - row.ceiling) > 0:
        terms.append(Term(-excess, "", limit=f"capped at the ceiling of +{row.ceiling}"))
    return terms


def totals(c: Combatant, options: Options) -> dict[str, Total]:
    """Every total that has a base or a bonus, in the order of first mention."""
    stats = [fed for t in all_traits(c, options) if t.kind == "base" or t.kind == "bonus" for fed in _fed(t.stat)]
    return {stat: total(c, stat, options) for stat in dict.fromkeys(stats)}


def stat_title(stat: str) -> str:
    return stat.upper() if stat in ("ac", "sr") else stat.removeprefix(SKILL).title()
