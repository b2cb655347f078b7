"""The library of creatures, which serves every campaign."""

from pathlib import Path

from tracker.errors import Refusal
from tracker.model.event import Creature


class Bestiary:
    def __init__(self, saves: Path) -> None:
        self.saves = saves

    def find(self, name: str) -> Creature:
        raise Refusal(f'"{name}" is not in the bestiary. Give its hit points: add {name} hp 10')
