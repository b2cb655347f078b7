"""3.5's stat blocks as text: tables, with a tab between their cells."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tracker.bestiary.reading.abilities import d20_paragraphs
from tracker.bestiary.reading.block import Block

_SIZE = r"(?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal)\b"
_TABLE = {
    "hit dice": "hp",
    "initiative": "init",
    "armor class": "ac",
    "armour class": "ac",
    "ac": "ac",
    "attack": "attack",
    "attacks": "attack",
    "full attack": "melee",
    "special attacks": "special attacks",
    "special qualities": "qualities",
    "saves": "saves",
    "abilities": "abilities",
    "challenge rating": "cr",
}
_ROW = re.compile(r"\s*([A-Za-z][A-Za-z /.]{1,30}):[ \t]?(.*)")
_LAST_ROW = "level adjustment"
ENTRY = "\f"
"""Ends the line of a main heading, under which there may be one creature or a family."""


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
            first, *more = line.strip().split("\t")
            rows[label][-1:] = [f"{rows[label][-1]} {first}".strip(), *more]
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


def _proses(lines: list[str], spans: list[tuple[int, int]]) -> list[str]:
    """For each table, what follows it, and then what is said of its family above the first of them."""
    families, family, stops = [], "", []
    for (_, floor), (top, _) in pairwise([(0, 0), *spans]):
        entry = next((place for place in range(top, floor - 1, -1) if lines[place].endswith(ENTRY)), None)
        family = family if entry is None else "\n".join(lines[entry:top])
        families.append(family)
        stops.append(top if entry is None else entry)
    proses, prose = [], ""
    for (_, end), stop, family in reversed(list(zip(spans, [*stops[1:], len(lines)], families, strict=False))):
        own = "\n".join(lines[end:stop])
        # Tables that follow each other share the prose after.
        prose = own if own.strip() or not (stop < len(lines) and lines[stop].startswith("\t")) else prose
        proses.append(f"{prose}\n\n{family}")
    return proses[::-1]


def blocks(lines: list[str]) -> Iterator[tuple[int, Block]]:
    """Tables of one creature, or several side by side."""
    starts = [place for place, line in enumerate(lines) if re.match(r"\s*Hit Dice:", line, re.IGNORECASE)]
    tables, floor = [], 0
    for start, end in pairwise([*starts, len(lines)]):
        rows, length = _rows(lines[start:end])
        top, names = _heading(lines, floor, start, len(rows["hit dice"]))
        floor = min(start + length, end - 3)
        tables.append((top, start + length, names, rows))
    for (top, _, names, rows), prose in zip(tables, _proses(lines, [table[:2] for table in tables]), strict=True):
        paragraphs = d20_paragraphs(prose)
        for column, name in enumerate(names):
            cells = {
                label: row[min(column, len(row) - 1)] for label, row in rows.items() if len(row) in (1, len(names))
            }
            fields = {field: cells[label] for label, field in _TABLE.items() if label in cells}
            fields["melee"] = fields.get("melee") or fields.get("attack", "")
            uneven = [label for label in rows if label in _TABLE and label not in cells]
            fields["notes"] = "; ".join(f"{label.capitalize()}: {' | '.join(rows[label])}" for label in uneven)
            yield top, Block(fields | {"name": name}, "d20", paragraphs)
