"""States as documents, and the differences between them. A patch is a JSON merge patch (RFC 7386)."""

from typing import NamedTuple

from tracker.model.combatant import Combatant
from tracker.model.state import State
from tracker.storage.files import Document


def difference(old: Document, new: Document) -> Document:
    patch: Document = dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        before = old.get(key)
        if before is not value and before != value:
            patch[key] = difference(before, value) if type(before) is dict and type(value) is dict else value
    return patch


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
        roster = (
            dict(documents)
            if old.keys() == state.roster.keys()
            else {key: documents[key] for key in documents if int(key) in state.roster}
        )
        for who, c in state.roster.items():
            if old.get(who) is not c:
                roster[str(who)] = _document(c, old.get(who), documents.get(str(who), {}))
        return Snapshot(state, {**state.document(exclude={"roster"}), "roster": roster})

    def with_document(self, document: Document) -> "Snapshot":
        old = self.document.get("roster", {})
        roster = {
            key: self.state.roster[int(key)] if old.get(key) is c else c
            for key, c in document.get("roster", {}).items()
        }
        return Snapshot(State.model_validate({**document, "roster": roster}), document)


def _document(c: Combatant, old: Combatant | None, old_document: Document) -> Document:
    """Traits and effects are most of a combatant, and seldom what changed."""
    same: set[str] = {
        name
        for name in ("traits", "effects")
        if old and getattr(old, name) is getattr(c, name) and name in old_document
    }
    return c.document(exclude=same) | {name: old_document[name] for name in same}
