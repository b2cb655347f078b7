"""What the players have been shown. It is settled as each step is played, and saved with it."""

from tracker.model.base import Record


class Seen(Record):
    """Where the fight stands, as far as the players know."""


class Told(Record):
    """One event, as the players were told it."""

    text: str
