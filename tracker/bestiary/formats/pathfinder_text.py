"""Pathfinder's stat blocks as text: one label a line, wrapped as on the page, or all run into one line."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tracker.bestiary.reading.abilities import d20_paragraphs
from tracker.bestiary.reading.block import Block

_FIELDS = {
    "Init": "init",
    "AC": "ac",
    "hp": "hp",
    "Fort": "saves",
    "Defensive Abilities": "defences",
    "DR": "dr",
    "Immune": "immune",
    "Resist": "resist",
    "SR": "sr",
    "Weaknesses": "weaknesses",
    "Weakness": "weaknesses",
    "Melee": "melee",
    "Ranged": "ranged",
    "Special Attacks": "special attacks",
    "Str": "abilities",
    "SQ": "qualities",
}
_FIELD_OF = {label.lower(): field for label, field in _FIELDS.items()}
_USED = "|".join(label + r"(?=:?\s[-–—0-9])" * (label in ("AC", "hp", "Str")) for label in _FIELDS)
_UNUSED = (
    "Senses|Perception|Aura|Speed|Spd|Space|Reach|Special Attack|Base Atk|Feats|Skills|Languages|Source|XP|Combat Gear"
    "|Other Gear|Gear|Environment|Organization|Treasure|Before Combat|During Combat|Morale|Base Statistics"
    r"|(?:[A-Z][\w()-]{1,20} ){0,2}(?:Spell-Like Abilities|Spells Known|Spells Prepared|Extracts Prepared)"
)
_SECTIONS = "DEFENSES?|OFFENSE|STATISTICS|TACTICS|ECOLOGY|SPECIAL ABILITIES"
# A label begins a line or follows a semicolon. Those of defences are also known by their capitals after a comma.
_LABEL = re.compile(
    rf"(?:^|; ?)(?i:({_USED})|{_UNUSED}|(?:{_SECTIONS})$)(?![\w-]):?|[, ] ?(DR|SR|Immune|Resist|Weaknesses) (?=\w)",
    re.MULTILINE,
)
_RUN_TOGETHER = re.compile(r"\bAC [0-9].{0,300} hp [0-9]|\w\)? Init [-+–−][0-9]|\bSpeed .{0,200} (?:Melee|Ranged) ")
_LOST_BREAK = re.compile(rf"(?<![;,(]) (?=(?:{_USED}|{_UNUSED}|{_SECTIONS})\b)|(?<=SPECIAL ABILITIES) |(?<=\.)  ")
_TITLE_LINE = re.compile(
    r"(?i)(.{0,200}?)[\s,(]*\bCR ([0-9]+(?:/[0-9]+)?|[-–—½⅓¼])\)?(?: ?/ ?MR [0-9]+)?(?:\s+XP [0-9,]+)?"
)
_PROSE = re.compile(r"^special abilities$", re.IGNORECASE | re.MULTILINE)


def _labels(table: str) -> list[re.Match[str]]:
    """A line that begins in lower case, such as `ranged touch`, goes on from the one before."""
    found = list(_LABEL.finditer(table))
    return found if table.islower() else [each for each in found if each[1] == "hp" or not each[0].islower()]


def _block(lines: list[str]) -> Block:
    title = _TITLE_LINE.fullmatch(lines[0].strip())
    fields = {"name": title[1], "cr": title[2]} if title else {"name": lines[0]}
    table, *prose = _PROSE.split("\n".join(" ".join(line.split()) for line in lines[1:]), maxsplit=1)
    labels = _labels(table)
    tactics = False
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(table)], strict=False):
        field = _FIELD_OF.get((label[1] or label[2] or "").lower())
        # Tactics quote the figures that the creature would have without its spells.
        tactics = {"tactics": True, "base statistics": True, "statistics": False}.get(label[0].lower(), tactics)
        if field and not tactics and (field not in fields or field in ("dr", "immune", "resist", "weaknesses")):
            text = table[label.end() : end].split("\n\n")[0].strip(" ,;\n")
            text = f"{label[1]} {text}" if field in ("saves", "abilities") else text
            fields[field] = f"{fields[field]}; {text}" if field in fields else text
    return Block(fields, "d20", d20_paragraphs("".join(prose)))


def _with_title(lines: list[str]) -> list[str]:
    """Its first line is then its name and CR, or empty if it was copied without them."""
    if lines[1:] and re.match(r"\s*CR [0-9]", lines[1], re.IGNORECASE):
        return [f"{lines[0]} {lines[1].strip()}", *lines[2:]]
    first = lines[0].strip()
    return ["", *lines] if _LABEL.match(first) and not _TITLE_LINE.fullmatch(first) else lines


def _start(lines: list[str], floor: int, hp: int) -> int:
    """A block begins at its `CR`, or else at the top of the paragraph that has its initiative."""
    above = [place for place in range(hp - 1, max(floor, hp - 40) - 1, -1) if lines[place].strip()]
    for place, before in zip(above, [*above[1:], None], strict=False):
        if title := _TITLE_LINE.fullmatch(lines[place].strip()):
            return place if title[1] or before is None else before
    start = next((place for place in above if re.match(r"(?i)\s*Init\b", lines[place])), above[0] if above else hp)
    while start > floor and lines[start - 1].strip():
        start -= 1
    return start


def blocks(given: list[str]) -> Iterator[tuple[int, Block]]:
    """Each with the place of its first line. One is known by a line of hit points, closely after one of armour class."""
    places: list[int] = []
    lines: list[str] = []
    for place, whole in enumerate(given):
        parts = _LOST_BREAK.split(whole) if _RUN_TOGETHER.search(whole) else [whole]
        places += [place] * len(parts)
        lines += parts
    starts, floor = [], 0
    for place, line in enumerate(lines):
        near = lines[max(0, place - 4) : place]
        if re.match(r"(?i)\s*hp:? [0-9]", line) and any(re.match(r"(?i)\s*AC:? [0-9]", each) for each in near):
            starts.append(_start(lines, floor, place))
            floor = place + 1
    for start, end in pairwise([*starts, len(lines)]):
        yield places[start], _block(_with_title(lines[start:end]))
