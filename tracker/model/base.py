from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

from tracker.dice import Dice


class Record(BaseModel):
    """A value that never changes. Defaults are left out of saves, so changing one needs a new format version."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def document(self, exclude: set[str] | None = None) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True, exclude=exclude)


def _dice(value: object) -> Dice:
    return value if isinstance(value, Dice) else Dice.parse(str(value))


DiceField = Annotated[Dice, PlainValidator(_dice), PlainSerializer(str, return_type=str)]
