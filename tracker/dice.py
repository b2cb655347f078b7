"""Dice expressions such as `2d6+3`. A plain number is an expression without dice."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from tracker import limits
from tracker.errors import Refusal

_TERM = r"([-+]*+)(?:([0-9]*+)d([0-9]++|%)|([0-9]++))"
"""Signs, and then a count and sides, or a number."""


@dataclass(frozen=True, slots=True)
class Dice:
    terms: tuple[tuple[int, int], ...] = ()
    """Pairs of count and sides. Dice that are subtracted have a negative count."""
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Dice":
        text = re.sub(r"[\s,]", "", text.lower())
        if not re.fullmatch(f"(?:{_TERM}(?=[-+]|$))+", text):
            raise ValueError(f"{text!r} is not dice")
        terms, bonus = [], 0
        for signs, count, sides, number in re.findall(_TERM, text):
            sign = -1 if signs.count("-") % 2 else 1
            if number:
                bonus += sign * limits.AMOUNT.check(int(number))
            else:
                terms.append((sign * int(count or 1), limits.SIDES.check(100 if sides == "%" else int(sides))))
        if any(0 in term for term in terms):
            raise Refusal(f"{text} cannot be rolled: it needs at least one die of at least one side")
        dice = cls(tuple(terms), limits.AMOUNT.check(bonus))
        limits.DICE.check(dice.count)
        return dice

    def __str__(self) -> str:
        rolled = "".join(f"{count:+}d{sides}" for count, sides in self.terms)
        bonus = f"{self.bonus:+}" if self.bonus or not rolled else ""
        if rolled.startswith("-"):
            # An amount that began with a minus would be refused when it is read back.
            return f"{self.bonus}{rolled}" if self.bonus >= 0 else f"0{rolled}{bonus}"
        return (rolled + bonus).removeprefix("+")

    def plus(self, bonus: int) -> "Dice":
        return Dice(self.terms, self.bonus + bonus)

    def times(self, factor: int) -> "Dice":
        return Dice(tuple((count * factor, sides) for count, sides in self.terms), self.bonus * factor)

    @property
    def count(self) -> int:
        return sum(abs(count) for count, _ in self.terms)

    @property
    def lowest(self) -> int:
        return self.bonus + sum(min(count, count * sides) for count, sides in self.terms)

    @property
    def highest(self) -> int:
        return self.bonus + sum(max(count, count * sides) for count, sides in self.terms)

    def _each(self) -> Iterator[tuple[int, int]]:
        for count, sides in self.terms:
            yield from [(1 if count > 0 else -1, sides)] * abs(count)

    def faces(self, source: Random) -> list[int]:
        # random() is the one method whose sequence Python promises to keep from version to version.
        return [sign * (int(source.random() * sides) + 1) for sign, sides in self._each()]

    def chances(self) -> dict[int, float]:
        """The chance of each total."""
        ways = [1]
        for _, sides in self._each():
            running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
            ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
        every = sum(ways)
        return {total: count / every for total, count in enumerate(ways, self.lowest)}


def die(sides: int, bonus: int = 0) -> Dice:
    return Dice(((1, sides),), bonus)
