"""Stat blocks as text: Pathfinder's, and the tables of 3.5."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tracker.bestiary.reading.abilities import d20_paragraphs
from tracker.bestiary.reading.block import Block
from tracker.bestiary.reading.text import plain_signs

_SIZE = r"(?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal)\b"


def armour_class(text: str) -> str:
    """The number alone, if the rest is only its working and the touch and flat-footed values."""
    usual = r",? ?(?:touch|flat-?\s?footed) -?[0-9]+|\((?:[-+][0-9]+ [^(),]+,? ?)+\)"
    short = re.sub(usual, "", " ".join(plain_signs(text).split()), flags=re.IGNORECASE).strip(" ,;")
    return short if short.isdecimal() else text


_PATHFINDER = {
    **{"init": "init", "ac": "ac", "hp": "hp", "fort": "saves", "defensive abilities": "defences", "dr": "dr"},
    **{"immune": "immune", "resist": "resist", "sr": "sr", "weaknesses": "weaknesses", "weakness": "weaknesses"},
    **{
        "melee": "melee",
        "ranged": "ranged",
        "str": "abilities",
        "sq": "qualities",
        "special attacks": "special attacks",
    },
}
_UNUSED = (
    "senses|perception|aura|speed|spd|space|reach|special attack|base atk|feats|skills|languages|source|xp|gear"
    "|combat gear|other gear|environment|organization|treasure|before combat|during combat|morale|base statistics"
    r"|[\w ()-]{0,30}(?:spell-like abilities|spells known|spells prepared|extracts prepared)"
    r"|(?:defenses?|offense|statistics|tactics|ecology)$"
)
# A label begins a line or follows a semicolon. Those of defences are also known by their capitals after a comma.
_LABEL = re.compile(
    rf"(?:^|; ?)(?i:({'|'.join(_PATHFINDER)})|{_UNUSED})(?![\w-]):?|[, ] ?(DR|SR|Immune|Resist|Weaknesses) (?=\w)", re.M
)
_HP_LINE = re.compile(r"hp:? [0-9]", re.IGNORECASE)
_TITLE_LINE = re.compile(
    r"(.*?)[\s,(]*\bCR ([0-9]+(?:/[0-9]+)?|[-–—½⅓¼])\)?(?: ?/ ?MR [0-9]+)?(?:\s+XP [0-9,]+)?", re.I
)
_PROSE = re.compile(r"^special abilities$", re.IGNORECASE | re.MULTILINE)


def _pathfinder(lines: list[str]) -> Block:
    title = _TITLE_LINE.fullmatch(lines[0].strip())
    fields = {"name": title[1], "cr": title[2]} if title else {"name": lines[0]}
    table, *prose = _PROSE.split("\n".join(" ".join(line.split()) for line in lines[1:]), maxsplit=1)
    labels = list(_LABEL.finditer(table))
    tactics = False
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(table)], strict=False):
        field = _PATHFINDER.get((label[1] or label[2] or "").lower())
        # Tactics quote the figures that the creature would have without its spells.
        tactics = {"tactics": True, "base statistics": True, "statistics": False}.get(label[0].lower(), tactics)
        if field and not tactics and (field not in fields or field == "dr"):
            text = table[label.end() : end].split("\n\n")[0].strip(" ,;\n")
            text = f"{label[1]} {text}" if field in ("saves", "abilities") else text
            fields[field] = f"{fields[field]}; {text}" if field in fields else text
    return Block(fields | {"ac": armour_class(fields.get("ac", ""))}, "d20", d20_paragraphs("".join(prose)))


def pathfinder_blocks(lines: list[str]) -> Iterator[tuple[int, Block]]:
    """Each with the place of its first line. A block begins at its `CR`, or else at the top of its paragraph."""
    starts: list[int] = []
    floor = 0
    for place, line in enumerate(lines):
        if _HP_LINE.match(line.strip()) and any(
            re.match(r"\s*AC:? [0-9]", each, re.I) for each in lines[max(0, place - 4) : place]
        ):
            starts.append(_title_place(lines, floor, place))
            floor = place + 1
    for start, end in pairwise([*starts, len(lines)]):
        block = lines[start:end]
        if block[1:] and re.match(r"\s*CR [0-9]", block[1], re.IGNORECASE):
            block = [f"{block[0]} {block[1].strip()}", *block[2:]]
        yield (
            start,
            _pathfinder(
                block if not _LABEL.match(block[0].strip()) or _TITLE_LINE.fullmatch(block[0]) else ["", *block]
            ),
        )


def _title_place(lines: list[str], floor: int, hp: int) -> int:
    above = [place for place in range(hp - 1, max(floor, hp - 40) - 1, -1) if lines[place].strip()]
    for place, before in zip(above, [*above[1:], None], strict=True):
        if title := _TITLE_LINE.fullmatch(lines[place].strip()):
            return place if title[1] or before is None else before
    init = next(
        (place for place in above if re.match(r"\s*Init\b", lines[place], re.IGNORECASE)), above[0] if above else hp
    )
    while init > floor and lines[init - 1].strip():
        init -= 1
    return init


_TABLE = {
    **{"hit dice": "hp", "initiative": "init", "armor class": "ac", "armour class": "ac", "ac": "ac"},
    **{"attack": "attack", "attacks": "attack", "full attack": "melee", "special qualities": "qualities"},
    **{"saves": "saves", "abilities": "abilities", "challenge rating": "cr", "special attacks": "special attacks"},
}
_ROW = re.compile(r"\s*([A-Za-z][A-Za-z /.]{1,30}):[ \t]?(.*)")
_LAST_ROW = "level adjustment"


def _rows(lines: list[str]) -> tuple[dict[str, list[str]], int]:
    """A table's cells by label, and how many lines it takes. A line without a label goes on from the one before."""
    rows: dict[str, list[str]] = {}
    label = ""
    for place, line in enumerate(lines):
        row = _ROW.fullmatch(line)
        if rows.get(_LAST_ROW, [""])[0] or (row and row[1].lower() in rows):
            return rows, place
        if row:
            label = row[1].lower()
            rows[label] = row[2].strip(" ").removeprefix("\t").rstrip().split("\t")
        elif line.strip():
            if not lines[place - 1].strip() and rows[label][0]:
                return rows, place
            rows[label][-1] += " " + line.strip()
    return rows, len(lines)


