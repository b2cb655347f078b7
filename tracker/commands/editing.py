"""Changing what a creature is: its traits, its name and its uses."""

import re
from collections.abc import Sequence

from tracker.commands.declare import Call, command
from tracker.errors import Refusal
from tracker.language.line import Line
from tracker.language.reader import fold
from tracker.language.stats import STATS
from tracker.language.targets import pick
from tracker.language.traits import FORMS, parse_traits, read_traits, starts_trait
from tracker.language.writing import own_traits, write_trait, write_traits
from tracker.model.combatant import Combatant
from tracker.model.trait import Defence, Duration, Initiative, Trait
from tracker.model.vocabulary import TYPE_ALIASES
from tracker.rules import bookkeeping, placing, roster, timers
from tracker.rules.scene import Scene

_SYNONYMS = {
    **STATS,
    **{word: form.words[0] for form in FORMS for word in form.words},
    **{a: t[0] for a, t in TYPE_ALIASES.items()},
}
_SYNONYMS |= {"reduction": "dr", "notes": "note", "weapons": "weapon"}


def _give(scene: Scene, ids: list[int], traits: list[Trait]) -> None:
    bookkeeping.check_own(traits)
    for who in ids:
        before = scene[who]
        bookkeeping.give(scene, who, traits, scene.state.step)
        c = scene[who]
        replaced = [trait for trait in before.traits if trait not in c.traits]
        notes = (
            [f"{before.hp}/{before.max_hp} → {c.hp}/{c.max_hp}"]
            if (before.hp, before.max_hp) != (c.hp, c.max_hp)
            else []
        )
        notes += [f"in place of {write_traits(replaced, scene.state)}"] if replaced else []
        scene.tell("changed", c, f"now has {write_traits(traits, scene.state)}", ", ".join(notes))
    bookkeeping.reorder(scene, ids, traits)
    for trait in traits:
        if isinstance(trait, Duration):
            if len(traits) > 1:
                raise Refusal(
                    "A duration in set is how long the creature stays, so give it alone. For traits that wear off, use effect"
                )
            timer = timers.begin(scene, trait)
            for who in ids:
                scene.tell(
                    "changed", scene.change(who, leaves=timer(who)), f"stays {timers.describe(scene.state, timer(who))}"
                )


@command(
    "Creatures",
    "set TARGETS TRAITS",
    "Replace a creature's own traits of the same kind. A new maximum keeps the damage taken. It runs no check.",
    "set troll hp 70, resist cold 5",
    before="target",
)
def set_(call: Call, line: Line, scene: Scene) -> None:
    ids = line.targets(stop=starts_trait)
    _give(scene, ids, read_traits(line) or line.lacks("traits, such as hp 30, ac 15 or resist fire"))


@command(
    "Creatures",
    "redefine TARGET [as NAME,] TRAITS",
    "Replace all of a creature's own traits, as the edit form does.",
    "redefine troll as Old Troll, hp 80, regen 3",
)
def redefine(call: Call, line: Line, scene: Scene) -> None:
    c = line.one_target(stop=lambda reader: reader.sees("as ") or starts_trait(reader))
    if line.keyword("as") and (name := line.name()) != c.name:
        _rename(scene, c, name)
    scene.change(c.id, traits=(), pc=False, own_side="foes", own_hidden=False)
    _give(scene, [c.id], read_traits(line))


def _words_of(trait: Trait, scene: Scene) -> set[str]:
    text = "note" if trait.kind == "note" else write_trait(trait, scene.state)
    if isinstance(trait, Defence):
        text += f" {trait.type} {'dr resist' if trait.kind == 'flat' else ''} {'unless' if trait.unless else ''}"
    return _canonical(text)


def _canonical(text: str) -> set[str]:
    return {_SYNONYMS.get(word, word) for word in re.findall(r"\w+", fold(text))}


