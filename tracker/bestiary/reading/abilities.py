"""The named paragraphs of a stat block."""

import re
from collections.abc import Iterator, Sequence

from tracker.bestiary.reading.attacks import ATTACK_ROLL, read_action
from tracker.bestiary.reading.block import Ability, Statement, remark
from tracker.bestiary.reading.defences import read_regained
from tracker.model.trait import Flag, Uses

_SMALL_WORD = r"of|the|and|or|to|in|into|on|at|as|by|for|with|an?|from|\+[1-9]"
_TITLE = rf"[A-Z][\w'’/-]{{0,40}}(?: (?:[A-Z][\w'’/-]{{0,40}}|{_SMALL_WORD})){{0,6}}(?:\s\([^()]{{1,80}}\))?"
_ATTACK = rf"{_TITLE}[.:]\s(?:Melee|Ranged)\s"
# In text broken as on the page, a line that begins with capitals is a title only after a full stop, or before an attack.
_FIFTH = re.compile(rf"(?:\A|(?<=[.:)]\n)|(?<=\n\n)|(?:(?<=\n)|(?<=\. ))(?={_ATTACK}))({_TITLE})[.:]\s")
# A list of spells ends without a full stop.
_SPELLS = re.compile(
    rf"^((?i:at will|cantrips|[0-9]/day|[0-9]\w\w level)[^.]{{0,400}}?)(?=\n{_TITLE}\.\s)", re.MULTILINE
)
PARAGRAPH = rf"{_TITLE}\. [A-Z]"
"""How a named paragraph begins."""
_SECTION = re.compile(r"^(?:traits|(?:bonus |legendary |lair |mythic )?actions|reactions)$", re.I | re.MULTILINE)
_D20 = re.compile(rf"(?:(?:^|(?<=\. ))({_TITLE}?) ?\((?:Ex|Su|Sp)\):?|^({_TITLE}):)\s", re.MULTILINE)
_LABELS = ("Hit", "Failure", "Success", "Failure or Success", "Response", "Trigger", "Miss", "Hit or Miss")
_DEFENSIVE = re.compile(r"immun|vulnerab|resist|regenerat|fast healing|reduction|weakness|suscept|absorption", re.I)
_PROTECTS = re.compile(
    r"\b(?:has|gains) (?:resistance|immunity|vulnerability) to|(?:immun|resistan|vulnerab)\w+ to [\w ,]{0,40}damage"
    r"|takes no damage|drops to 1 hit point|reduced to 1 hit point|regains [0-9]+ hit points at the start",
    re.IGNORECASE,
)
_MAGIC_WEAPONS = re.compile(r"(?:weapon )?attacks are magical\.", re.IGNORECASE)


def fifth_paragraphs(text: str) -> list[Ability]:
    """`Pack Tactics. The wolf has ...`, perhaps broken into lines as on the page."""
    text = _SECTION.sub("\n", re.sub(r"(?<=[a-z])(?<!foot)-\n(?=[a-z])", "", text))
    text = _SPELLS.sub(r"\1.", text)
    titles = [
        found
        for found in _FIFTH.finditer(text)
        if found[1] not in _LABELS
        and not re.search("(?:Saving Throw|Attack Roll|Weapon Attack|Spell Attack)$", found[1])
    ]
    ends = [*(found.start() for found in titles[1:]), len(text)]
    return [(found[1], text[found.end() : end]) for found, end in zip(titles, ends, strict=False)]


def d20_paragraphs(text: str) -> list[Ability]:
    """`Regeneration (Ex): Fire and acid ...`, up to the next empty line. Text before the first has no title."""
    found = []
    for paragraph in re.split(r"\n\s*\n", text):
        before, *parts = _D20.split(paragraph)
        found.append(("", before))
        found += [(one or other, body) for one, other, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True)]
    return found


def read_d20(abilities: Sequence[Ability]) -> Iterator[Statement]:
    """The table has already named these defences. Their paragraphs are the small print."""
    return (remark(f"{title}:", text) for title, text in abilities if _DEFENSIVE.search(title))


def read_fifth(abilities: Sequence[Ability]) -> Iterator[Statement]:
    magic = any("weapons" in title.lower() and _MAGIC_WEAPONS.search(text) for title, text in abilities)
    for title, text in abilities:
        name = title.lower()
        if ATTACK_ROLL.search(text):
            yield from read_action(title, text, magic)
        elif name == "regeneration":
            yield read_regained(text)
        elif name == "evasion":
            yield Statement("", title, (Flag(kind="evasion"),))
        elif found := re.fullmatch(r"legendary resistance \(([1-9])/day(.*)\)", name):
            uses = Uses(kind="uses", name="Legendary Resistance", left=int(found[1]), most=int(found[1]))
            yield Statement("", title, (uses,))
            if found[2]:
                yield remark("Also:", title)
        elif _DEFENSIVE.search(title) or _PROTECTS.search(text):
            yield Statement(f"{title}:", text)
        elif name.startswith("multiattack") or re.search(r"\([0-9]+d[0-9].{0,20}\) \w+ damage", text):
            yield remark(f"{title}:", text)
        else:
            yield remark("Also:", title)
