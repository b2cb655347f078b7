"""A form: fields in, command lines out, with each error beside its field."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.events import Click
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input, Static

from tracker.tui.keybar import Hint, KeyBar


class Field(NamedTuple):
    label: str
    value: str = ""
    example: str = ""
    choices: tuple[str, ...] = ()


class Verdict(NamedTuple):
    lines: Sequence[str]
    errors: Mapping[str, str]
    """By the field's label. One that belongs to no field is under ``."""


class OneOf(Widget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("left", "step(-1)"), Binding("right,space", "step(1)")]

    class Changed(Message):
        pass

    def __init__(self, choices: tuple[str, ...], value: str) -> None:
        super().__init__()
        self.choices, self.value = choices, value

    def render(self) -> Text:
        return Text("  ").join(
            Text(f"● {each}", "bold") if each == self.value else Text(f"○ {each}", "dim") for each in self.choices
        )

    def action_step(self, step: int) -> None:
        self.value = self.choices[(self.choices.index(self.value) + step) % len(self.choices)]
        self.post_message(self.Changed())
        self.refresh()

    def on_click(self, event: Click) -> None:
        column = event.x
        for each in self.choices:
            if 0 <= column < len(each) + 4:
                self.action_step(self.choices.index(each) - self.choices.index(self.value))
            column -= len(each) + 4


class Form(Screen[Sequence[str] | None]):
    DEFAULT_CSS = """
    Form > VerticalScroll { border: round $primary 50%; border-title-color: $primary; border-title-style: bold; padding: 1 1 0 1; scrollbar-size-vertical: 1; }
    Form Horizontal { height: auto; }
    Form .label { width: 20; color: $foreground 70%; }
    Form Horizontal:focus-within .label { color: $primary; text-style: bold; }
    Form Input, Form OneOf { width: 1fr; height: 1; }
    Form Input:focus, Form OneOf:focus { background: $panel; }
    Form .error { width: 45%; color: $error; padding-left: 1; display: none; }
    Form #lines { color: $foreground 60%; max-height: 3; padding: 0 2; }
    Form #lines.refused { color: $error; }
    KeyBar { height: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave"),
        Binding("enter", "send", priority=True),
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
    ]
    AUTO_FOCUS = "Input, OneOf"

    def __init__(self, title: str, fields: Sequence[Field], judge: Callable[[Mapping[str, str]], Verdict]) -> None:
        super().__init__()
        self._title, self._judge = title, judge
        self.inputs = {
            field.label: OneOf(field.choices, field.value)
            if field.choices
            else Input(field.value, field.example, compact=True, select_on_focus=False)
            for field in fields
        }
        self.errors = {field.label: Static(classes="error", markup=False) for field in fields}
        self.footer = Static(id="lines", markup=False)
        self._sent = False

    def compose(self) -> ComposeResult:
        with VerticalScroll(can_focus=False) as box:
            box.border_title = Text(self._title)
            for label, field in self.inputs.items():
                yield Horizontal(Static(label, classes="label"), field, self.errors[label])
        yield self.footer
        yield KeyBar(
            lambda: [
                Hint("Enter", "does it", self.action_send),
                Hint("Tab ↑↓", "field"),
                Hint("←→", "choice"),
                Hint("Esc", "back", self.action_leave),
            ]
        )

    def on_mount(self) -> None:
        self._check()

    def on_input_changed(self) -> None:
        self._check()

    def on_one_of_changed(self) -> None:
        self._check()

    def _check(self) -> Verdict:
        """An empty field is not scolded before the GM has tried to send the form."""
        verdict = self._judge({label: field.value.strip() for label, field in self.inputs.items()})
        for label, beside in self.errors.items():
            beside.display = label in verdict.errors and (self._sent or bool(self.inputs[label].value))
            beside.update(f"✗ {verdict.errors.get(label)}")
        general = verdict.errors.get("") if self._sent else None
        self.footer.set_class(bool(general), "refused")
        self.footer.update(
            f"✗ {general}" if general else "" if verdict.errors else "\n".join(f"❯ {line}" for line in verdict.lines)
        )
        return verdict

    def action_send(self) -> None:
        self._sent = True
        verdict = self._check()
        if not verdict.errors:
            self.dismiss(verdict.lines)
        elif wrong := next((label for label in self.inputs if label in verdict.errors), None):
            self.inputs[wrong].focus()

    def action_leave(self) -> None:
        self.dismiss(None)
