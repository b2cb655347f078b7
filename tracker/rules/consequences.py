"""What follows from any change, whatever made it. Written once here, so that no command has to remember it."""

from tracker.rules import effects, hit_points, regeneration
from tracker.rules.resilience import is_simple
from tracker.rules.scene import Scene


def settle(scene: Scene) -> None:
    while scene.unsettled:
        fallen = sorted(who for who in scene.unsettled if who not in scene.roster or scene[who].down)
        scene.unsettled.clear()
        for who in fallen:
            if who in scene.roster:
                _settle_fallen(scene, who)
        if fallen:
            _release(scene, set(fallen))


def _settle_fallen(scene: Scene, who: int) -> None:
    c, options = scene[who], scene.options
    if c.rises and not regeneration.rate(c, options):
        scene.change(who, rises=None)
        scene.tell("reminder", c, "no longer regenerates, and stays dead")
    if c.status == "disabled" and is_simple(c, options) and not regeneration.rate(c, options):
        c = hit_points.die(scene, who)
        scene.tell("death", c, "dies", "at 0 hit points, with no regeneration")
    if c.dead and any(effect.has("ongoing") for effect in c.effects):
        passing = ("ongoing", "secret", "stacks", "held by", "item")
        effects.end(scene, who, lambda e: e.has("ongoing") and all(trait.kind in passing for trait in e.traits))
        calmed = [e.but(traits=tuple(t for t in e.traits if t.kind != "ongoing")) for e in scene[who].effects]
        scene.change(who, effects=tuple(calmed))


def _release(scene: Scene, holders: set[int]) -> None:
    for who in sorted({who for holder in holders for who in scene.held_by(holder)}):
        effects.end(scene, who, lambda effect: effect.holder in holders, "it is no longer held")