def _matching(c: Combatant, text: str, scene: Scene) -> Sequence[Trait]:
    """The traits that a whole trait would replace, or else those with all of these words."""
    own = [t for t in own_traits(c) if t.kind != "hp"]
    own += [] if c.initiative is None or scene.state.fight else [Initiative(kind="initiative", result=c.initiative)]
    try:
        given = parse_traits(text, scene.options)
    except Refusal:
        given = []
    same = [t for t in own if (t.but(since=0) if isinstance(t, Defence) else t) in given]
    slots, words = set(map(bookkeeping.slot, given)), _canonical(text)
    return (
        same
        or [t for t in own if bookkeeping.slot(t) in slots]
        or [t for t in own if words and words <= _words_of(t, scene)]
    )


@command(
    "Creatures",
    "unset TARGETS TRAIT",
    "Take away a trait, given whole or by its first words.",
    "unset troll regen",
    "unset wight dr",
    before="target",
)
def unset(call: Call, line: Line, scene: Scene) -> None:
    ids = line.targets(
        stop=lambda reader: reader.upcoming in _SYNONYMS or starts_trait(reader) or reader.sees("fast|skill")
    )
    line.comma()
    pieces = re.findall(r'(?:"[^"]*"|[^,"])+', line.raw[line.pos :]) or line.lacks(
        "the trait, such as dr, resist fire or regen"
    )
    line.rest()
    for piece in pieces:
        matches = {who: found for who in ids if (found := _matching(scene[who], piece, scene))}
        if ids and not matches:
            c = scene[ids[0]]
            raise Refusal(
                f'"{piece.strip()}" cannot be taken from {c.name}, which has: {write_traits(own_traits(c), scene.state) or "nothing"}'
            )
        for who, gone in matches.items():
            _take_away(scene, scene[who], gone)


def _take_away(scene: Scene, c: Combatant, gone: Sequence[Trait]) -> None:
    kinds = {trait.kind for trait in gone}
    scene.tell("changed", c, f"no longer has {write_traits(gone, scene.state)}")
    side = "foes" if "ally" in kinds else "party" if "foe" in kinds else c.own_side
    traits = tuple(trait for trait in c.traits if trait not in gone)
    scene.change(
        c.id,
        traits=traits,
        pc=c.pc and "pc" not in kinds,
        own_hidden=c.own_hidden and "hidden" not in kinds,
        own_side=side,
    )
    if "initiative" in kinds:
        placing.set_initiative(scene, {c.id: None})


def _rename(scene: Scene, c: Combatant, name: str) -> None:
    if not name:
        raise Refusal("A name cannot be empty")
    roster.check_free(scene, name, c.id)
    roster.note_number(scene, name)
    scene.tell("changed", c, f"is now {scene.change(c.id, name=name).name}")


@command("Creatures", "rename TARGET to NAME", "Give a new name.", "rename troll to Old Gristle", before="target")
def rename(call: Call, line: Line, scene: Scene) -> None:
    c = line.one_target(stop=lambda reader: reader.sees("to |as "))
    line.keyword("to", "as")
    _rename(scene, c, line.rest() or line.lacks("to, and the new name"))


@command(
    "Creatures",
    "use TARGETS NAME",
    "Spend one use of a limited ability. A rest refills it.",
    "use wren fireball",
    aliases=("uses",),
    before="target",
)
def use(call: Call, line: Line, scene: Scene) -> None:
    counters = {fold(t.name) for c in scene.roster.values() for t in c.traits if t.kind == "uses"}
    ids = line.targets(stop=lambda reader: fold(reader.raw[reader.pos :]) in counters)
    line.offer(t.name for who in ids for t in scene[who].traits if t.kind == "uses")
    typed = line.rest()
    for c in map(scene.__getitem__, ids):
        counter = pick(typed, {t.name: t for t in c.traits if t.kind == "uses"}, f"limited use of {c.name}")
        if not counter.left:
            raise Refusal(f"{c.name} has no use of {counter.name} left. A rest refills it")
        scene.change(c.id, traits=tuple(t.but(left=counter.left - 1) if t is counter else t for t in c.traits))
        scene.tell("changed", c, f"uses {counter.name}", f"{counter.left - 1} of {counter.most} left")
