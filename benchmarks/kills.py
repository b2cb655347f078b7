"""Kill the tracker with -9 in mid-command, over and over, and check what it left.

    python -m benchmarks.kills [--kills N] [--seed N]

A twin campaign plays the same lines in peace. After each kill the victim must be just as the twin was before the line
or after it, and after it if the line was confirmed. The victim is the real program, forked to save its launch.
"""

import argparse
import json
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from itertools import cycle, islice
from pathlib import Path

from benchmarks import campaigns
from benchmarks.bench import NAME, print_table
from tracker import cli
from tracker.game import Game
from tracker.storage.history import History
from tracker.storage.saves import Saves

OUTCOMES = NOT_DONE, DONE, CONFIRMED = "not done", "done, not yet confirmed", "confirmed"
IN_A_WRITE = "with a file half written"


class Broken(Exception):
    """A kill cost something."""


def require(holds, otherwise):
    if not holds:
        raise Broken(otherwise)


class Victim:
    def __init__(self, root, *arguments):
        (stdin, typed), (answers, stdout) = os.pipe(), os.pipe()
        sys.stdout.flush()
        self.pid = os.fork()
        if not self.pid:
            try:
                os.close(typed)
                os.dup2(stdin, 0)
                os.dup2(stdout, 1)
                cli.main(["--saves", str(root), *arguments])
            finally:
                os._exit(0)
        os.close(stdin)
        os.close(stdout)
        self._typed, self._answers = os.fdopen(typed, "w", buffering=1, encoding="utf-8"), os.fdopen(answers, "rb")

    def send(self, line):
        print(line, file=self._typed)

    def ask(self, line):
        self.send(line)
        return json.loads(self._answers.readline())["ok"]

    def kill_after(self, seconds):
        """All that it had still said."""
        time.sleep(seconds)
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        with self._typed, self._answers:
            return self._answers.read()


def standing(history):
    return history.state, history.head.meta.cursor, history.head.total, list(islice(history.steps_back(), 5))


class Trial:
    def __init__(self, folder, seed):
        self.chance, self.saves = random.Random(seed), Saves(folder / "victim")
        self.twin = Game(Saves(folder / "twin"), NAME, seed)
        with Game(self.saves, NAME, seed) as victim:
            for game in (victim, self.twin):
                campaigns.generate(game, seed, 20, history=80)
        self.folder = self.saves.folder_of(NAME)
        self.counts = defaultdict(Counter)
        self._spans = defaultdict(lambda: 0.005)

    def _line(self):
        return campaigns.random_line(self.chance, self.twin.state)

    # Each of these yields the lines that lead up to a kill, and last the line to be cut short.

    def in_play(self):
        yield self._line()

    def while_sealing(self):
        note = "note " + "The rain goes on. " * 60
        yield note
        while self.twin.journal.head.entries:
            yield note

    def during_undo_or_redo(self):
        yield from (self._line(), "note Before", "note After")
        yield from self.chance.choice((["undo"], ["undo 2"], ["undo 2", "redo"]))

    def after_a_deep_undo(self):
        while len(self.twin.journal.head.meta.sealed) < 4:
            yield self._line()
        yield f"undo {self.twin.journal.head.meta.cursor - self.twin.journal.head.meta.sealed[-2][0] + 1}"
        yield "note Another way"

    def during_a_fix(self):
        yield from ("note Wrong", self._line(), "note Later")
        yield "fix -2 note Right"

    def saving_a_checkpoint(self):
        yield f"save Point {self.chance.randint(1, 3)}"

    def _delay(self, kind):
        return self.chance.uniform(0, self._spans[kind])

    def _count(self, kind, outcome):
        self.counts[kind][outcome] += 1
        for partial in self.saves.root.rglob("*.partial"):
            self.counts[kind][IN_A_WRITE] += 1
            partial.unlink()
        # On a machine of any speed, this settles where about one kill in five comes too late.
        self._spans[kind] *= 0.7 if outcome == CONFIRMED else 1.1

    def kill(self, scene):
        victim = Victim(self.saves.root, "do", "-c", NAME, "--json", "--keep-going")
        try:
            require(victim.ask("status"), "the campaign did not open")
            line = done = None
            for coming in scene():
                if line:
                    require(victim.ask(line) == done, f"{line} went differently")
                line, before = coming, standing(self.twin.journal)
                done = campaigns.attempt(self.twin, line)
            victim.send(line)
        finally:
            said = victim.kill_after(self._delay(scene.__name__))
        with Game(self.saves, NAME) as game:
            if not said and standing(game.journal) == before:
                outcome = NOT_DONE
                campaigns.attempt(game, line)
            else:
                outcome = CONFIRMED if said else DONE
            require(standing(game.journal) == standing(self.twin.journal), f"{line} was lost or half done ({outcome})")
            for kept in game.state.shelf:
                game.journal.read_kept(kept.key)
        self._count(scene.__name__, outcome)

    def check_whole_history(self):
        ours, twins = History(self.folder), self.twin.journal
        require(list(ours.steps_back()) == list(twins.steps_back()), "the logs differ")
        require(not ours.travelled(-ours.head.meta.cursor)[0].now.state.roster, "undo does not reach the start")

    def run(self, kills):
        scenes = (
            self.in_play,
            self.while_sealing,
            self.during_undo_or_redo,
            self.after_a_deep_undo,
            self.during_a_fix,
            self.saving_a_checkpoint,
        )
        for number, scene in zip(range(kills), cycle(scenes)):
            self.kill(scene)
            if number % 50 == 0:
                self.check_whole_history()
        self.check_whole_history()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="tracker-kills-") as folder:
        trial = Trial(Path(folder), arguments.seed)
        with trial.twin:
            trial.run(arguments.kills)
    columns = (*OUTCOMES, IN_A_WRITE)
    rows = [(kind.replace("_", " "), *(str(counts[each]) for each in columns)) for kind, counts in trial.counts.items()]
    print_table(("killed", *columns), rows)
    print(f"\n{arguments.kills:,} kills: nothing confirmed was lost, and nothing was half done.")


if __name__ == "__main__":
    main()
