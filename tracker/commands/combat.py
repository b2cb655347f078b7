"""Damage, attacks and healing."""

import re
from collections.abc import Sequence

from tracker.commands.declare import Call, command
from tracker.commands.dispatch import play_within
from tracker.errors import Refusal
from tracker.language.amounts import read_dice
from tracker.language.line import LIVING, WITH_HP, Line
from tracker.language.reader import END, Reader
from tracker.language.strikes import read_strikes
from tracker.model.event import Step
from tracker.model.state import State
from tracker.rules import hit_points, regeneration, wounding
from tracker.rules.scene import Scene

SUBJECT = "Damage and healing"


def check_has_hp(scene: Scene, ids: Sequence[int], corpses_that_rise: bool = False) -> None:
    for c in map(scene.__getitem__, ids):
        if not c.own_max_hp:
            raise Refusal(f"{c.name} has no hit points. Give it some first: set NAME hp 10")
        if c.dead and not (corpses_that_rise and c.rises):
            raise Refusal(f"{c.name} is dead. Use revive first, or undo")


def _strike(call: Call, line: Line, scene: Scene, attack: bool | None, by_subject: bool = False) -> None:
    actor = None
    if by_subject and line.subject:
        actor, line.short_form = line.one_target().id, False
    call.strikes, call.targets = read_strikes(line, attack, actor)
    check_has_hp(scene, call.targets, corpses_that_rise=True)
    wounding.deliver(scene, call.strikes, call.targets[: call.most_targets])


@command(
    SUBJECT,
    "hit TARGETS DAMAGE [crit] [subdual] [half [TARGETS]] [save SAVE DC] [with PROPERTIES] [by X] [natural] [potency DICE]",
    "Deal damage through the targets' defences. Short forms: g3 7 fire, g3 -7.",
    "hit troll 12 slashing + 6 fire",
    "hit @foes 8d6 fire save reflex 15",
    "hit b1-2 troll 14 fire half b2",
    "hit wight 11 with +1 silver crit",
    "hit mira 20 rolled 14",
    aliases=("takes", "take", "damage", "dmg"),
    says=("suffers",),
    before="target",
)
def hit(call: Call, line: Line, scene: Scene) -> None:
    _strike(call, line, scene, attack=False)


@command(
    SUBJECT,
    "hits TARGETS DAMAGE",
    "The same as hit, told from the side of who deals it.",
    "tor hits troll for 9",
    before="actor",
)
def hits(call: Call, line: Line, scene: Scene) -> None:
    _strike(call, line, scene, attack=False, by_subject=True)


@command(
    SUBJECT,
    "attack TARGETS [WEAPONS | BONUS DAMAGE] [by X] [deflect BONUS] [the words of hit]",
    "Roll an attack against AC, by whoever's turn it is or by X, with a stored weapon or typed figures.",
    "attack troll",
    "attack mira claw x2 by troll",
    "attack troll +8/+3 1d8+4 slashing",
    "troll attacks tor bite",
    aliases=("attacks",),
    before="actor",
)
def attack(call: Call, line: Line, scene: Scene) -> None:
    _strike(call, line, scene, attack=True, by_subject=True)


def _last_step(call: Call) -> tuple[State, Step] | None:
    history = call.world.history
    if call.world.replaying:
        return call.world.previous
    step = next((step for step in history.steps_back() if step.number), None)
    return (history.rewound(step.number).state, step) if step and step.verb == "attack" else None


@command(
    SUBJECT,
    "deflect BONUS",
    "Straight after an attack on one target: settle it again with the same dice, and a deflection.",
    "deflect +7",
    setup=("attack mira bite by troll rolled 12",),
)
def deflect(call: Call, line: Line, scene: Scene) -> None:
    bonus = line.integer("the deflection's bonus, such as +7")
    line.finish()
    last = _last_step(call)
    if not last or last[1].verb != "attack":
        raise Refusal(
            "deflect comes straight after an attack. Or say it with the attack: attack mira +8 2d6 deflect +7"
        )
    before, step = last
    if re.search(r"[ ,]deflect [-+0-9]", Reader(step.resolved).text, re.IGNORECASE):
        raise Refusal("That attack had its deflection. Undo it to try another")
    dice = scene.dice
    dice.tape, dice.spare, dice.given = {**step.rolls, **dice.tape}, [*dice.given, *dice.spare], []
    scene.restart(before.but(step=scene.state.step))
    scene.tell("info", None, f"Step {step.number} is settled again")
    again = play_within(call, f"{step.resolved}, deflect {bonus:+}")
    if len(again.targets) * len(again.strikes) != 1:
        raise Refusal("That was more than one attack. Undo it, and make each with its own deflect")
    if not any(key.startswith("deflection/") for key in dice.made) and not dice.guess:
        scene.tell("info", None, "It was prevented before any deflection")


@command(
    SUBJECT,
    "heal TARGETS AMOUNT [overheal]",
    "Heal, up to the maximum. With overheal the rest becomes temporary hit points. Short form: mira +5.",
    "heal mira 2d4+2",
    "heal @party full",
    aliases=("heals",),
    says=("regains", "recovers"),
    before="target",
)
def heal(call: Call, line: Line, scene: Scene) -> None:
    ids = line.targets(WITH_HP, lambda reader: reader.sees(rf"(?:full|fully|to|for|by){END}"), amount_follows=True)
    line.keyword("for", "by")
    dice = None
    if not line.keyword("full", "fully", "to full"):
        line.no_more_targets()
        line.take(r"\+ ?")
        dice = read_dice(line)
        line.keyword("hp", "hit points", "points")
    line.comma()
    overheal = bool(line.keyword("overheal"))
    check_has_hp(scene, ids)
    amount = scene.amount(dice, "healing") if dice else None
    for c in map(scene.__getitem__, ids[: call.most_targets]):
        hit_points.heal(scene, c.id, c.max_hp - c.hp if amount is None else amount, overheal)
    call.targets = ids


@command(
    SUBJECT,
    "temp TARGETS AMOUNT",
    "Grant temporary hit points for one phase. They do not add up: the larger grant counts.",
    "temp tor 8",
    before="target",
)
def temp(call: Call, line: Line, scene: Scene) -> None:
    ids = line.targets(WITH_HP, lambda reader: reader.sees(rf"hp{END}"), amount_follows=True)
    line.keyword("hp")
    line.no_more_targets()
    line.take(r"\+ ?")
    dice = read_dice(line)
    line.keyword("hp")
    check_has_hp(scene, ids)
    amount = scene.amount(dice, "temporary hit points")
    for who in ids:
        hit_points.grant_temp(scene, who, amount)


@command(SUBJECT, "regen TARGETS on|off", "Switch regeneration on or off.", "regen troll off", before="target")
def regen(call: Call, line: Line, scene: Scene) -> None:
    ids = line.targets(LIVING, lambda reader: reader.sees(rf"(?:on|off){END}"))
    if line.sees(r"\d"):
        raise Refusal(f"To give regeneration, write: set NAME regen {line.rest()}")
    switch = line.choice("on or off", "on", "off")
    having = [who for who in ids if regeneration.regenerations(scene[who], scene.options) or scene[who].regen_off]
    if ids and not having:
        raise Refusal(f"{scene[ids[0]].name} has no regeneration. Give it some: set NAME regen 5")
    for who in having:
        scene.tell("changed", scene.change(who, regen_off=switch == "off"), f"has its regeneration switched {switch}")
