"""The commands, by subject. Each is declared once, with `@command`, for parsing, help, completion and the manual."""

from tracker.commands import (
    adding,
    bestiary,
    checkpoints,
    checks,
    combat,
    demo,
    editing,
    effects,
    help,
    history,
    injuries,
    options,
    presence,
    showing,
    turns,
    unsetting,
)

__all__ = [
    "adding",
    "bestiary",
    "checkpoints",
    "checks",
    "combat",
    "demo",
    "editing",
    "effects",
    "help",
    "history",
    "injuries",
    "options",
    "presence",
    "showing",
    "turns",
    "unsetting",
]
