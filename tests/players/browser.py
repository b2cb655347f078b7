"""The Chromium that is installed, kept from talking to anyone but us."""

import shutil

CHROMIUM = shutil.which("chromium")
_QUIET = ("gpu", "quic", "background-networking", "component-update", "sync")


def launch(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=[f"--disable-{each}" for each in _QUIET])
