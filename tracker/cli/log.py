"""`tracker log`. It takes no lock, so it works while the screen is open."""

import sys
from argparse import Namespace

from tracker.storage.files import Damaged
from tracker.storage.history import History
from tracker.storage.saves import Saves
from tracker.views import transcript


def run(arguments: Namespace, saves: Saves) -> int:
    history = History(saves.existing(arguments.campaign))
    gaps: list[Damaged] = []
    newest_first = history.steps_back(gaps)
    steps = list(newest_first)[::-1] if arguments.all else transcript.last_fight(newest_first)
    sys.stdout.write(transcript.FORMATS[arguments.format](history.name, steps))
    for gap in gaps:
        print(f"tracker: Some steps are missing. {gap}", file=sys.stderr)
    return int(bool(gaps))
