"""The subcommands that only read, and `tracker recover`."""

import pytest

from tests.storage.helpers import contents, head_path
from tests.table import Table

READING = [
    "list",
    "log",
    "log -c other",
    "export party",
    "export bestiary",
    "export campaign",
    "players --json",
    "recover -c other",
]


@pytest.mark.parametrize("arguments", READING)
def test_reading_creates_and_changes_nothing(tracker, tmp_path, arguments):
    tracker(*arguments.split())
    assert contents(tmp_path) == {}
    tracker("do", "pc Mira 9")
    before = contents(tmp_path)
    assert tracker(*arguments.split()).status == ("other" in arguments)
    assert contents(tmp_path) == before


def test_list_shows_where_each_campaign_is_and_stands_and_marks_the_last(tracker):
    tracker("do", "-c", "Ford", "add Ogre 9", "start")
    with Table(None, "Open one") as table:
        out = tracker("list").out
    assert "* Open one\n" in out and "  Ford\n" in out
    assert "Round 1" in out and str(table.saves.folder_of("Ford")) in out


def test_a_damaged_campaign_is_refused_with_the_command_that_recovers_it(tracker):
    with Table(None, "Ford") as table:
        table.do("add Ogre 9")
        head_path(table).write_text("")
    status, _, err = tracker("do", "ogre 1")
    assert (status, err.endswith('tracker recover -c "Ford"\n')) == (1, True)
    assert 'Recovered "Ford"' in tracker("recover", "-c", "Ford").out
    assert "9 → 8" in tracker("do", "ogre 1").out
