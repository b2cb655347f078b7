"""Durations, and lengths of time."""

from tracker.errors import Refusal
from tracker.language.amounts import AMOUNT, read_dice
from tracker.language.line import Line
from tracker.language.reader import END, Reader, quote
from tracker.model.state import State
from tracker.model.trait import Duration

_UNITS = ("round", "moment", "minute", "phase", "hour", "day", "week")
UNITS = {
    **{unit + "s": unit for unit in _UNITS},
    **{unit: unit for unit in _UNITS},
    **dict.fromkeys(("r", "rd", "rds", "rnd", "rnds", "turn", "turns"), "round"),
    **{"min": "minute", "mins": "minute", "h": "hour", "hr": "hour", "hrs": "hour"},
}
STARTS = rf"for (?:{AMOUNT}|an? |one |-)|(?:for|until|till)$|(?:until|till) "


def read_length(reader: Reader) -> Duration:
    """`3`, `1d4 rounds`, `an hour`."""
    count = read_dice(Reader("1") if reader.take(r"(?:an?|one) ") else reader, "how long, such as 3 rounds")
    if not count.terms and not count.bonus:
        raise Refusal("That is no time at all. Give 1 or more")
    return Duration(kind="for", count=count, unit=UNITS[reader.keyword(*UNITS) or "round"])


def read_duration(reader: Line) -> Duration | None:
    if reader.keyword("for"):
        return read_length(reader)
    if not reader.keyword("until", "till"):
        return None
    if reader.keyword("cleared"):
        return Duration(kind="until")
    reader.take("the ")
    edge = reader.choice("start of, end of, or cleared", "start of", "end of")
    reader.take(rf"(?:the|this|his|her|its|their) (?=(?:round|fight|combat|encounter|next turn|turn){END})")
    if edge == "end of" and (whole := reader.keyword("round", "fight", "combat", "encounter")):
        return Duration(kind="until", point="round end" if whole == "round" else "fight end")
    who = None if reader.keyword("next turn", "turn") else reader.one().id
    reader.take(rf"(?:next )?turn{END}")
    return Duration(kind="until", point="turn end" if edge == "end of" else "turn start", who=who)


def write_duration(duration: Duration, state: State) -> str:
    if duration.count:
        return f"for {duration.count} {duration.unit}{'' if str(duration.count) == '1' else 's'}"
    if duration.point == "cleared":
        return "until cleared"
    whole, edge = duration.point.split()
    if whole == "turn":
        whole = "next turn" if duration.who is None else quote(state.roster[duration.who].name)
    return f"until {edge} of {whole}"
