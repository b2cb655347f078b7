"""`tracker do`: commands from arguments, a pipe or a plain prompt."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tracker.errors import Refusal
from tracker.game import Game
from tracker.storage.saves import Saves
from tracker.views import log, status


def _prompted(game: Game) -> Iterator[str]:
    """Nothing here moves the cursor or repaints, so a screen reader can follow it."""
    with suppress(ImportError):
        import readline

        for step in reversed(list(islice(game.journal.steps_back([]), 100))):
            readline.add_history(step.line)
    print(f"{game.journal.name}. {status.summary(game.state)}. Type help, or quit.")
    with suppress(EOFError):
        while (line := input("> ")).strip().lower() not in ("quit", "exit", "q"):
            yield line


def _piped() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    yield from sys.stdin


def _refuse(refusal: Refusal, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"ok": False, "error": str(refusal)}), flush=True)
    else:
        print(f"Refused: {refusal}", file=sys.stderr, flush=True)


def run(arguments: Namespace, saves: Saves) -> int:
    try:
        game = Game(saves, arguments.campaign, arguments.seed)
    except Refusal as refusal:
        if arguments.json:
            _refuse(refusal, True)
        raise
    at_prompt = not arguments.lines and sys.stdin.isatty()
    lines = [line for text in arguments.lines for line in text.split("\n")] or (
        _prompted(game) if at_prompt else _piped()
    )
    refused = False
    with game:
        for line in lines:
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            try:
                answer = game.run(line)
            except Refusal as refusal:
                _refuse(refusal, arguments.json)
                refused = not at_prompt
                if refused and not arguments.keep_going:
                    break
                continue
            if arguments.json:
                number = {"step": answer.step.number} if answer.step and answer.step.number else {}
                print(json.dumps({"ok": True, "text": "\n".join(answer.lines), **number, **answer.data}), flush=True)
            else:
                print(*(log.step_lines(answer.step) if answer.step else answer.lines), sep="\n", flush=True)
    return int(refused)
