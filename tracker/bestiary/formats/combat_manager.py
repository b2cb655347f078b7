"""Combat Manager's XML."""

import io
from functools import partial

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from tracker.bestiary.reading.abilities import d20_paragraphs
from tracker.bestiary.reading.block import Ability, Block, Record, Source
from tracker.errors import Refusal

_FIELDS = {
    "Name": "name",
    "CR": "cr",
    "HP": "hp",
    "AC": "ac",
    "Init": "init",
    "Saves": "saves",
    "Fort": "fortitude",
    "Ref": "reflex",
    "Will": "will",
    "AbilitiyScores": "abilities",
    "AbilityScores": "abilities",
    "DR": "dr",
    "Resist": "resist",
    "Immune": "immune",
    "SR": "sr",
    "Weaknesses": "weaknesses",
    "SQ": "qualities",
    "DefensiveAbilities": "defences",
    "HP_Mods": "hp mods",
    "Save_Mods": "save mods",
    "Melee": "melee",
    "Ranged": "ranged",
    "SpecialAttacks": "special attacks",
    "SpecialAbilities": "prose",
}


def _block(fields: dict[str, str], abilities: list[Ability]) -> Block:
    fields = dict(fields)
    fields["defences"] = f"{fields.pop('hp mods', '')}; {fields.get('defences', '')}"
    if (mods := fields.pop("save mods", "")) and ";" not in fields.get("saves", ""):
        fields["saves"] = f"{fields.get('saves', '')}; {mods}".lstrip("; ")
    prose = d20_paragraphs(fields.pop("prose", ""))
    return Block(fields, "d20", abilities or prose)


def read(data: bytes) -> Source:
    records: list[Record] = []
    try:
        for _, element in iterparse(io.BytesIO(data)):
            if element.tag == "Monster":
                fields = {_FIELDS[each.tag]: each.text or "" for each in element if each.tag in _FIELDS}
                abilities = [
                    (each.findtext("Name", ""), each.findtext("Text", "")) for each in element.iter("SpecialAbility")
                ]
                records.append(Record(f"monster {len(records) + 1}", partial(_block, fields, abilities)))
                element.clear()
    except DefusedXmlException:
        raise Refusal("It declares XML entities, which no bestiary needs. Take its DOCTYPE out") from None
    except (ParseError, ValueError, LookupError) as error:
        raise Refusal(f"It is cut short, or not well-formed XML ({error})") from None
    if not records:
        raise Refusal("It is XML, but has no <Monster> as Combat Manager writes them")
    return Source("Pathfinder", records)
