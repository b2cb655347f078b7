"""`tracker do`, with arguments and through a pipe."""

import json
import subprocess
import sys

import pytest

from tests.table import Table
from tracker.storage.history import History
from tracker.storage.saves import Saves


def hit_points(name="campaign", saves=None):
    return {c.name: c.hp for c in History(Saves(saves).folder_of(name)).state.combatants}


def answers(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


def test_each_argument_is_a_command_and_the_log_is_printed(tracker):
    status, out, err = tracker("do", "add Ogre 59", "ogre 7 fire\nogre 2")
    assert (status, err, hit_points()) == (0, "", {"Ogre": 50})
    assert [line.split()[0] for line in out.splitlines()] == ["1", "2", "3"]
    assert "59 → 52" in out


def test_it_stops_at_the_first_refusal_and_says_which_line(tracker):
    status, _, err = tracker("do", piped=b"add Ogre 9\n\n# a comment\nhit nobody 1\nogre 1\n")
    assert (status, hit_points()) == (1, {"Ogre": 9})
    assert err.startswith("Refused: ") and err.endswith("(line 4)\n") and err.count("\n") == 1


def test_keep_going_does_the_rest_and_still_fails(tracker):
    assert tracker("do", "--keep-going", "add Ogre 9", "hit nobody 1", "ogre 1").status == 1
    assert hit_points() == {"Ogre": 8}


def test_json_is_one_object_for_each_command(tracker):
    ran = tracker("do", "--json", "--keep-going", "add Æsa 9", "", "# nothing", "hit nobody 1", "status")
    added, refused, status = answers(ran)
    assert (added["ok"], added["step"], "Æsa" in added["text"]) == (True, 1, True)
    assert (refused["ok"], "nobody" in refused["error"]) == (False, True)
    assert [c["name"] for c in status["state"]["combatants"]] == ["Æsa"]
    assert ran.err == ""


def test_json_answers_also_when_the_campaign_cannot_be_opened(tracker):
    with Table(None, "busy"):
        ran = tracker("do", "--json", "-c", "busy", "status")
    assert ran.status == 1
    assert [(each["ok"], "open in another tracker" in each["error"]) for each in answers(ran)] == [(False, True)]


@pytest.mark.parametrize(
    "piped",
    [
        "add Æsa 9\næsa 1",
        "\ufeffadd Æsa 9\r\næsa 1\r\n",
        "add Æsa 9\ræsa 1\r",
        "\ufeff# one file\n\tadd Æsa 9 \n\ufeff# and another\næsa 1\nquit\næsa 5",
    ],
)
def test_a_script_is_the_same_however_it_was_saved(tracker, piped):
    assert tracker("do", piped=piped.encode()).status == 0
    assert hit_points() == {"Æsa": 8}


@pytest.mark.parametrize("bad", [b"add \xc6sa 9", b"add R\0at 9", b"note \x1b[2J", b"note " + b"x" * 5000])
def test_a_line_that_is_not_text_is_refused_by_itself(tracker, bad):
    status, _, err = tracker("do", "--keep-going", piped=b"add Ogre 9\n" + bad + b"\nogre 1\n")
    assert (status, hit_points()) == (1, {"Ogre": 8})
    assert err.endswith("(line 2)\n") and err[:-1].isprintable()


def test_bare_words_are_one_command_if_they_make_one(tracker):
    tracker("do", "add", "Ogre", "9")
    tracker("do", "ogre 1", "ogre 2", "ogre 3")
    assert tracker("do", "undo", "2").status == 0
    assert hit_points() == {"Ogre": 8}
    assert tracker("do", "redo", "redo").status == 0
    assert hit_points() == {"Ogre": 3}


@pytest.mark.parametrize("arguments", ["* do a b", "do * a b", "do a b *", "do a * b"])
def test_options_may_stand_anywhere(tracker, tmp_path, arguments):
    words = {
        "*": ["-c", "Ford", "--saves", str(tmp_path / "other"), "--seed", "7"],
        "a": ["add Ogre 9"],
        "b": ["ogre 1"],
    }
    assert tracker(*[each for word in arguments.split() for each in words.get(word, [word])]).status == 0
    assert hit_points("Ford", tmp_path / "other") == {"Ogre": 8}
    assert History(Saves(tmp_path / "other").folder_of("Ford")).state.seed == 7
    assert not Saves().root.exists()


def test_without_a_name_it_plays_the_campaign_used_last(tracker):
    tracker("do", "-c", "Ford", "add Ogre 9")
    tracker("do", "ogre 1")
    assert hit_points("Ford") == {"Ogre": 8}


def test_it_says_once_that_a_name_in_another_case_is_a_new_campaign(tracker):
    assert tracker("do", "-c", "Ford", "add Ogre 9").err == ""
    assert '"ford" is a new campaign, apart from "Ford"' in tracker("do", "-c", "ford", "add Rat 2").err
    assert tracker("do", "-c", "ford", "status").err == ""
    assert (hit_points("Ford"), hit_points("ford")) == ({"Ogre": 9}, {"Rat": 2})


def test_a_saves_folder_that_is_a_file_is_refused_in_one_line(tracker, tmp_path):
    (tmp_path / "file").touch()
    status, _, err = tracker("do", "--saves", str(tmp_path / "file"), "status")
    assert (status, err.count("\n"), "cannot be opened" in err) == (1, 1, True)


def test_it_never_imports_textual():
    lines = ["add Ogre 9", "start", "odds ogre 2d6", "status", "sheet ogre", "help", "end"]
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tracker", "do", *lines], capture_output=True, check=True
    )
    assert b"pydantic" in done.stderr
    assert b"textual" not in done.stderr


def test_a_reader_that_goes_away_brings_no_traceback():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "tracker", "do"], **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"add Ogre 9\n")
        process.stdin.close()
        assert process.stderr.read() == b""
    assert hit_points() == {"Ogre": 9}
