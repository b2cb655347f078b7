from pathlib import Path

import pytest

from tests.table import Table
from tracker.errors import Misworded
from tracker.storage.saves import DEMO

ROWS = Path(__file__).with_name("spoken.txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Table(tmp_path_factory.mktemp("saves"), DEMO) as table:
        yield table


@pytest.mark.parametrize("row", [row for row in ROWS if not row.startswith("#")])
def test_a_spoken_line_works_or_is_refused_with_the_line_that_would(demo, row):
    spoken, plain = (side.strip() for side in row.split("|"))
    *scene, spoken = spoken.split("; ")
    demo.do("demo", *scene, plain)
    meant = demo.state.but(spells={})
    demo.do("redo" if plain == "undo" else "undo")
    try:
        demo.do(spoken)
    except Misworded as refusal:
        demo.do(refusal.line)
    assert demo.state.but(spells={}) == meant


def test_a_line_is_offered_only_if_it_would_be_played(demo):
    demo.do("demo")
    assert "Write:" not in demo.refuses("deal 12 fire to dragon")


def test_an_offered_line_keeps_its_dice_and_its_fix(demo):
    demo.do("demo", "troll 1")
    assert demo.refuses("deal 12 to mira rolled 20").endswith("Write: hit mira 12 rolled 20")
    assert demo.refuses("fix -1 deal 2 to troll").endswith("Write: fix -1 hit troll 2")


def test_clear_does_not_point_to_the_dead_whom_a_group_would_skip(table):
    table.do("add Ogre 9", "add 2 Rat 1", "effect @rat Bless", "kill @rat")
    assert table.refuses("clear @all bless") == "There is no effect on Ogre"
