"""TinyDB files that are written whole or not at all, each with a format version."""

import os
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json
from tinydb import TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.storages import Storage

from tracker.errors import Refusal

FORMAT = 1
Document = dict[str, Any]
Tables = Mapping[str, Sequence[Document]]

_WINDOWS_TRIES = 50


class Damaged(Refusal):
    """A file that cannot be read as what it should be."""

    def __init__(self, path: Path, why: str, advice: str = "It was left as it is") -> None:
        super().__init__(f"{path} is damaged ({why}). {advice}")
        self.path, self.why = path, why


class AtomicStorage(Storage):
    """Replaces the file instead of writing into it. A `spare` is a second copy, kept against damage to the first."""

    def __init__(self, path: Path, fresh: bool = False, spare: Path | None = None) -> None:
        self.path, self.fresh, self.spare = path, fresh, spare

    def read(self) -> dict[str, dict[str, Any]] | None:
        if self.fresh:
            return {}
        # An editor may have left a byte order mark.
        tables: dict[str, dict[str, Any]] = from_json(self.path.read_text(encoding="utf-8-sig"))
        return tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        # Stock TinyDB reads in the locale's encoding, and ASCII is part of them all.
        content = to_json(data, ensure_ascii=True)
        replace(self.path, content)
        if self.spare:
            # The command is safe by now, so it must not be refused for the sake of its copy.
            with suppress(OSError):
                replace(self.spare, content, durable=False)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's cache. Some file systems refuse the stronger call.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Make a new name in the folder last. Windows and some network file systems cannot, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def replace(path: Path, content: bytes, durable: bool = True) -> None:
    partial = path.with_name(path.name + ".partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            if durable:
                _sync(file.fileno())
        _rename(partial, path)
    except OSError:
        with suppress(OSError):
            partial.unlink()
        raise
    if durable:
        sync_folder(path.parent)


def _rename(source: Path, target: Path) -> None:
    """Windows refuses while a reader has the target open, which is never for long."""
    for _ in range(_WINDOWS_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.01)
    source.replace(target)


def write_tables(path: Path, tables: Tables, spare: Path | None = None) -> None:
    """Write all the tables as one change."""
    with TinyDB(path, fresh=True, spare=spare, storage=CachingMiddleware(AtomicStorage)) as db:  # type: ignore[no-untyped-call]
        db.table("format").insert({"version": FORMAT})
        for name, documents in tables.items():
            db.table(name).insert_multiple(documents)


def read_tables(path: Path) -> dict[str, list[Document]]:
    try:
        with TinyDB(path, storage=CachingMiddleware(AtomicStorage)) as db:  # type: ignore[no-untyped-call]
            tables = {name: [dict(document) for document in db.table(name)] for name in db.tables()}
        version = tables["format"][0]["version"]
        newer = version > FORMAT
    except FileNotFoundError:
        raise Damaged(path, "it is missing") from None
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}") from None
    except (ValueError, TypeError, LookupError, AttributeError):
        raise Damaged(
            path, "it is empty" if not path.stat().st_size else "it is cut short, or not a tracker's file"
        ) from None
    if newer:
        raise Refusal(
            f"{path} was saved by a newer tracker (format {version}; this one reads {FORMAT}). Upgrade to open it"
        )
    return tables
