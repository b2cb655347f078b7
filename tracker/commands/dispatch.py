"""From a line to its command: the command's word first, or a target first, or on the screen neither."""

import re

from tracker.commands.declare import COMMANDS, Call, Command, World
from tracker.errors import Refusal, Unfinished, listed, nearest
from tracker.language.amounts import AMOUNT, DIE
from tracker.language.effect_names import known_effect_at, known_effects
from tracker.language.line import Line, Selection
from tracker.language.reader import END, QUOTED
from tracker.language.stats import starts_bonus
from tracker.language.traits import starts_trait
from tracker.model.event import Step
from tracker.model.state import State
from tracker.rules.consequences import settle
from tracker.rules.rolls import Roller, RollNeeded
from tracker.rules.scene import Scene
from tracker.views import public


def split_rolled(text: str) -> tuple[str, list[str]]:
    """The line without its `rolled`, and the dice that were given there."""
    first = COMMANDS.get(text.partition(" ")[0].lower())
    words = (found for found in re.finditer(rf"{QUOTED}|[ ,]+rolled{END}", text, re.IGNORECASE) if found[1] is None)
    if (first and first.raw) or not (found := next(words, None)):
        return text, []
    given = re.sub(r"= ?[-–−]", "=-", text[found.end() :]).replace("= ", "=").replace(",", " ").split()
    if not given:
        raise Unfinished("Still missing: the dice, as in rolled 14 3")
    for each in given:
        if not re.fullmatch(r"_|[0-9]{1,7}|=-?[0-9]{1,7}", each):
            raise Refusal(
                f'"{each[:40]}" is not a roll. End the line with rolled 14 for a die, =22 for a total, or _ to have it rolled'
            )
    return text[: found.start()], given


def prepare(text: str, state: State, world: World, dice: Roller, selection: Selection | None = None) -> Call:
    text, given = split_rolled(text)
    dice.given += given
    return Call(Line(text, state, selection), Scene(state.but(step=state.step + 1), dice), world, rolled=given)


def play(call: Call) -> None:
    line, scene = call.line, call.scene
    call.command = _command_of(line)
    try:
        call.command.run(call, line, scene)
    except RollNeeded:
        line.finish()
        raise
    line.finish()
    settle(scene)
    if not (call.shown or call.travel or scene.dice.guess):
        scene.update(seen=public.seen(line.state, scene.state, scene.events))


def play_within(call: Call, text: str) -> Call:
    """Play another line as part of this one."""
    text, given = split_rolled(text)
    call.scene.dice.given += given
    inner = Call(Line(text, call.scene.state), call.scene, call.world)
    play(inner)
    return inner


def step_of(call: Call) -> Step:
    """The record of a call that changed the campaign."""
    dice, readable = call.scene.dice, call.line.rewritten(pinned=False)
    return Step(
        number=0 if call.mending else call.scene.state.step,
        verb=call.command.name,
        line=f"{readable} rolled {' '.join(call.rolled)}" if call.rolled else readable,
        resolved=call.line.rewritten(pinned=True),
        rolls=dice.made,
        spare=tuple(dice.unused()),
        found=call.found,
        events=tuple(call.scene.events),
        told=public.told(call.line.state, call.scene.state, call.scene.events),
    )


def _command_of(line: Line) -> Command:
    line.offer(word for word, each in COMMANDS.items() if word == each.name)
    word = line.upcoming
    two_words = " ".join(line.raw.split()[:2])
    if word in COMMANDS and not (" " in two_words and line.names.in_full(two_words)):
        line.word()
        return COMMANDS[word]
    if line.done:
        line.offer([*line.names.offers(), *known_effects(line.state)])
        raise Unfinished("Type a command, or help")
    line.short_form = True
    _read_subject(line)
    return _implied(line)


def _read_subject(line: Line) -> None:
    """The target at the start of a short form. On the screen there may be none."""
    word = line.upcoming
    dice_too = line.selection.ids and line.sees(rf"{DIE}(?![0-9]| {AMOUNT})")
    begun = [name for name, each in COMMANDS.items() if word and name == each.name and name.startswith(word)]
    try:
        found = line.names.read(line, amount_follows=True)
    except Refusal:
        if not begun:
            raise
        found = None
    if begun and not (found and found.exact):
        rival = (
            f"Write {found.combatants[0].name} in full for the creature, or "
            if found and found.combatants
            else "Write "
        )
        error = Unfinished if word == line.raw.lower() else Refusal
        raise error(f'"{word}" begins the name of a command. {rival}{listed(begun, "or")}')
    if found and dice_too:
        raise Refusal(f'"{word}" could be {found.combatants[0].name}, or dice. Write the name in full, or 1{word}')
    if found:
        line.subject = (0, line.pos, found)
    elif not (line.sees(rf"[-+]|{AMOUNT}") or known_effect_at(line, line.state)):
        close = nearest(word, [*COMMANDS, *(c.name for c in line.state.roster.values())])
        hint = f"Did you mean {close}?" if close else "See help"
        raise Refusal(f'"{line.ahead}" is not a command, nor anyone here. {hint}')


def _implied(line: Line) -> Command:
    """The command that the rest of a short form calls for."""
    line.offer(
        [*(word for word, each in COMMANDS.items() if each.before and word == each.name), *known_effects(line.state)]
    )
    if line.done:
        raise Unfinished("Still missing: what happens, such as 7 fire, +5, prone 3 or a command")
    verb = COMMANDS.get(line.upcoming)
    if verb and verb.before:
        line.word()
        return verb
    if not starts_bonus(line) or line.sees(r"[-+] ?\d+ (?:hp|damage)$"):
        if line.take(rf"\+ ?(?={AMOUNT})"):
            return COMMANDS["heal"]
        if line.take(rf"(?:- ?|for )?(?={AMOUNT})"):
            return COMMANDS["hit"]
        if line.take(r"- ?|is no longer "):
            return COMMANDS["clear"]
    line.take(r"(?:is|are|falls|gets) ")
    if known_effect_at(line, line.state):
        return COMMANDS["effect"]
    raise _no_such_form(line)


def _no_such_form(line: Line) -> Refusal:
    who, rest, word = line.raw[: line.subject[1] if line.subject else 0].strip(), line.raw[line.pos :], line.upcoming
    if starts_trait(line):
        return Refusal(f"To give a trait, write: set {who} {rest}")
    if line.sees(",") or (word and line.names.read(line)):
        return Refusal(f"A short form takes one target, range or group. For several, write: hit {line.raw}")
    close = nearest(word, [*(name for name, each in COMMANDS.items() if each.before), *known_effects(line.state)], 0.7)
    hint = f"Did you mean {close}? " if close else ""
    return Refusal(
        f'"{rest.split()[0][:40]}" is not a command or a known effect. {hint}For a new effect, write: effect {who} {rest}'
    )
