"""`tracker do`: commands from arguments, a pipe or a plain prompt."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from tracker.errors import Refusal, listed
from tracker.game import Answer, Game
from tracker.storage.saves import Saves
from tracker.views import log, status

_QUITTING = ("quit", "exit", "q")


def _prompted(game: Game) -> Iterator[str]:
    """Nothing here moves the cursor or repaints, so a screen reader can follow it."""
    with suppress(ImportError):
        import readline

        for step in reversed(list(islice(game.journal.steps_back([]), 100))):
            readline.add_history(step.line)
    print(f"{game.journal.name}. {status.summary(game.state)}. Type help, or quit.")
    with suppress(EOFError):
        while True:
            yield input("> ")
    print()


def _given(game: Game, arguments: Namespace) -> list[str]:
    """Bare words that together make one command are that command: `undo 3` must not undo one step and stop at `3`."""
    words, joined = arguments.lines, " ".join(arguments.lines)
    # A script that reads JSON counts on one answer for each argument.
    if len(words) > 1 and joined.split() == words and not arguments.json and not game.preview(joined).refusal:
        return [joined]
    return [line for text in words for line in text.split("\n")]


def _lines(game: Game, arguments: Namespace) -> Iterable[str]:
    if arguments.lines:
        return _given(game, arguments)
    if isinstance(sys.stdin, io.TextIOWrapper):
        # Bytes that are not UTF-8 get as far as the game, which refuses their line and no other.
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    return _prompted(game) if sys.stdin.isatty() else sys.stdin


def _open(arguments: Namespace, saves: Saves) -> Game:
    try:
        game = Game(saves, arguments.campaign, arguments.seed)
    except Refusal as refusal:
        if arguments.json:
            _print_json(ok=False, error=str(refusal))
        raise
    if game.journal.is_new and (others := saves.namesakes(game.journal.name)):
        others_named = listed(f'"{name}"' for name in others)
        print(
            f'tracker: "{game.journal.name}" is a new campaign, apart from {others_named}: letter case counts',
            file=sys.stderr,
        )
    return game


def _print_json(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def _print_answer(answer: Answer, as_json: bool) -> None:
    if as_json:
        number = {"step": answer.step.number} if answer.step and answer.step.number else {}
        _print_json(ok=True, text="\n".join(answer.lines), **number, **answer.data())
    else:
        print(*(log.step_lines(answer.step) if answer.step else answer.lines), sep="\n", flush=True)


def run(arguments: Namespace, saves: Saves) -> int:
    if not (arguments.lines or sys.stdin):
        raise Refusal('Standard input is closed. Give the commands as arguments: tracker do "status"')
    at_prompt = not arguments.lines and sys.stdin.isatty()
    refused = False
    with _open(arguments, saves) as game:
        for number, line in enumerate(_lines(game, arguments), 1):
            # Files that were joined bring a byte order mark each.
            bare = line.lstrip("\ufeff").strip().lower()
            if bare in _QUITTING:
                break
            if not bare or bare.startswith("#"):
                continue
            try:
                _print_answer(game.run(line), arguments.json)
            except Refusal as refusal:
                if arguments.json:
                    _print_json(ok=False, error=str(refusal))
                else:
                    place = "" if at_prompt or len(arguments.lines) == number == 1 else f" (line {number})"
                    print(f"Refused: {refusal}{place}", file=sys.stderr, flush=True)
                refused = not at_prompt
                if refused and not arguments.keep_going:
                    break
    return int(refused)
