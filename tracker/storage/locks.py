"""One writer at a time. The lock is the operating system's, so it dies with its process."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from tracker.errors import Refusal


def take_lock(path: Path, refusal: str, wait_seconds: float = 0) -> BaseFileLock:
    lock = FileLock(path, timeout=wait_seconds, thread_local=False, fallback_to_soft=False)
    try:
        lock.acquire()
    except Timeout:
        raise Refusal(refusal) from None
    return lock
