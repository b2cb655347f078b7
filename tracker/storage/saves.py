"""The saves folder: where it is, and the campaigns in it."""

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker import limits
from tracker.errors import Refusal, listed
from tracker.storage.files import read_tables, write_tables
from tracker.storage.head import HEAD, SPARE, Head, read_head

MARKER = ".tracker-saves"
FIRST = "campaign"
DEMO = "demo"
_RESERVED = r"con|prn|aux|nul|(com|lpt)[0-9]"


class Listing(NamedTuple):
    name: str
    folder: Path
    head: Head | None
    trouble: str = ""


def campaign_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not name or not name.isprintable():
        raise Refusal("A campaign needs a name in plain text: -c NAME")
    limits.NAME.check(len(name))
    return name


class Saves:
    def __init__(self, chosen: str | Path | None = None) -> None:
        chosen = chosen or os.environ.get("TRACKER_SAVES")
        if not chosen and Path("saves", MARKER).exists():
            chosen = "saves"
        if not chosen:
            from platformdirs import user_data_path

            chosen = user_data_path("tracker", appauthor=False) / "saves"
        self.root = Path(chosen).expanduser().absolute()

    def folder_of(self, name: str) -> Path:
        """A name that is not safe as it is on every file system gets a digest, which keeps it apart from all others."""
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name) or re.fullmatch(_RESERVED, name):
            from hashlib import sha256

            name = f"{re.sub('[^a-z0-9]+', '-', name.lower()).strip('-')[:40]}+{sha256(name.encode()).hexdigest()[:12]}"
        return self.root / "campaigns" / name

    def last_used(self) -> str:
        try:
            return campaign_name(read_tables(self.root / "last.json")["last"][0]["campaign"])
        except (Refusal, LookupError, TypeError):
            return next((each.name for each in self.campaigns() if each.name != DEMO and each.head), FIRST)

    def note_used(self, name: str) -> None:
        path = self.root / "last.json"
        if name != DEMO and not (path.exists() and self.last_used() == name):
            # Only a convenience: the campaign opens whether or not this can be written.
            with suppress(OSError):
                write_tables(path, {"last": [{"campaign": name}]})

    def existing(self, typed: str | None) -> Path:
        """The folder of a campaign that is already there, or of the one used last."""
        name = self.last_used() if typed is None else campaign_name(typed)
        if not any(self.folder_of(name).glob("*.json")):
            others = listed(f'"{each.name}"' for each in self.campaigns())
            raise Refusal(
                f'There is no campaign "{name}" in {self.root}. '
                + (f"There is {others}" if others else "Begin one by running tracker")
            )
        return self.folder_of(name)

    def campaigns(self) -> list[Listing]:
        """The most recently played first."""
        found = [_listing(folder) for folder in sorted(self.root.glob("campaigns/*/")) if any(folder.glob("*.json"))]
        return sorted(found, key=lambda each: -each.head.meta.played if each.head else 0)


def _listing(folder: Path) -> Listing:
    try:
        head = read_head(folder / HEAD)
        return Listing(head.meta.name, folder, head)
    except Refusal as trouble:
        with suppress(Refusal):
            return Listing(read_head(folder / SPARE).meta.name, folder, None, str(trouble))
        return Listing(folder.name, folder, None, str(trouble))
