"""The words of the two games."""

WEAPON_TYPES = ("bludgeoning", "chopping", "piercing", "slashing")
DAMAGE_TYPES = (
    *WEAPON_TYPES,
    *("annihilation", "bleed", "caustic", "cold", "divine", "entaxic", "entropic", "fire", "force", "hellfire"),
    *("holy", "lightning", "magical", "necrotic", "negative", "poison", "positive", "psychic", "radiant", "sonic"),
    "vile",
)
TYPE_ALIASES = {
    "acid": ("caustic",),
    "electrical": ("lightning",),
    "electricity": ("lightning",),
    "thunder": ("sonic",),
    "nethercold": ("cold", "vile"),
}
RAW = "raw"
BEYOND_REGENERATION = frozenset({"vile", "annihilation"})

ENHANCEMENTS = {"magic": 1, "epic": 6}
PROPERTIES = ("magic", "epic", "silver", "cold iron", "adamantine", "good", "evil", "lawful", "chaotic")
PROPERTY_ALIASES = {
    **{"silvered": "silver", "adamantite": "adamantine", "magical": "magic", "law": "lawful", "chaos": "chaotic"},
    **{"cold-iron": "cold iron", "coldiron": "cold iron"},
}

ABILITY_NAMES = {
    name[:3]: name for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
}
ABILITIES = tuple(ABILITY_NAMES)
SAVES = ("fortitude", "reflex", "will")
ARMOUR_TYPES = ("armour", "shield", "deflection", "natural")
STAT_NAMES = (
    *(*ABILITIES, *SAVES, *ARMOUR_TYPES, "dodge", "ac", "glance", "attack", "damage", "saves"),
    *("resilience", "sr", "concealment", "init", "hp"),
)
SKILL = "skill "
"""What the name of a skill's stat begins with."""

CONDITIONS = (
    *("Asleep", "Bleeding", "Blinded", "Burning", "Charmed", "Confused", "Cowering", "Dazed", "Dazzled", "Deafened"),
    *("Entangled", "Exhausted", "Fascinated", "Fatigued", "Flat-Footed", "Frightened", "Grappled", "Hasted", "Held"),
    *("Helpless", "Incapacitated", "Invisible", "Nauseated", "Panicked", "Paralysed", "Paralyzed", "Petrified"),
    *("Pinned", "Poisoned", "Prone", "Restrained", "Shaken", "Sickened", "Silenced", "Slowed", "Staggered", "Stunned"),
)
USUAL_SPELLS = ("mage armour", "mage armor", "giant strength")
"""Names that every table knows, and that mean the spell even beside a Mage or a Giant."""

ROUNDS_PER_MOMENT = 10
ROUNDS_PER_PHASE = 50
SEGMENTS_PER_ROUND = 10
