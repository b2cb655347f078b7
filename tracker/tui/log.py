"""The log, with the preview laid over its foot. One widget holds both, so typing never changes the layout."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from textual.events import Click

from tracker.errors import Refusal
from tracker.model.event import Step
from tracker.tui.canvas import BLANK, Canvas, Row
from tracker.tui.desk import Desk
from tracker.tui.events import event_spans
from tracker.tui.spans import Spans, wrapped

_MOST_KEPT = 100
_LOADED_AT_ONCE = 12
_MOST_EVENTS = 400


@dataclass
class _Entry:
    """A step, or something that was only said and is not saved."""

    step: Step | None = None
    said: Sequence[Spans] = ()
    rows: list[Row] | None = None

    def lines(self) -> list[Spans]:
        if not self.step:
            return list(self.said)
        events = self.step.events[-_MOST_EVENTS:]
        # An End at which nothing happens needs no line of its own.
        quiet = {id(end) for end, then in pairwise(events) if end.kind == "time" and then.kind == "round"}
        return [event_spans(event) for event in events if id(event) not in quiet or event.label != "end"]


class LogPane(Canvas):
    def __init__(self, desk: Desk, mend: Callable[[Step], None]) -> None:
        super().__init__()
        self.desk, self._mend = desk, mend
        self.overlay: Sequence[Row] = ()
        self._steps_at: list[Step | None] = []
        self.reload()

    def reload(self) -> None:
        """Start again from what is saved, as after an undo."""
        self._entries: list[_Entry] = []
        self._back = 0

    def add(self, step: Step | None = None, said: Sequence[Spans] = ()) -> None:
        self._back = 0
        self._entries = [*self._entries[-_MOST_KEPT:], _Entry(step, said)]

    def resized(self) -> None:
        for entry in self._entries:
            entry.rows = None
        super().resized()

    def _newest_first(self) -> Iterator[_Entry]:
        yield from reversed(self._entries)
        while older := self._older():
            self._entries[:0] = reversed(older)
            yield from older

    def _older(self) -> list[_Entry]:
        have = sum(entry.step is not None for entry in self._entries)
        if have >= self.desk.game.journal.head.meta.cursor:
            return []
        try:
            return [
                _Entry(step) for step in islice(self.desk.game.journal.steps_back([]), have, 2 * have + _LOADED_AT_ONCE)
            ]
        except Refusal:
            return []

    def _rows_of(self, entry: _Entry) -> list[Row]:
        if entry.rows is None:
            gutter = max(len("fix"), len(str(self.desk.state.step)))
            label = "›" if not entry.step else str(entry.step.number or "fix")
            lines = [row for line in entry.lines() for row in wrapped(line, self.width - gutter - 3)]
            entry.rows = [
                Row([(f"{'' if place else label:>{gutter}}", "muted"), ("│ ", "line"), *line])
                for place, line in enumerate(lines)
            ]
        return entry.rows

    def rows(self) -> list[Row]:
        found: list[tuple[Row, Step | None]] = []
        overlay = list(self.overlay[-self.height :])
        room = self.height - len(overlay)
        for entry in self._newest_first():
            found += [(row, entry.step) for row in reversed(self._rows_of(entry))]
            if len(found) >= self._back + self.height:
                break
        self._back = max(0, min(self._back, len(found) - room))
        shown = found[self._back : self._back + room][::-1]
        shown[:0] = [(BLANK, None)] * (room - len(shown))
        if self._back and shown:
            shown[-1] = (Row([(f"     ↓ {self._back + 1} more", "accent"), (" (PgDn)", "muted")]), None)
        self._steps_at = [step for _, step in shown]
        return [row for row, _ in shown] + overlay

    def shift(self, rows: int) -> None:
        self._back = max(0, self._back - rows)
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.shift(2)

    def on_mouse_scroll_up(self) -> None:
        self.shift(-2)

    def on_click(self, event: Click) -> None:
        if event.y < len(self._steps_at) and (step := self._steps_at[event.y]) and step.number:
            self._mend(step)
