"""The screen beside the baseline, each through a real pty."""

import re
from contextlib import ExitStack
from functools import partial
from itertools import cycle

from benchmarks.bench import FULL_HEALTH, NAME, Row, Shape, print_rows
from benchmarks.campaigns import VICTIM, VICTIM_HP
from benchmarks.terminal import BACKSPACE, ENTER, PATIENCE
from tracker.storage.history import History
from tracker.storage.saves import Saves

LONG = 10_000
_LAUNCHES = 0.25
"""Launches are slow, so they get this share of the samples."""


class Fight:
    """A running program, ours or the baseline, whose roster shows the victim's hit points."""

    def __init__(self, stack, terminal):
        self.terminal, self.hp = stack.enter_context(terminal), VICTIM_HP
        terminal.until(FULL_HEALTH)
        terminal.pause(0.5)

    def _enter(self, line, change):
        self.hp += change
        # The sheet shows the figure too, so it is looked for on the victim's row of the roster.
        shown = re.compile(rf"^│[^│\n]*{VICTIM}[^│\n]* {self.hp}/{VICTIM_HP}", re.MULTILINE)
        return self.terminal.enter(line, shown.search)

    def hit(self):
        return self._enter(f"{VICTIM.lower()} 1", -1)

    def undo(self):
        self.hit()
        return self._enter("undo", 1)

    def echo(self, before, key, previewed="", gaps=None):
        """One key, until both it and the text that it brings to the preview are shown. Then the line is rubbed out."""
        terminal = self.terminal
        terminal.type(before)
        already = terminal.text.count(previewed) if previewed else -1
        if gaps:
            # An edit sets the odds going afresh.
            terminal.press(BACKSPACE + before[-1])
            terminal.pause(next(gaps))
        terminal.press(key)
        line = before + key
        seconds = terminal.until(lambda text: line in text and text.count(previewed) > already)
        terminal.press(BACKSPACE * len(line))
        terminal.until(lambda text: before[:5] not in text)
        return seconds


def _fights(stack, bench, *shapes):
    return [Fight(stack, bench.baseline()), *(Fight(stack, bench.tracker(bench.saves(shape))) for shape in shapes)]


def first_frame(start):
    with start() as terminal:
        return terminal.until(FULL_HEALTH)


def _launches(bench, *shapes):
    return [partial(first_frame, partial(bench.tracker, bench.saves(shape))) for shape in shapes]


def paint(bench):
    """Enter to paint, with the save, and memory"""
    with ExitStack() as stack:
        fights = _fights(stack, bench, Shape(10), Shape(100), Shape(100, area_hits=32), Shape(1000))
        base, ten, hundred, burnt, thousand = bench.medians([fight.hit for fight in fights])
        (undo,) = bench.medians([fights[1].undo], 0.5)
        base_memory, *memory = (fight.terminal.memory_mib for fight in fights)
    print_rows(
        [
            Row("a hit, 10 combatants", ten, 0.5, base),
            Row("a hit, 100 combatants", hundred, 0.5, base),
            Row("a hit, 100 combatants, after 32 area hits", burnt, 0.5, base),
            Row("a hit, 1,000 combatants", thousand, 1, base),
            Row("undo, 10 combatants", undo, 0.5, base),
            Row("memory, 10 combatants", memory[0], 1.3, base_memory, unit="MiB"),
            Row("memory, 100 combatants", memory[1], 1.3, base_memory, unit="MiB"),
        ]
    )


def launch(bench):
    """Launch to first frame, and one command through `tracker do`"""
    do = partial(bench.do, bench.saves(Shape()), f"{VICTIM} 1")
    measures = [partial(first_frame, bench.baseline), *_launches(bench, Shape(10), Shape(100)), do]
    base, ten, hundred, done = bench.medians(measures, _LAUNCHES)
    print_rows(
        [
            Row("launch, 10 combatants", ten, 0.9, base),
            Row("launch, 100 combatants", hundred, 0.9, base),
            Row("`tracker do`, launch to exit", done, 0.7, base, "baseline's launch"),
        ]
    )


def echo(bench):
    """A key echoed, with its preview"""
    with ExitStack() as stack:
        base, ten, fifty = _fights(stack, bench, Shape(10), Shape(54))
        # The odds are begun after a pause of 80 ms.
        gaps = cycle((0.082, 0.084, 0.087, 0.092, 0.1, 0.12))
        bare, one, area, busy = bench.medians(
            [
                partial(base.echo, "ogre 12", "3"),
                partial(ten.echo, "ogre 12", "3", str(VICTIM_HP - 123)),
                partial(fifty.echo, "@foes 8d6 ", "f", "48 fire"),
                partial(fifty.echo, "@foes 8d6 ", "f", "48 fire", gaps),
            ],
            0.5,
        )
    against = "baseline's bare echo"
    print_rows(
        [
            Row("a hit on one target", one, 3, bare, against),
            Row("`@foes 8d6 fire` on 50 creatures", area, 3, bare, against),
            Row("the same, while its odds are being worked out", busy, 3, bare, against),
        ]
    )


def history(bench):
    """After 10,000 commands"""
    shapes = Shape(), Shape(history=LONG)
    with ExitStack() as stack:
        _, young, old = _fights(stack, bench, *shapes)
        figures = bench.medians([young.hit, old.hit]) + bench.medians([young.undo, old.undo], 0.5)
        memory = young.terminal.memory_mib, old.terminal.memory_mib
    does = [partial(bench.do, bench.saves(shape), f"{VICTIM} 1") for shape in shapes]
    figures += bench.medians([*_launches(bench, *shapes), *does], _LAUNCHES)
    names, against = ("a hit", "undo", "launch", "`tracker do`"), "after 10"
    rows = [
        Row(name, late, 1.2, early, against)
        for name, early, late in zip(names, figures[::2], figures[1::2], strict=True)
    ]
    print_rows([*rows, Row("memory", memory[1], 1.1, memory[0], against, "MiB")])


def idle(bench):
    """CPU while nothing is typed"""
    seconds = 15
    with ExitStack() as stack:
        fight = Fight(stack, bench.tracker(bench.saves(Shape())))
        fight.hit()
        fight.terminal.pause(1)
        before = fight.terminal.cpu_seconds
        fight.terminal.pause(seconds)
        used = fight.terminal.cpu_seconds - before
    print_rows([Row(f"in a fight, over {seconds} s", 100 * used / seconds, 0.5, unit="%")])


def marathon(bench):
    """Memory over 10,000 commands in one sitting"""
    saves, batch, memory = bench.saves(Shape()), 50, []
    folder = Saves(saves).folder_of(NAME)
    with ExitStack() as stack:
        terminal, first = Fight(stack, bench.tracker(saves)).terminal, History(folder).state.step
        for done in range(batch, LONG + 1, batch):
            terminal.press(f"1{ENTER}+1{ENTER}" * (batch // 2))
            for _ in range(PATIENCE * 10):
                terminal.pause(0.1)
                if History(folder).state.step == first + done:
                    break
            else:
                raise TimeoutError(f"The commands stopped short of {done}")
            terminal.discard()
            if done in (LONG // 10, LONG):
                memory.append(terminal.memory_mib)
    print_rows([Row("after 10,000", memory[1], 1.1, memory[0], "after 1,000", "MiB")])