def _heading(lines: list[str], floor: int, start: int, count: int) -> tuple[int, list[str]]:
    """Where a table's heading begins, and the name of each of its columns."""
    above = [place for place in range(start - 1, max(floor, start - 6) - 1, -1) if lines[place].strip()]
    kinds = r"(?:Aberration|Animal|Construct|Dragon|Elemental|Fey|Giant|Humanoid|Magical|Monstrous|Ooze|Outsider|Plant|Undead|Vermin)"
    if above[1:] and re.match(
        rf"\s*(?:Size/Type:\s*)?{_SIZE}(?:-size)? {kinds}|\s*Size/Type:", lines[above[0]], re.IGNORECASE
    ):
        del above[0]
    if not above:
        return start, [""] * count
    names = [name for name in lines[above[0]].split("\t") if name.strip()]
    return above[0], names if len(names) == count else [""] * count


def table_blocks(lines: list[str]) -> Iterator[tuple[int, Block]]:
    """3.5's tables, of one creature or several side by side. Tables that follow each other share the prose after."""
    starts = [place for place, line in enumerate(lines) if re.match(r"\s*Hit Dice:", line, re.IGNORECASE)]
    tables, floor = [], 0
    for start, end in pairwise([*starts, len(lines)]):
        rows, length = _rows(lines[start:end])
        top, names = _heading(lines, floor, start, len(rows["hit dice"]))
        floor = min(start + length, end - 3)
        tables.append((top, start + length, names, rows))
    proses, prose, below = [], "", len(lines)
    for top, end, _, _ in reversed(tables):
        own = "\n".join(lines[end:below])
        prose = own if own.strip() or not (below < len(lines) and lines[below].startswith("\t")) else prose
        proses.append(prose)
        below = top
    for (top, _, names, rows), prose in zip(tables, reversed(proses), strict=True):
        paragraphs = d20_paragraphs(prose)
        for column, name in enumerate(names):
            cells = {
                label: row[min(column, len(row) - 1)] for label, row in rows.items() if len(row) in (1, len(names))
            }
            fields = {field: cells[label] for label, field in _TABLE.items() if label in cells}
            fields["melee"] = fields.get("melee") or fields.get("attack", "")
            uneven = [label for label in rows if label in _TABLE and label not in cells]
            fields["notes"] = "; ".join(f"{label.capitalize()}: {' | '.join(rows[label])}" for label in uneven)
            yield top, Block(fields | {"name": name, "ac": armour_class(fields.get("ac", ""))}, "d20", paragraphs)
