"""What a format's reader hands on, and what is made of it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from tracker.model.trait import Trait

Edition = Literal["d20", "5e", "unknown"]
"""The same words mean different things in each. Where it is unknown, they mean what they do at the prompt."""

Ability = tuple[str, str]
"""A named paragraph: a special ability, or an action."""


class Block(NamedTuple):
    """One creature, still in its source's words. The fields are those that `creature.py` reads."""

    fields: Mapping[str, str]
    edition: Edition
    abilities: Sequence[Ability] = ()


class Record(NamedTuple):
    """A place in a file. It is read on demand, so that a bad one can be skipped and progress can be shown."""

    where: str
    read: Callable[[], Block]


class Source(NamedTuple):
    """A file's records."""

    label: str
    """What tells its creatures from their namesakes: Goblin (5e)."""
    records: Sequence[Record]
    remarks: Sequence[str] = ()


class Statement(NamedTuple):
    """One thing that a source says. With no traits, it is kept as a note."""

    heading: str
    text: str
    traits: Sequence[Trait] = ()
    defence: bool = True
    unread: bool = False
    """It should have been a figure, such as an armour class."""

    def __str__(self) -> str:
        return f"{self.heading} {self.text}".strip()


def remark(heading: str, text: str) -> Statement:
    """A note that is about something other than a defence."""
    return Statement(heading, text, defence=False)
