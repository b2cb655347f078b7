"""What the players learn from a step."""

from collections.abc import Sequence

from tracker.model.event import Event
from tracker.model.public import Seen, Told
from tracker.model.state import State


def seen(before: State, after: State, events: Sequence[Event]) -> Seen | None:
    return None


def told(before: State, after: State, events: Sequence[Event]) -> tuple[Told, ...]:
    return ()
