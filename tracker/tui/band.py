"""The band above the prompt, and the refusals and questions that it shows."""

from collections.abc import Sequence

from tracker.errors import Refusal, Unfinished
from tracker.rules.rolls import RollNeeded, term
from tracker.tui.canvas import Row
from tracker.tui.spans import Spans, wrapped

EDGE = 2


def band(lines: Sequence[Spans], width: int, most: int, tone: str = "party") -> list[Row]:
    """Lines set apart from the log by a bar down their left."""
    rows = [row for line in lines[: most + 1] for row in wrapped(line, width - EDGE - 1)]
    if len(rows) > most:
        rows[most - 1 :] = [[("… and more", "muted")]]
    return [Row([("┃ ", tone), *row], "ahead") for row in rows]


def refusal_lines(refusal: Refusal, final: bool) -> list[Spans]:
    if final:
        return [[("✗ ", "bold bad"), (str(refusal), "bad")]]
    return [[(str(refusal), "muted" if isinstance(refusal, Unfinished) else "warn")]]


def question_lines(line: str, needed: RollNeeded, wants_total: bool) -> list[Spans]:
    wanted = needed.wanted
    assert wanted.who
    what = f"the {wanted.die}"
    if wants_total:
        what = f"the total ({wanted.die}{term(wanted.bonus) if wanted.bonus else ''})"
    elif penalties := "".join(term(*modifier) for modifier in wanted.modifiers if all(modifier)):
        what += f", to which I add {wanted.modifiers[0][0]}{penalties}"
    elif wanted.bonus:
        what += f", to which I add {wanted.bonus}"
    cause = getattr(needed, "__notes__", [line])[-1]
    asking = [(wanted.who.name, "bold party"), (f" rolls {wanted.purpose}. ", "heading"), (f"Type {what}.", "plain")]
    return [[(cause, "muted")], asking]
