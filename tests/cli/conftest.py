import gc
import io
import sys
from typing import NamedTuple

import pytest

from tracker.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def tracker(capsys, monkeypatch):
    """Run the program in this process, with these bytes piped in."""

    def run(*arguments, piped=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped), encoding="cp1252"))
        try:
            return Ran(main(arguments), *capsys.readouterr())
        finally:
            gc.unfreeze()
            gc.enable()

    return run
