"""Rolling for its own sake, notes, and the commands that only show."""

from tracker.commands.combat import check_has_hp
from tracker.commands.declare import Call, command
from tracker.dice import die
from tracker.errors import Refusal
from tracker.language.amounts import read_dice
from tracker.language.line import DEAD_TOO, Line
from tracker.language.reader import END, Reader
from tracker.language.stats import STAT, read_stat
from tracker.language.strikes import read_strikes
from tracker.language.traits import has_base
from tracker.model.combatant import Combatant
from tracker.model.vocabulary import ABILITIES, SAVES, SKILL
from tracker.rules import odds as exact
from tracker.rules import prevention, stacking, wounding
from tracker.rules.rolls import Wanted
from tracker.rules.scene import Scene
from tracker.rules.strike import Save
from tracker.views import odds as odds_view
from tracker.views import status as status_view
from tracker.views.sheet import sheet as sheet_view

_DC = r"(?:(?:dc|vs|against) )+|dc(?=\d)|(?=\d)"


@command("Looking", "status", "Show the round, the order and everyone's state.", "status", aliases=("ls",))
def status(call: Call, line: Line, scene: Scene) -> None:
    def show() -> list[str]:
        call.data["state"] = status_view.as_data(scene.state)
        return status_view.table(scene.state)

    call.shown = show


@command(
    "Looking",
    "sheet TARGETS",
    "Show every total with its working and what does not stack, with defences, effects and injuries.",
    "sheet troll",
    aliases=("show",),
    before="target",
)
def sheet(call: Call, line: Line, scene: Scene) -> None:
    ids = line.only_targets(DEAD_TOO)
    call.shown = lambda: [
        text
        for who in ids
        for text in (
            scene[who].name,
            *(f"{'' if row.tone == 'heading' else '  '}{row}" for row in sheet_view(scene.state, scene[who])),
        )
    ]


@command(
    "Looking",
    "odds TARGETS [BONUS] DAMAGE",
    "The exact chances of hitting, dropping, each injury and death. It takes the words of hit or attack.",
    "odds mira 4d6 fire",
    "odds tor bite by troll",
)
def odds(call: Call, line: Line, scene: Scene) -> None:
    call.strikes, call.targets = strikes, targets = read_strikes(line, attack=None)
    check_has_hp(scene, targets)
    state = scene.state.but(roster=dict(scene.roster))
    can_miss = any(strike.bonus is not None or strike.potency for strike in strikes)

    def show() -> list[str]:
        lines, work = [], exact.for_each(state, strikes, targets)
        call.data["odds"] = data = {}
        for who, found in filter(None, work):
            c = state.roster[who]
            if found:
                data[c.name] = odds_view.as_data(found, can_miss)
                lines.append(
                    f"{c.name}: {odds_view.in_words(found) or 'cannot drop'}; takes {odds_view.histogram(found.damage)}"
                )
            else:
                low, high = wounding.extremes(scene, strikes, c)
                lines.append(f"{c.name}: takes {low} to {high} if struck; too many ways to fall for exact odds")
        return lines

    call.shown = show
    if scene.dice.guess:
        wounding.deliver(scene, strikes, targets[: call.most_targets])


@command("Looking", "roll DICE", "Roll dice, for the log.", "roll 2d6+3", aliases=("r",))
def roll(call: Call, line: Line, scene: Scene) -> None:
    dice = read_dice(line, "dice, such as 2d6+3")
    label = f" for {line.rest()}" if line.keyword("for") else ""
    if scene.dice.given or scene.dice.tape.keys() & {f"roll//{Wanted('', None, dice).die}/1"}:
        working = f"{dice}: {scene.dice.roll(Wanted('roll', None, dice))}"
    else:
        working = scene.dice.amount(dice, "roll")[1] or str(dice)
    scene.tell("roll", None, f"Roll {working}{label}")


def _read_checked(line: Line, skills: set[str]) -> str:
    line.offer((*SAVES, *ABILITIES, "resilience", *skills))
    stat = read_stat(line) if line.sees(rf"{STAT}|skill ") and line.upcoming not in skills else None
    stat = stat or SKILL + (
        line.name(until=rf"{_DC}|(?:check|save){END}").lower() or line.lacks("a save, a skill or an ability")
    )
    if not has_base(stat) or stat in ("ac", "glance", "init"):
        raise Refusal(f"{stacking.stat_title(stat)} is not checked. Name a save, a skill, an ability or resilience")
    line.keyword("check", "save")
    return stat


def _check(scene: Scene, c: Combatant, stat: str, dc: int | None) -> None:
    if stat in SAVES and dc is not None:
        prevention.makes_save(scene, c, Save(stat, dc))
        return
    total, title = stacking.total(c, stat, scene.options), stacking.stat_title(stat)
    if stat in ABILITIES and total.base is None:
        raise Refusal(f"{c.name} has no {title} score. Give it one: set NAME {stat} 14")
    roll = scene.dice.roll(Wanted(title, c, die(20, (total.value - 10) // 2 if stat in ABILITIES else total.value)))
    text = f"rolls {title} {roll}" + ("" if dc is None else f" against DC {dc}")
    scene.tell_roll("roll", c, text, "" if dc is None else "made" if roll.total >= dc else "failed", roll)


@command(
    "Looking",
    "check TARGETS STAT [dc N]",
    "Roll a save, a skill or an ability, with its total.",
    "check @party reflex dc 15",
    "check wren hide",
    aliases=("saves", "rolls"),
    before="target",
)
def check(call: Call, line: Line, scene: Scene) -> None:
    skills = (
        {
            stat.removeprefix(SKILL)
            for c in scene.roster.values()
            for stat in stacking.totals(c, scene.options)
            if stat.startswith(SKILL)
        }
        if not line.sees(rf".* {STAT}")
        else set()
    )

    def starts_stat(reader: Reader) -> object:
        return reader.sees(rf"{STAT}|(?:skill|dc){END}") or any(skill.split()[0] == reader.upcoming for skill in skills)

    ids = line.targets(stop=starts_stat)
    dc = line.integer("the DC") if line.take("dc ?") else None
    stat = _read_checked(line, skills)
    if dc is None and line.take(_DC):
        dc = line.integer("the DC")
    line.finish()
    for who in ids:
        _check(scene, scene[who], stat, dc)


@command(
    "Looking", "note TEXT", "Write a line in the log. The players never see it.", "note The bridge is on fire", raw=True
)
def note(call: Call, line: Line, scene: Scene) -> None:
    scene.tell("note", None, "Note", line.rest() or line.lacks("the text of the note"))
