"""States as documents, and the differences between them. A patch is a JSON merge patch (RFC 7386)."""

from typing import Any, NamedTuple

from tracker.model.combatant import Combatant
from tracker.model.state import State
from tracker.storage.files import Document

_BULKY = ("traits", "effects")
"""Most of a combatant, and seldom what changed."""


def differences(old: Document, new: Document) -> tuple[Document, Document]:
    """The patch back to the old one, and the patch on to the new. No document holds a None, which means "delete"."""
    back: Document = {key: value for key, value in old.items() if key not in new}
    on: Document = dict.fromkeys(back)
    for key in [key for key, value in new.items() if old.get(key) is not value]:
        before, after = old.get(key), new[key]
        if before != after:
            nested = type(before) is dict and type(after) is dict
            back[key], on[key] = differences(old[key], after) if nested else (before, after)
    return back, on


def patched(document: Document, patch: Document) -> Document:
    """A new document, which shares with the old one all that did not change."""
    result = dict(document)
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            old = result.get(key)
            result[key] = patched(old, value) if type(old) is dict and type(value) is dict else value
    return result


class Snapshot(NamedTuple):
    """A state with its document. Going from one to the next converts only the combatants that changed."""

    state: State
    document: Document

    @classmethod
    def of(cls, state: State) -> "Snapshot":
        return cls(state, state.document())

    def with_state(self, state: State) -> "Snapshot":
        old, documents = self.state.roster, self.document.get("roster", {})
        roster = dict(documents)
        for who in old.keys() - state.roster.keys():
            del roster[str(who)]
        for who, c in state.roster.items():
            if old.get(who) is not c:
                roster[str(who)] = _document(c, old.get(who), documents.get(str(who), {}))
        return Snapshot(state, {**state.document(exclude={"roster"}), "roster": roster})

    def with_document(self, document: Document) -> "Snapshot":
        """It raises a ValueError if the document is no valid state."""
        old, documents = self.state.roster, self.document.get("roster", {})
        known, new = dict(zip(map(str, old), old.values(), strict=True)), document.get("roster", {})
        # The roster runs from the oldest to the newest, wherever a patch has put one back.
        roster = {
            key: known[key] if documents.get(key) is new[key] else _fields(new[key], known.get(key), documents.get(key))
            for key in sorted(new, key=int)
        }
        return Snapshot(State.model_validate({**document, "roster": roster}), document)


def _document(c: Combatant, old: Combatant | None, old_document: Document) -> Document:
    same = {name for name in _BULKY if old and getattr(old, name) is getattr(c, name) and name in old_document}
    return c.document(exclude=same) | {name: old_document[name] for name in same}


def _fields(document: Document, old: Combatant | None, old_document: Any) -> Document:
    """The document, with the parts that are already known to be valid put in as they are."""
    return document | {
        name: getattr(old, name)
        for name in _BULKY
        if old and name in document and document[name] is old_document.get(name)
    }
