"""Make the pictures of the GM's screen, from the real program in a real pseudo-terminal.

Run `.venv/bin/python -m docs.make_pictures`. It needs Chromium and the font DejaVu Sans Mono.
"""

import html
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright
from rich.cells import cell_len

from benchmarks.terminal import ENTER, Terminal

PICTURES = Path(__file__).with_name("pictures")
CELL = (9, 18)
F1, F2, F8, DOWN, ESCAPE = "\x1bOP", "\x1bOQ", "\x1b[19~", "\x1b[B", "\x1b"


def as_html(screen):
    def colour(value, usual):
        return usual if value == "default" else f"#{value}" if len(value) == 6 and value != "yellow" else value

    rows = []
    for y in range(screen.lines):
        cells = []
        for cell in (screen.buffer[y][x] for x in range(screen.columns)):
            ink, ground = colour(cell.fg, "#ccc"), colour(cell.bg, "#111")
            ink, ground = (ground, ink) if cell.reverse else (ink, ground)
            style = f"color:{ink};background:{ground};width:{CELL[0] * cell_len(cell.data)}px;font-weight:{700 if cell.bold else 400}"
            cells.append(f'<i style="{style}">{html.escape(cell.data)}</i>')
        rows.append(f"<p>{''.join(cells)}</p>")
    return f"""<style>main {{ width: fit-content; padding: 8px; background: {colour(screen.buffer[screen.lines - 1][0].bg, "#111")} }}
        p {{ display: flex; margin: 0; height: {CELL[1]}px; font: 15px/{CELL[1]}px "DejaVu Sans Mono", monospace }}
        i {{ font-style: normal; white-space: pre; flex: none }}</style><main>{"".join(rows)}</main>"""


@contextmanager
def camera():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(device_scale_factor=2)

        def shoot(terminal, path):
            terminal.pause(1)
            assert terminal.text
            page.set_content(as_html(terminal.screen))
            page.locator("main").screenshot(path=path)

        yield shoot


@contextmanager
def tracker(*arguments, size=(80, 24)):
    with tempfile.TemporaryDirectory() as saves:
        command = [sys.executable, "-m", "tracker", *arguments, "--saves", saves, "--seed", "7"]
        with Terminal(command, *size) as terminal:
            terminal.until("❯")
            yield terminal


def play(terminal, *keys):
    for each in keys:
        terminal.press(each)
        terminal.pause(0.4)


def main():
    opening = (f"troll 14 slashing{ENTER}", f"mira 12{ENTER}", f"18{ENTER}")
    with camera() as shoot:
        with tracker("demo", size=(100, 28)) as terminal:
            play(terminal, *opening, f"wait 1{ENTER}", DOWN, DOWN, "hit troll imp b1 6d6 fire half b1")
            shoot(terminal, PICTURES / "fight.png")
        with tracker("demo") as terminal:
            play(terminal, F8, opening[0], DOWN, opening[1])
            shoot(terminal, PICTURES / "asking.png")
        with tracker("demo") as terminal:
            play(terminal, F2, "Bog Hag\t\t\t4d8+8\t+2\t14\t\tresist clod")
            shoot(terminal, PICTURES / "form.png")


if __name__ == "__main__":
    main()
