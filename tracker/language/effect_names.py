"""The names of effects."""

import re

from tracker.language.reader import END, Reader
from tracker.model.state import State
from tracker.model.vocabulary import CONDITIONS


def known_effects(state: State) -> list[str]:
    """The names that the campaign has used, the latest first, and then the usual conditions."""
    return list(dict.fromkeys([*(spell.name for spell in reversed(state.spells.values())), *CONDITIONS]))


def spelled(name: str, state: State) -> str:
    """The usual conditions are capitalised, and other names are as first typed."""
    return next((known for known in known_effects(state) if known.casefold() == name.casefold()), name)


def known_effect_at(reader: Reader, state: State) -> str | None:
    """The longest known name that comes next."""
    ahead = reader.raw[reader.pos :].removeprefix('"').casefold()
    begun = [name for name in known_effects(state) if ahead.startswith(name.casefold())]
    return max((name for name in begun if re.match(f'"|{END}', ahead[len(name.casefold()) :])), key=len, default=None)
