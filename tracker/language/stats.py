"""The names of the values that a creature can have."""

from tracker.language.reader import END, SIGNED, Reader
from tracker.model.vocabulary import ABILITY_NAMES, SAVES, SKILL, STAT_NAMES

SAVE_NAMES = {**{save: save for save in SAVES}, "fort": "fortitude", "ref": "reflex"}
STATS = {
    **{"natural armour": "natural", "natural armor": "natural", "spell resistance": "sr", "to hit": "attack"},
    **{stat: stat for stat in STAT_NAMES},
    **SAVE_NAMES,
    **{name: short for short, name in ABILITY_NAMES.items()},
    **{"armor": "armour", "attacks": "attack", "initiative": "init"},
}
STAT = f"(?:{'|'.join(STATS)}){END}"
BONUS = rf"{SIGNED}%? (?:to )?(?:skill{END}|{STAT}(?! [0-9]))"
"""`+2 attack`. In `2d8 +2 ac 15` the +2 belongs to the dice."""


def starts_bonus(reader: Reader) -> bool:
    """A sign that touches the word before it, or stands alone, is part of a sum: `1d6+2 natural`, `7 + 2 damage`."""
    return bool(reader.sees(rf"(?<![^ ,])(?![-+] ){BONUS}"))


def read_stat(reader: Reader, until: str = r"[-+]? ?[0-9]|(?:dc|vs|against) ") -> str | None:
    """The name of a skill may have several words, and runs to where the pattern `until` matches."""
    if reader.keyword("skill"):
        return SKILL + (reader.name(until).lower() or reader.lacks("the skill's name"))
    word = reader.keyword(*STATS)
    return STATS[word] if word else None
