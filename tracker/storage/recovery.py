"""Going back to the last good state of a campaign whose head is damaged."""

import time
from pathlib import Path

from tracker.errors import Refusal
from tracker.storage.files import Damaged
from tracker.storage.head import HEAD, SPARE, Head, read_head, write_head
from tracker.storage.journal import set_aside
from tracker.storage.locks import take_lock


def last_good(folder: Path) -> tuple[Head, str]:
    """The newest head that can be read, and what going back to it means."""
    for path in [folder / SPARE, *sorted(folder.glob("history-*.json"), key=lambda each: -each.stat().st_mtime_ns)]:
        try:
            head = read_head(path)
        except Damaged:
            continue
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(head.meta.played))
        step = head.now.state.step
        lost = (
            "That is the spare copy, made after each command; anything later is missing"
            if path.name == SPARE
            else f"All after step {step} is missing"
        )
        return head, f"The last good state is at step {step}, saved {when}. {lost}."
    raise Refusal(
        f"No good state is left in {folder}. Put back a backup of that folder, or begin another campaign with -c NAME"
    )


def recover(folder: Path) -> str:
    lock = take_lock(folder / "lock", "That campaign is open in another tracker. Quit that one first")
    try:
        try:
            return f'"{read_head(folder / HEAD).meta.name}" is not damaged. Nothing was changed.'
        except Damaged:
            head, report = last_good(folder)
        aside = f" The damaged file is kept as {set_aside(folder / HEAD)}." if (folder / HEAD).exists() else ""
        write_head(folder / HEAD, head, folder / SPARE)
        return f'Recovered "{head.meta.name}". {report}{aside}'
    finally:
        lock.release()
