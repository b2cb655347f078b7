"""`6 goblins` are each a Goblin."""

import re

_PLURALS = (
    (r"(us|ss|is|os|ops|ias)$", r"\1"),
    (r"(zomb|pix|nix|brown|faer|gen|kelp|val?kyr|ban?sh|gill)ies$", r"\1ie"),
    (r"ies$", "y"),
    (r"(wol|el|dwar|thie)ves$", r"\1f"),
    (r"(ch|sh|x|ss|us)es$", r"\1"),
    (r"(?<=...)s$", ""),
)
"""An ending and its singular. The first that fits is taken, and the very first keeps a Cyclops whole."""


def singular(name: str) -> str:
    for pattern, ending in _PLURALS:
        if re.search(pattern, name, re.IGNORECASE):
            return re.sub(pattern, ending, name, flags=re.IGNORECASE)
    return name
