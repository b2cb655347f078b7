"""A campaign's head file: its state, its place in the history, and its latest steps."""

import time
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from tracker.model.base import Record
from tracker.model.state import State
from tracker.storage.files import Damaged, Document, read_tables, write_tables
from tracker.storage.patches import Snapshot

HEAD = "head.json"
SPARE = "head.spare.json"


class Meta(Record):
    name: str
    played: int = 0
    """When it was last saved, in seconds since 1970."""
    cursor: int = 0
    """How many entries of the history are done. Those past it can be redone."""
    sealed: tuple[tuple[int, str], ...] = ()
    """For each sealed file, oldest first: the place of its last entry, and the token in its name."""


class Head(NamedTuple):
    meta: Meta
    now: Snapshot
    entries: tuple[Document, ...] = ()
    """The entries that are not sealed yet."""

    @property
    def sealed_count(self) -> int:
        return self.meta.sealed[-1][0] if self.meta.sealed else 0

    @property
    def total(self) -> int:
        return self.sealed_count + len(self.entries)


def sealed_path(folder: Path, last: int, token: str) -> Path:
    return folder / f"history-{last:08}-{token}.json"


def why_invalid(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return "a part of it is missing"
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ").replace("Value error, ", "")


def read_head(path: Path) -> Head:
    """Read a head, its spare or a sealed file: all three have the same tables."""
    tables = read_tables(path)
    try:
        document = tables["state"][0]
        head = Head(
            Meta.model_validate(tables["campaign"][0]),
            Snapshot(State.model_validate(document), document),
            tuple(tables.get("history", ())),
        )
    except (ValueError, LookupError) as error:
        raise Damaged(path, why_invalid(error)) from None
    if not 0 <= head.meta.cursor <= head.total:
        raise Damaged(path, "its place in the history does not exist")
    return head


def write_head(path: Path, head: Head, spare: Path | None = None) -> Head:
    head = head._replace(meta=head.meta.but(played=int(time.time())))
    write_tables(
        path, {"campaign": [head.meta.document()], "state": [head.now.document], "history": head.entries}, spare
    )
    return head
