"""Large letters for a terminal, so that a name can be read across a room."""

import unicodedata

# Five rows of dots for each, top first.
_DOTS = {
    "A": ".##. #..# #### #..# #..#", "B": "###. #..# ###. #..# ###.", "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.", "E": "#### #... ###. #... ####", "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###", "H": "#..# #..# #### #..# #..#", "I": "### .#. .#. .#. ###",
    "J": "...# ...# ...# #..# .##.", "K": "#..# #.#. ##.. #.#. #..#", "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#", "N": "#..# ##.# #.## #..# #..#", "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...", "Q": ".##. #..# #..# #.#. .#.#", "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.", "T": "##### ..#.. ..#.. ..#.. ..#..", "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# #...# .#.#. ..#..", "W": "#...# #...# #.#.# ##.## #...#", "X": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..", "Z": "#### ...# .##. #... ####",
    "0": "### #.# #.# #.# ###", "1": ".#. ##. .#. .#. ###", "2": "###. ...# .##. #... ####",
    "3": "###. ...# .##. ...# ###.", "4": "#..# #..# #### ...# ...#", "5": "#### #... ###. ...# ###.",
    "6": ".##. #... ###. #..# .##.", "7": "#### ...# ..#. .#.. .#..", "8": ".##. #..# .##. #..# .##.",
    "9": ".##. #..# .### ...# .##.",
    " ": ".. .. .. .. ..", "'": "# # . . .", "-": ".. .. ## .. ..", ".": ". . . . #",
}  # fmt: skip
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def large(text: str, width: int, double: bool = False) -> list[str] | None:
    """The text in three lines, or if doubled in five. None if it would not fit, or has a letter that is not here."""
    plain = [each for each in unicodedata.normalize("NFKD", text.upper()) if not unicodedata.combining(each)]
    if not plain or not set(plain) <= _DOTS.keys():
        return None
    rows = [".".join(parts) for parts in zip(*(_DOTS[each].split() for each in plain), strict=True)]
    if double and 2 * len(rows[0]) <= width:
        return [row.replace("#", "██").replace(".", "  ") for row in rows]
    if len(rows[0]) > width:
        return None
    rows.append("." * len(rows[0]))
    return ["".join(_HALVES[a + b] for a, b in zip(rows[top], rows[top + 1], strict=True)) for top in (0, 2, 4)]
