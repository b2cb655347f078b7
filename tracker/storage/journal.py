"""Writing a campaign. A change is on disk before any method here returns, or it has not happened."""

import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pydantic_core import to_json

from tracker.errors import Refusal
from tracker.model.event import Step
from tracker.model.state import State
from tracker.storage.files import Damaged, Document, replace, sync_folder, write_tables
from tracker.storage.head import HEAD, SPARE, Head, Meta, read_head, sealed_path, write_head
from tracker.storage.history import History
from tracker.storage.locks import take_lock
from tracker.storage.patches import Snapshot, difference

SEAL_BYTES = 24_000
"""Steps are sealed by size, since every command writes again all that are not."""


class Mending(NamedTuple):
    number: int
    """The step that was replaced or dropped."""
    replayed: Sequence[tuple[Step, State]]


class HeadDamaged(Damaged):
    def __init__(self, damage: Damaged, name: str) -> None:
        advice = f'It was left as it is. To go back to the last good state: tracker recover -c "{name}"'
        super().__init__(damage.path, damage.why, advice)
        self.campaign = name


def _entry(step: Step, before: Snapshot, after: Snapshot) -> Document:
    old, new = before.document, after.document
    return {"step": step.document(), "undo": difference(new, old), "redo": difference(old, new)}


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


def set_aside(path: Path) -> Path:
    """Keep a file that is about to be replaced, and that we did not write."""
    aside = path.with_name(f"{path.stem}.set-aside-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}.json")
    replace(aside, path.read_bytes())
    return aside


class Journal(History):
    def __init__(self, folder: Path, name: str, seed: int | None = None) -> None:
        with self._saving(f'"{name}" cannot be opened'):
            folder.mkdir(parents=True, exist_ok=True)
            self._lock = take_lock(
                folder / "lock",
                f'"{name}" is open in another tracker. Quit that one, or open another campaign with -c NAME',
            )
        try:
            self.is_new = not any(folder.glob("*.json"))
            super().__init__(folder, self._create(folder, name, seed) if self.is_new else read_head(folder / HEAD))
        except BaseException as error:
            self.close()
            if isinstance(error, Damaged):
                raise HeadDamaged(error, name) from None
            raise
        self._identity, self._written = folder.stat(), _stamp(folder / HEAD)
        self._unsealed_bytes = len(to_json(self.head.entries))

    def _create(self, folder: Path, name: str, seed: int | None) -> Head:
        state = State(seed=int.from_bytes(os.urandom(6)) if seed is None else seed)
        with self._saving(f'"{name}" cannot be created'):
            head = write_head(folder / HEAD, Head(Meta(name=name), Snapshot.of(state)), folder / SPARE)
        sync_folder(folder.parent)
        return head

    def close(self) -> None:
        self._lock.release()

    @staticmethod
    @contextmanager
    def _saving(failure: str = "That could not be saved, so it was not done") -> Iterator[None]:
        try:
            yield
        except OSError as error:
            place = f" ({error.filename})" if error.filename else ""
            raise Refusal(f"{failure}: {error.strerror}{place}. Mend that, and try again") from None

    def _check_folder(self) -> None:
        """Never write into a folder that is not the one that we locked, or over a head that someone else wrote."""
        if not (self.folder.exists() and os.path.samestat(self.folder.stat(), self._identity)):
            raise Refusal(
                f"That was not done: {self.folder} has been moved. Put it back, or quit and open it where it is"
            )
        head = self.folder / HEAD
        if head.exists() and _stamp(head) != self._written:
            set_aside(head)
            self._written = _stamp(head)

    def _commit(self, head: Head) -> None:
        self.head = write_head(self.folder / HEAD, head, self.folder / SPARE)
        with suppress(OSError):
            self._written = _stamp(self.folder / HEAD)

    def travel(self, count: int) -> list[Step]:
        head, steps = self.travelled(count)
        with self._saving():
            self._check_folder()
            self._commit(head)
        return steps

    def append(self, step: Step, state: State, kept: Mapping[str, State], mending: Mending | None = None) -> None:
        """Add a step after the cursor, in place of any that could have been redone."""
        head = self._cut_at_cursor()
        now = head.now.with_state(state)
        entry = _entry(step, head.now, now) | (self._mended(mending) if mending else {})
        size = len(to_json(entry)) + (self._unsealed_bytes if head is self.head else len(to_json(head.entries)))
        abandoned = self.head.meta.sealed[len(head.meta.sealed) :]
        head = Head(head.meta.but(cursor=head.meta.cursor + 1), now, (*head.entries, entry))
        with self._saving():
            self._check_folder()
            for key, saved in kept.items():
                write_tables(self.kept_path(key), {"state": [saved.document()]})
            if size > SEAL_BYTES:
                head, size = self._seal(head), 0
            self._commit(head)
        self._unsealed_bytes = size
        for last, token in abandoned:
            with suppress(OSError):
                sealed_path(self.folder, last, token).unlink()

    def _cut_at_cursor(self) -> Head:
        head, cursor = self.head, self.head.meta.cursor
        if cursor == head.total:
            return head
        if cursor >= head.sealed_count:
            return head._replace(entries=head.entries[: cursor - head.sealed_count])
        whole = tuple(each for each in head.meta.sealed if each[0] <= cursor)
        left = range((whole[-1][0] if whole else 0) + 1, cursor + 1)
        return Head(head.meta.but(sealed=whole), head.now, tuple(map(self.entry, left)))

    def _mended(self, mending: Mending) -> Document:
        before, entries = self.rewound(mending.number), []
        for step, state in mending.replayed:
            after = before.with_state(state)
            entries.append(_entry(step, before, after))
            before = after
        return {"mends": mending.number, "mended": entries}

    def _seal(self, head: Head) -> Head:
        """A sealed file is the head as it stood, so a campaign can be recovered from any of them."""
        name = (head.total, os.urandom(3).hex())
        write_head(sealed_path(self.folder, *name), head)
        return Head(head.meta.but(sealed=(*head.meta.sealed, name)), head.now)
