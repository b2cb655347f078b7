"""Effects and conditions."""

from tracker.commands.declare import Call, command
from tracker.errors import Refusal, listed
from tracker.language.amounts import AMOUNT, read_dice
from tracker.language.durations import read_length
from tracker.language.effect_names import known_effect_at, known_effects, spelled
from tracker.language.line import LIVING, Line
from tracker.language.reader import END, WORD, Reader, fold, quote
from tracker.language.strikes import STARTS_SAVE, read_save
from tracker.language.targets import pick
from tracker.language.traits import STARTS, read_traits
from tracker.language.writing import write_traits
from tracker.model.effect import Effect, Spell
from tracker.model.trait import Duration, Trait
from tracker.rules import bookkeeping, effects, prevention, timers
from tracker.rules.scene import Scene
from tracker.rules.strike import Strike

_AFTER_NAME = rf"(?:{AMOUNT}(?:{END}|[-+r])|potency |{STARTS_SAVE}|{STARTS})"
_USUAL_SPELLS = ("mage armour", "mage armor", "bull's strength", "bear's endurance", "cat's grace", "giant strength")


def _targets_before_name(line: Line, is_name: object) -> list[int]:
    """One word, one name or a list with commas. On the screen, none."""
    if line.subject or line.short_form:
        return line.targets()
    if line.selection.ids and is_name and not line.names.in_full(line.upcoming):
        return line.selected(LIVING, lambda _: True)
    ids = line.typed_targets(commas_only=True)
    if ids is None:
        return line.selected(
            LIVING, lambda reader: line.selection.ids and reader.sees(rf"{WORD}(?:$|,| {_AFTER_NAME})|\"")
        )
    return ids


def _read_name(line: Line) -> str:
    line.offer(known_effects(line.state))
    start, quoted = line.pos, line.sees('"')
    if (known := known_effect_at(line, line.state)) and not quoted:
        line.go_to(start + len(known))
        if line.sees(rf"$|,|{_AFTER_NAME}"):
            return known
        line.pos = start
    name = "" if line.sees(rf"{AMOUNT}|[-+]\d|for \d|until ") else line.name(until=_AFTER_NAME)
    if not name:
        line.lacks("the effect's name, such as Prone or Bless")
    ahead = Reader(name)
    if not quoted and not line.short_form and " " in name and name.lower() not in _USUAL_SPELLS:
        other = (
            line.names.in_full(ahead.upcoming)
            or line.names.begun(ahead.upcoming)
            or line.names.numbered(ahead.upcoming)
            or ahead.sees("@")
        )
        if other:
            first, rest = name.split(" ", 1)
            raise Refusal(
                f'"{name}" could be the effect\'s name, or {rest} on {first} too. Quote it ({quote(name)}), or join the targets with commas'
            )
    return spelled(name, line.state)


@command(
    "Effects",
    "effect TARGETS NAME [DURATION] [save SAVE DC] [potency DICE] [, TRAITS]",
    "Put an effect on. With no traits, a name brings those that it last had. Short form, for known names: g3 prone 3.",
    "effect @party Bless for 10, +1 attack",
    "effect troll Burning for 3, ongoing 1d6 fire",
    "effect b1-2 Held for 1d4 save will 18, held by wren",
    "effect tor Guarded until start of mira, +2 ac",
    aliases=("fx",),
    before="target",
)
def effect(call: Call, line: Line, scene: Scene) -> None:
    call.targets = ids = _targets_before_name(line, known_effect_at(line, line.state))
    name = _read_name(line)
    traits: list[Trait] = [read_length(line)] if line.sees(AMOUNT) else []
    strike = Strike()
    while True:
        line.offer(("for", "until", "save", "potency"))
        traits += read_traits(line, True, lambda reader: reader.sees(rf"potency{END}|{STARTS_SAVE}"))
        if line.done:
            break
        if line.keyword("potency"):
            strike = strike._replace(potency=read_dice(line, "the potency, such as d20+9"))
        else:
            strike = strike._replace(save=read_save(line))
    bookkeeping.check_lent(traits)
    spell = _recalled(scene, name, traits)
    scene.update(
        spells={
            **{key: old for key, old in scene.state.spells.items() if key != name.casefold()},
            name.casefold(): spell,
        }
    )
    struck = [who for who in ids[: call.most_targets] if not prevention.land(scene, scene[who], strike).stopped]
    timer = timers.begin(scene, spell.duration if struck else None)
    temp_hp = sum(
        scene.amount(trait.dice, "temporary hit points") for trait in spell.traits if trait.kind == "temp" and struck
    )
    details = write_traits(spell.traits, scene.state, in_effect=True)
    for who in struck:
        begun = Effect(
            name=name, traits=spell.traits, ends=timer(who), since=scene.state.step, segment=scene.state.segment
        )
        effects.begin(scene, who, begun, details, temp_hp)


def _recalled(scene: Scene, name: str, traits: list[Trait]) -> Spell:
    """The effect as given, or with no traits as it last was, less whatever hung on someone who is gone."""
    duration = next((trait for trait in traits if isinstance(trait, Duration)), None)
    given = tuple(trait for trait in traits if not isinstance(trait, Duration))
    for trait in given:
        if trait.kind == "held by" and scene[trait.who].down:
            raise Refusal(f"{scene[trait.who].name} is down, and cannot hold an effect")
    spell = scene.state.spells.get(name.casefold())
    if given or not spell:
        return Spell(name=name).but(traits=given, duration=duration)
    kept = tuple(t for t in spell.traits if t.kind != "held by" or (t.who in scene.roster and not scene[t.who].down))
    if len(kept) < len(spell.traits):
        scene.tell("info", None, f"Whoever held {name} is down or gone, so nobody holds it")
    if not duration and spell.duration and spell.duration.who not in (None, *scene.roster):
        raise Refusal(f"{name} was last timed on someone who is gone. Give a duration, such as for 3")
    return spell.but(traits=kept, duration=duration or spell.duration)


@command(
    "Effects",
    "clear TARGETS NAME|all",
    "End an effect, named by any unique beginning. Targets that lack it are passed over. Short form: g3 -prone.",
    "clear @all shield",
    "clear tor all",
    before="target",
)
def clear(call: Call, line: Line, scene: Scene) -> None:
    active = {fold(effect.name) for c in scene.roster.values() for effect in c.effects} | {"all"}

    def is_name(reader: Reader) -> bool:
        rest = fold(reader.raw[reader.pos :]).strip('"')
        return bool(rest) and (rest in active or " " not in rest or any(name.startswith(rest) for name in active))

    last_word = line.sees(rf"{WORD}$")
    if (
        not line.short_form
        and last_word
        and not (line.selection.ids and any(name.startswith(fold(last_word[0])) for name in active))
    ):
        ids = line.targets()
    else:
        ids = line.targets(LIVING, is_name)
    line.comma()
    names = {effect.name: effect.name for who in ids for effect in scene[who].effects}
    line.offer((*names, "all"))
    typed = line.rest() or line.lacks("the effect's name, or all")
    if not names:
        raise Refusal(f"There is no effect on {listed(scene[who].name for who in ids)}")
    chosen = (
        None
        if typed.lower() == "all"
        else pick(typed, names, f"effect on {listed((scene[who].name for who in ids), 'or', 3)}")
    )
    for who in ids:
        effects.end(scene, who, lambda each: chosen in (None, each.name))
