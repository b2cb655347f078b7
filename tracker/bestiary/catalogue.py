"""The names in the bestiary, and what a few typed letters mean among them."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from tracker.bestiary.starters import STARTERS
from tracker.language.reader import fold
from tracker.language.targets import singular
from tracker.storage.library import Index

_GAPS = str.maketrans(dict.fromkeys(',()[]-/:;"', " "))


def stepped_aside(starter: str) -> str:
    """What a starter creature is called once one of the GM's has its name."""
    return f"{starter} (starter)"


def _key(text: str) -> str:
    """Its words, each after a space. So `in` finds the beginning of a word, and `startswith` that of the name."""
    return " " + " ".join((text.lower() if text.isascii() else fold(text)).translate(_GAPS).split())


class Catalogue:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.shelf_of = {name: shelf for shelf, names in index.names.items() for name in names}
        self._spelling = {name.casefold(): name for name in self.shelf_of}
        self.starters: dict[str, str] = {}
        """From the name that each goes by now, to its own."""
        for starter in STARTERS:
            name = stepped_aside(starter) if starter.casefold() in self._spelling else starter
            if starter not in index.edition.retired and name.casefold() not in self._spelling:
                self.starters[name], self._spelling[name.casefold()] = starter, name
        self._keyed = sorted((_key(name), name) for name in self._spelling.values())

    def spelt(self, name: str) -> str | None:
        """The name as the bestiary has it, if it has."""
        return self._spelling.get(name.casefold())

    def _ranks(self, text: str) -> Iterator[list[str]]:
        """Ever looser matches: the whole name, its beginning or that of a word, and its words in any order."""
        typed = _key(text)
        near = self._keyed
        for word in typed.split():
            begun = " " + word
            near = [pair for pair in near if begun in pair[0]]
        yield [name for key, name in near if key == typed]
        yield [name for key, name in near if key.startswith(typed)] + [
            name for key, name in near if key.find(typed) > 0 and not key.startswith(typed)
        ]
        yield [name for _, name in near]

    def meant(self, text: str) -> list[str]:
        """The names that fit best. One is an answer, and several are a question."""
        if name := self.spelt(text):
            return [name]
        if not _key(text).strip():
            return []
        for ranks in zip(*(self._ranks(form) for form in _forms(text)), strict=True):
            for names in ranks:
                if names:
                    return _without_namesakes(names)
        return []

    def search(self, text: str, limit: int | None) -> list[str]:
        typed = _key(text).strip()
        inside = (name for key, name in self._keyed if typed in key)
        ranked = chain.from_iterable(rank for form in _forms(text) for rank in self._ranks(form)) if typed else ()
        found: dict[str, None] = {}
        for name in chain(ranked, inside):
            if len(found) == limit:
                break
            found[name] = None
        return list(found)

    def close_to(self, text: str) -> Iterator[str]:
        """Names that the text could be a slip for. There are few enough to compare between two keys."""
        start = _key(text)[:3]
        return islice((name for key, name in self._keyed if key.startswith(start)), 200)


def _forms(text: str) -> list[str]:
    """As typed, and as one of them: `wolves`, `swarms of bats`, `lizardmen`."""
    first, of, rest = text.partition(" of ")
    one = (singular(text), singular(first) + of + rest, re.sub("men$", "man", text, flags=re.IGNORECASE))
    return list(dict.fromkeys((text, *one)))


def _without_namesakes(names: list[str]) -> list[str]:
    """Beside Goblin, `gob` does not also mean Goblin (5e), any more than `goblin` does."""
    present = set(names)
    return [name for name in names if not (name.endswith(")") and name.rpartition(" (")[0] in present)]
