"""How the main screen shares out a terminal."""

from typing import NamedTuple

from tracker.model.state import State

_LEAST = (64, 18)
_ONE_SHEET_COLUMNS, _TWO_SHEETS_COLUMNS, _WIDEST_SHEET = 76, 150, 56
_LEAST_ROSTER_ROWS = 13


class Layout(NamedTuple):
    too_small: bool
    segment_strip: bool
    roster_rows: int
    sheets: int
    sheet_width: int


def is_too_small(width: int, height: int) -> bool:
    return width < _LEAST[0] or height < _LEAST[1]


def layout(width: int, height: int, state: State) -> Layout:
    """The roster takes the rows that it needs, up to three fifths, or a little more of a tall terminal."""
    strip = bool(state.segment)
    rows = min(max(len(state.order) + 2, height * 9 // 20), height * 3 // 5 + max(0, height - 40) // 4)
    sheets = (width >= _ONE_SHEET_COLUMNS) + (width >= _TWO_SHEETS_COLUMNS and bool(state.fight))
    return Layout(
        too_small=is_too_small(width, height),
        segment_strip=strip,
        roster_rows=max(rows, min(_LEAST_ROSTER_ROWS, height - 8) - strip),
        sheets=sheets,
        sheet_width=min(_WIDEST_SHEET, width // (2 + max(1, sheets))),
    )
