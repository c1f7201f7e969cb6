"""One food of the table, with the figures that it cites."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from foodsite.foods.entries import FIELDS, GROUP_LITRES, TABLE_NUTRIENTS, Entry, read_figures

WATER_SOURCES = {"mh": "Mekonnen & Hoekstra", "su": "SU-EATABLE LIFE"}
CLASS_FIGURE = "class figure"

_ALLERGEN_FLAGS = {
    "milk": "animal", "eggs": "animal",
    "fish": "seafood", "crustaceans": "seafood", "molluscs": "seafood",
}  # fmt: skip


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Food:
    key: str
    uk: str = ""
    it: str = ""
    aliases: tuple[str, ...] = ()
    family: str = "other"
    group: str = "condiment"
    aisle: str = "dry"
    usda: str = ""
    proxy: bool = False
    nutrients: Mapping[str, float] = field(default_factory=dict)  # per 100 g; absent is unknown
    filled: frozenset[str] = frozenset()  # nutrients left blank by USDA, taken from similar foods
    free_sugar: float = 0
    density: float | None = None
    weights: Mapping[str, float] = field(default_factory=dict)
    edible: float = 1
    drained: float = 1
    contains: frozenset[str] = frozenset()
    may_contain: frozenset[str] = frozenset()
    flags: frozenset[str] = frozenset()
    made_of: tuple[str, ...] = ()
    water: str = ""
    water_factor: float = 1
    litres_per_kg: float = 0
    water_source: str = CLASS_FIGURE
    green: float | None = None  # litres per kg, where the source divides them
    blue: float | None = None
    grey: float | None = None
    taste: tuple[float, ...] = (0, 0, 0, 0, 0, 0)
    heat: float = 0
    pungency: float = 0
    aroma: tuple[str, ...] = ()
    typical: float = 20
    keeps: int | None = None
    emoji: str = ""

    def __repr__(self) -> str:
        return f"Food({self.key!r})"

    def name_in(self, units: str) -> str:
        """People who cook in US measures know its US name."""
        return self.key if units == "us" else self.uk

    @property
    def allergens(self) -> frozenset[str]:
        return self.contains | self.may_contain

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for name in (self.key, self.uk, self.it, *self.aliases) if name)


def make_food(key: str, entry: Entry) -> Food:
    fields = {name: value for name, value in entry.items() if name in FIELDS}
    for name in ("aliases", "made_of", "taste", "aroma"):
        if name in fields:
            fields[name] = tuple(fields[name])
    fields.setdefault("uk", key)
    return Food(key, **{**fields, **_hazards(entry), **_nutrients(entry), **_litres(entry)})


def _hazards(entry: Entry) -> Entry:
    """Allergens and flags, with those that follow from the others."""
    contains, may_contain = set(entry.get("contains", ())), set(entry.get("may_contain", ()))
    for allergens in (contains, may_contain):
        if "wheat" in allergens:
            allergens.add("gluten")
    flags = set(entry.get("flags", ()))
    flags.update(_ALLERGEN_FLAGS[name] for name in contains if name in _ALLERGEN_FLAGS)
    if flags & {"red_meat", "pork", "processed_meat"}:
        flags.add("meat")
    return {
        "contains": frozenset(contains),
        "may_contain": frozenset(may_contain - contains),
        "flags": frozenset(flags),
    }


def _nutrients(entry: Entry) -> Entry:
    if "not_food" in entry.get("flags", ()):
        return {"nutrients": dict.fromkeys(TABLE_NUTRIENTS, 0.0)}
    own = dict(entry.get("nutrients", {}))
    row = read_figures("usda").get(entry.get("usda", ""))
    if row is None:
        return {"nutrients": own}
    return {
        "nutrients": {name: float(row[name]) for name in TABLE_NUTRIENTS} | own,
        "filled": frozenset(row["filled"].split()).difference(own),
    }


def _litres(entry: Entry) -> Entry:
    factor = entry.get("water_factor", 1)
    row = read_figures("water").get(entry.get("water", ""))
    if row is None:
        litres = GROUP_LITRES.get(entry.get("group", ""), GROUP_LITRES["condiment"])
        return {"litres_per_kg": litres * factor}
    return {
        "litres_per_kg": float(row["total"]) * factor,
        "water_source": WATER_SOURCES[row["cited"][:2]],
        **{kind: float(row[kind]) * factor for kind in ("green", "blue", "grey") if row[kind]},
    }
