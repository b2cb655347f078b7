"""The names of the values that a creature can have."""

from tracker.language.reader import END, SIGNED, Reader, quote
from tracker.model.vocabulary import ABILITIES, ARMOUR_TYPES, SAVES, SKILL

SAVE_NAMES = {**{save: save for save in SAVES}, "fort": "fortitude", "ref": "reflex"}
_ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
STATS = {
    **{"natural armour": "natural", "natural armor": "natural", "spell resistance": "sr", "to hit": "attack"},
    **{stat: stat for stat in (*ABILITIES, *ARMOUR_TYPES, "dodge", "ac", "glance", "attack", "damage", "saves")},
    **{stat: stat for stat in ("resilience", "sr", "concealment", "init", "hp")},
    **SAVE_NAMES,
    **dict(zip(_ABILITY_NAMES, ABILITIES, strict=True)),
    **{"armor": "armour", "attacks": "attack", "initiative": "init"},
}
STAT = f"(?:{'|'.join(STATS)}){END}"


def starts_bonus(reader: Reader) -> bool:
    """`+2 attack` begins a trait, but in `2d8 +2 ac 15` the +2 belongs to the dice."""
    return bool(reader.sees(rf"{SIGNED}%? (?:to )?(?:skill{END}|{STAT}(?! [0-9]))"))


def read_stat(reader: Reader) -> str | None:
    if reader.keyword("skill"):
        return SKILL + (
            reader.name(until=r"[-+]? ?[0-9]|(?:dc|vs|against) ").lower() or reader.lacks("the skill's name")
        )
    word = reader.keyword(*STATS)
    return STATS[word] if word else None


def write_stat(stat: str) -> str:
    skill = stat.removeprefix(SKILL)
    return stat if skill == stat or skill.isalpha() else SKILL + quote(skill)
