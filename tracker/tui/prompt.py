"""A line to type on. Textual's Input lays out the screen again at each key, which costs more than a command does."""

import re

from rich.cells import cell_len
from textual.events import Click, Key

from tracker.tui.canvas import Canvas, Row


class Prompted:
    """A screen whose prompt always has the keys."""

    def take_key(self, event: Key) -> None:
        raise NotImplementedError

    def take_paste(self, text: str) -> None:
        raise NotImplementedError


class Prompt(Canvas):
    def __init__(self, placeholder: str = "") -> None:
        super().__init__()
        self.text, self.caret = "", 0
        self.label, self.placeholder = "❯", placeholder
        self.ghost = ""
        """What Tab would add."""
        self._first = 0

    def put(self, text: str, caret: int | None = None) -> None:
        self.text, self.caret, self.ghost = text, len(text) if caret is None else caret, ""

    def insert(self, text: str) -> None:
        text = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text.strip("\r\n"))
        self.put(self.text[: self.caret] + text + self.text[self.caret :], self.caret + len(text))

    def edit(self, event: Key) -> bool:
        """Take a key, if it is one for editing."""
        if event.is_printable and event.character:
            self.insert(event.character)
            return True
        text, caret = self.text, self.caret
        word_back = len(re.sub(r"\S*\s*$", "", text[:caret], count=1))
        word_on = len(text) - len(re.sub(r"^\s*\S*", "", text[caret:]))
        moves = {
            "left": max(0, caret - 1),
            "right": min(len(text), caret + 1),
            "home": 0,
            "ctrl+a": 0,
            "end": len(text),
            "ctrl+e": len(text),
        }
        moves |= dict.fromkeys(("ctrl+left", "alt+left"), word_back) | dict.fromkeys(
            ("ctrl+right", "alt+right"), word_on
        )
        cuts = {
            "backspace": moves["left"],
            "delete": moves["right"],
            "ctrl+d": moves["right"],
            "ctrl+u": 0,
            "ctrl+k": len(text),
        }
        cuts |= dict.fromkeys(("ctrl+w", "ctrl+backspace", "alt+backspace"), word_back)
        if event.key in moves:
            self.put(text, moves[event.key])
        elif event.key in cuts:
            start, end = sorted((caret, cuts[event.key]))
            self.put(text[:start] + text[end:], start)
        return event.key in moves or event.key in cuts

    def rows(self) -> list[Row]:
        label = f" {self.label} "
        room = max(4, self.width - cell_len(label) - 2)
        self._first = max(min(self._first, max(0, self.caret - 4)), self.caret - room)
        while cell_len(self.text[self._first : self.caret]) > room:
            self._first += 1
        after = self.text[self.caret :]
        rest, tone = (after, "name") if after else (self.ghost if self.text else self.placeholder, "muted")
        before = self.text[self._first : self.caret]
        return [
            Row(
                [(label, "key"), (before, "name"), (rest[:1] or " ", "reverse plain"), (rest[1 : 2 * room], tone)],
                "band",
            )
        ]

    def on_click(self, event: Click) -> None:
        column = event.x - cell_len(self.label) - 2
        places = range(self._first, len(self.text))
        self.put(
            self.text, next((p for p in places if cell_len(self.text[self._first : p + 1]) > column), len(self.text))
        )
        self.redraw()
