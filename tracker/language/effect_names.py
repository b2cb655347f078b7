"""The names of effects."""

import re

from tracker.errors import Refusal
from tracker.language.amounts import AMOUNT
from tracker.language.line import Line
from tracker.language.reader import END, NUMBER, Reader, quote
from tracker.language.stats import STATS
from tracker.language.strikes import STARTS_SAVE
from tracker.language.traits import NEEDS_MORE, STARTS
from tracker.model.state import State
from tracker.model.vocabulary import ABILITIES, CONDITIONS, USUAL_SPELLS

_JARGON = ("ac", "sr", "hp", "init", "fort", "ref", "glance", "concealment", "spell resistance", *ABILITIES)
_EVERYDAY_STATS = "|".join(word for word in STATS if word not in _JARGON)
_STILL_THE_NAME = (
    rf"(?:{NEEDS_MORE})(?:$|,| (?:for|until|till|potency|save){END})|(?:{_EVERYDAY_STATS}) {NUMBER}(?:{END}|d[0-9]|r)"
)
"""`Fire Resistance for 3` and `Mage Armour 3` end in a word that could have begun a trait."""
AFTER_NAME = rf"(?:{AMOUNT}(?:{END}|[-+r])|potency |{STARTS_SAVE}|(?!{_STILL_THE_NAME})(?:{STARTS}))"


def known_effects(state: State) -> list[str]:
    """The names that the campaign has used, the latest first, and then the usual conditions."""
    return list(dict.fromkeys([*(spell.name for spell in reversed(state.spells.values())), *CONDITIONS]))


def known_effect_at(reader: Reader, state: State) -> str | None:
    """The longest known name that comes next, and is the whole of a name."""
    ahead, found = reader.remainder.casefold(), []
    for name in known_effects(state):
        for written in (name.casefold(), quote(name.casefold())):
            if ahead.startswith(written) and Reader(ahead[len(written) :]).sees(rf"$| ?,| {AFTER_NAME}"):
                found.append(name)
    return max(found, key=len, default=None)


def read_effect_name(line: Line) -> str:
    """The usual conditions are capitalised, and other names are as first typed."""
    line.offer(known_effects(line.state))
    quoted, known = line.sees('"'), known_effect_at(line, line.state)
    if known and not quoted:
        name = line.remainder[: len(known)]
        line.go_to(line.pos + len(known))
    else:
        name = "" if line.sees(rf"{AMOUNT}|[-+]\d|for \d|until ") else line.name(until=AFTER_NAME)
        if not name:
            line.lacks("the effect's name, such as Prone or Bless")
        if not (quoted or line.short_form or name.lower() in USUAL_SPELLS):
            _check_is_no_target(line, name)
    return next((each for each in known_effects(line.state) if each.casefold() == name.casefold()), name)


def _check_is_no_target(line: Line, name: str) -> None:
    """`effect g1 g2 Prone` would otherwise put "g2 Prone" on Goblin 1."""
    first, _, rest = name.partition(" ")
    numbered = re.fullmatch(r"(\D+)[-0-9]+", first)
    if first.startswith("@") or (numbered and line.names.begun(numbered[1])) or (rest and line.names.begun(first)):
        other = f"{rest} on {first} too" if rest else "another target"
        raise Refusal(
            f'"{name}" could be the effect\'s name, or {other}. Quote it ({quote(name)}), or join the targets with commas'
        )
