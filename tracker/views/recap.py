"""Where things stand, for a GM who comes back to them."""

from tracker.errors import listed
from tracker.model.combatant import Combatant
from tracker.model.state import State
from tracker.rules.orders import turn_order
from tracker.views import status


def up_next(state: State) -> Combatant | None:
    """Who acts after the current turn, if nothing changes."""
    if not state.current:
        return None
    is_due, first = turn_order(state.options).is_due, None
    for who in state.order:
        c = state.roster[who]
        if c.can_act and c is not state.current:
            if state.segment or is_due(state, c):
                return c
            first = first or c
    last_phase = state.moment[1] + 1 == len(state.options.round_phases)
    return None if state.options.reroll_initiative and last_phase else first


def recap(state: State, played: int) -> list[str]:
    lines = [f"Welcome back. Last played {status.played(played)}. {status.standing(state)}."]
    hurt = [
        f"{c.name} {c.status if c.down else f'{c.hp}/{c.max_hp}'}{', injured' * bool(c.injuries)}"
        for c in state.present
        if not c.is_foe and (c.hp < c.max_hp or c.injuries)
    ]
    foes = [c.name for c in state.present if c.is_foe and not c.dead]
    news = [f"Hurt: {'; '.join(hurt[:6])}{'; …' * (len(hurt) > 6)}."] * bool(hurt) + [
        f"Foes left: {listed(foes, most=4)}."
    ] * bool(foes)
    return lines + [" ".join(news)] * bool(news)
