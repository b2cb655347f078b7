"""The manual's examples are run, and its links followed.

A fenced block marked `tracker` is a session at the prompt. A line that begins `> ` is typed, and the lines after it
are the whole answer, or `Refused: ` and the reason. A command shown with no answer only has to succeed. A block begins
in a new campaign with seed 1, unless it is marked `tracker continued`.

When a message changes, have the shown answers written again, and read the difference before committing it:

    REWRITE_MANUAL=1 pytest tests/test_manual.py

For a new example, put `...` where its answer belongs.
"""

import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from itertools import takewhile
from pathlib import Path

import pytest

from docs import make_commands
from tests.table import Table
from tracker.cli import parser
from tracker.errors import Bug, Refusal

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(?P<mark>[^\n]*)\n(?P<body>.*?)^```$", re.MULTILINE | re.DOTALL)
# In the answer to `status`, a `>` and two spaces mark whose turn it is.
EXCHANGE = re.compile(r"^> (?P<typed>\S.*)\n(?P<shown>(?:(?!> \S).*\n)*)", re.MULTILINE)
LINK = re.compile(r"\]\(([^)\s]+)|(?:src|href)=\"([^\"]+)")
REFUSED = "Refused: "
RUN_TO_AN_END = ("do", "list", "log", "export", "import")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(page):
    return page.read_text(encoding="utf-8")


def answer(table, line):
    try:
        said = table.do(line)
    except Bug:
        raise
    except Refusal as refusal:
        said = f"{REFUSED}{refusal}"
    return "\n".join(each.rstrip() for each in said.rstrip().splitlines())


def played(text, folder):
    """The page, with each answer that it shows as the program gives it."""
    tables = []

    def exchange(found):
        shown, said = found["shown"].rstrip(), answer(tables[-1], found["typed"])
        # Not even a rewrite may turn a working example into a refusal, or the reverse.
        assert said.startswith(REFUSED) == shown.startswith(REFUSED), f"> {found['typed']}\n{said}"
        return f"> {found['typed']}\n{said}{found['shown'][len(shown) :]}" if shown else found[0]

    def block(found):
        if found["mark"].split()[:1] != ["tracker"]:
            return found[0]
        assert found["mark"] in ("tracker", "tracker continued")
        assert EXCHANGE.match(found["body"])
        if found["mark"] == "tracker":
            tables.append(opened.enter_context(Table(folder / str(len(tables)), "default")))
        return f"```{found['mark']}\n{EXCHANGE.sub(exchange, found['body'])}```"

    with ExitStack() as opened:
        return FENCE.sub(block, text)


@every_page
def test_every_answer_shown_is_the_one_that_the_program_gives(page, tmp_path):
    text = read(page)
    true = played(text, tmp_path)
    if os.environ.get("REWRITE_MANUAL") and true != text:
        page.write_text(true, encoding="utf-8", newline="\n")
    assert read(page) == true, "If the program is right, run: REWRITE_MANUAL=1 pytest tests/test_manual.py"


def test_a_wrong_answer_is_noticed_and_a_refusal_is_never_written_in(tmp_path):
    wrong = "```tracker\n> add Ogre 59\n```\n\n```tracker continued\n> ogre 9\nOgre is unhurt\n```\n"
    assert "59 → 50" in played(wrong, tmp_path / "continued")
    with pytest.raises(AssertionError, match=REFUSED):
        played(wrong.replace(" continued", ""), tmp_path / "afresh")


def shell_lines(text):
    """The arguments of each `tracker` line in the `sh` blocks, and what follows them: a pipe or a redirection."""
    scripts = "".join(found["body"] for found in FENCE.finditer(text) if found["mark"] == "sh")
    for line in re.findall(r"^(?:tracker|python3? run\.py)(?: (.*))?$", scripts.replace("\\\n", " "), re.MULTILINE):
        lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        words = list(lexer)
        arguments = list(takewhile(lambda word: word.strip("<>|&;"), words))
        yield arguments, words[len(arguments) :]


def can_be_run(arguments, after, folder):
    """Whether it ends by itself, stays in the folder, and needs nothing that only the reader has."""
    given = parser().parse_args(arguments)
    return (
        given.subcommand in RUN_TO_AN_END
        and not any(word.startswith(("/", "~", "..", "$")) for word in arguments + after)
        and getattr(given, "lines", True)
        and all((folder / name).exists() for name in getattr(given, "files", ()))
    )


@every_page
def test_every_shell_line_is_understood_and_those_that_can_be_run_succeed(page, tmp_path):
    for arguments, after in shell_lines(read(page)):
        if {"--help", "--version"} & set(arguments) or not can_be_run(arguments, after, tmp_path):
            continue
        done = subprocess.run(
            [sys.executable, "-m", "tracker", *arguments], cwd=tmp_path, capture_output=True, timeout=60
        )
        assert done.returncode == 0, f"tracker {shlex.join(arguments)}\n{done.stderr.decode()}"
        if after[:1] == [">"]:
            (tmp_path / after[1]).write_bytes(done.stdout)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", read(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_every_relative_link_leads_to_a_file_and_a_heading(page):
    def resolves(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or target.suffix != ".md" or anchor in anchors(target))

    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", read(page)))
    links = ["".join(found) for found in LINK.findall(prose)]
    assert [link for link in links if ":" not in link and not resolves(link)] == []


def test_the_page_of_commands_is_what_their_declarations_give():
    assert read(make_commands.PAGE) == make_commands.page(), "It is stale. Run: python -m docs.make_commands"
