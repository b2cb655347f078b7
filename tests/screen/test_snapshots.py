"""The main states, cell by cell. After a change that is meant: REWRITE=1 python3 run.py test tests/screen"""

import os
import re
from pathlib import Path

import pytest

from tests.screen.sitting import at_the_screen, sitting
from tests.table import Table

CROWD = (
    "pc Æsa 30 19",
    "add 小龍 the Elder of the Eastern Marches hp 1200, init 17",
    "add 58 Goblin hp 7, init 9",
    "start",
)
STATES = {
    "empty": ((), "", (80, 24)),
    "fight": (("demo",), "troll 14 slashing\nhit troll imp b1 6d6 fire half b1", (80, 24)),
    "asking": (("demo",), "mira 12\n", (80, 24)),
    "refused": (("demo",), "troll 5 fier\n", (80, 24)),
    "crowd": (CROWD, "select g10\n /8d6 fire", (80, 24)),
    "segments": (("option turns segments", "pc Mira 30 2", "add 3 Orc 15 6", "start"), "next 12\n", (80, 24)),
    "large": (("demo",), "select troll\nattack troll", (160, 40)),
    "form": (("demo",), "edit troll\n", (80, 24)),
    "help": ((), "?", (80, 24)),
    "too-small": ((), "", (40, 10)),
}


@pytest.mark.parametrize("name", STATES)
@at_the_screen
async def test_the_screen_looks_as_it_did(tmp_path, name):
    lines, typed, size = STATES[name]
    path = Path(__file__).with_name("snapshots") / f"{name}.txt"
    with Table(tmp_path, "demo") as table:
        async with sitting(table, *lines, size=size) as gm:
            await gm.type(typed)
            await gm.settle()
            shown = re.sub(r"\d:\d\d$", "0:00", gm.text, count=1, flags=re.MULTILINE) + "\n"
    if os.environ.get("REWRITE"):
        path.write_text(shown, encoding="utf-8")
    assert shown == path.read_text(encoding="utf-8")
