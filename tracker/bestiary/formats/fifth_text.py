"""5e's stat blocks as text, in the layouts of 2014 and 2024."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tracker.bestiary.reading.abilities import PARAGRAPH, fifth_paragraphs
from tracker.bestiary.reading.block import Block
from tracker.bestiary.reading.text import plain_signs
from tracker.model.vocabulary import ABILITIES

_FIELDS = {
    **{"armor class": "ac", "armour class": "ac", "ac": "ac", "hit points": "hp", "hp": "hp", "initiative": "init"},
    **{"saving throws": "saves", "condition immunities": "conditions", "challenge": "cr", "cr": "cr"},
    **{"damage resistances": "resist", "damage immunities": "immune", "damage vulnerabilities": "vulnerable"},
    **{"resistances": "resist", "immunities": "immune", "vulnerabilities": "vulnerable"},
}
_LABEL = re.compile(
    rf"(?:^|\s(?=Initiative))({'|'.join(_FIELDS)}|speed|skills|senses|languages|gear|str|mod)\b:?", re.I | re.MULTILINE
)
_TYPE_LINE = re.compile(r"\s*(?:Tiny|Small|Medium|Large|Huge|Gargantuan)\b[^.]*(?:,|$)", re.IGNORECASE)
_AC_LINE = re.compile(r"\s*(?:Armou?r Class|AC):? [0-9]", re.IGNORECASE)
_CHALLENGE = re.compile(r"^(?:challenge|cr):? [-0-9].*$", re.IGNORECASE | re.MULTILINE)
_PROSE = re.compile(rf"^(?:(?i:traits|actions)$|(?={PARAGRAPH}))", re.MULTILINE)


def _scores(table: str) -> dict[str, str]:
    if found := re.findall(r"\b(str|dex|con|int|wis|cha)\s+([0-9]+)\s+[-+][0-9]+\s+([-+]?[0-9]+)", table, re.I):
        return {
            key: value
            for name, score, save in found
            for key, value in ((name.lower(), score), (f"{name.lower()} save", save))
        }
    scores = re.findall(
        r"\b([0-9]+) ?\([-+]?[0-9]+\)", re.split(r"\bstr\b", table, maxsplit=1, flags=re.IGNORECASE)[-1]
    )
    return dict(zip(ABILITIES, scores, strict=False)) if len(scores) >= len(ABILITIES) else {}


def block_of(lines: list[str]) -> Block:
    text = "\n".join(" ".join(line.split()) for line in lines[1:])
    # The table ends with the challenge rating, or where the prose begins if that is sooner.
    end = min(
        (found.end() for edge in (_CHALLENGE, _PROSE) if (found := edge.search(plain_signs(text)))), default=len(text)
    )
    table = plain_signs(text[:end])
    parts = _LABEL.split(table)[1:]
    fields = {
        _FIELDS[label.lower()]: re.sub(
            r"\n(?:traits|actions)$", "", value.split("\n\n")[0].rstrip(), flags=re.IGNORECASE
        )
        for label, value in reversed(list(zip(parts[::2], parts[1::2], strict=True)))
        if label.lower() in _FIELDS
    }
    fields["cr"] = fields.get("cr", "").partition("(")[0]
    return Block(fields | _scores(table) | {"name": lines[0]}, "5e", fifth_paragraphs("\n\n" + text[end:]))


def blocks(lines: list[str]) -> Iterator[tuple[int, Block]]:
    """A block begins with a name, a line such as `Large giant, chaotic evil`, and its armour class."""
    filled = [place for place, line in enumerate(lines) if line.strip()]
    starts = [
        name
        for name, kind, armour in zip(filled, filled[1:], filled[2:], strict=False)
        if _TYPE_LINE.match(lines[kind]) and _AC_LINE.match(lines[armour])
    ]
    for start, end in pairwise([*starts, len(lines)]):
        yield start, block_of(lines[start:end])
