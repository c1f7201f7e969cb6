"""Where one can go: countries by their cuisine, and regions of them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    name: str
    cuisines: tuple[str, ...]
    region: str = ""  # none for a region itself
    code: str = ""  # ISO 3166
    language: str = ""  # of its allergy card

    @property
    def slug(self) -> str:
        return self.name.removeprefix("the ").lower().replace(" ", "-")

    @property
    def label(self) -> str:
        return self.name.removeprefix("the ")

    @property
    def flag(self) -> str:
        return "".join(chr(0x1F1E6 + ord(letter) - ord("A")) for letter in self.code) or "🌍"


_COUNTRIES = {
    "East Asia": (
        ("China", "chinese", "CN", "zh-Hans"), ("Japan", "japanese", "JP", "ja"),
        ("South Korea", "korean", "KR", "ko"),
    ),
    "Southeast Asia": (
        ("Indonesia", "indonesian", "ID", "id"), ("Malaysia", "malaysian", "MY", "ms"),
        ("the Philippines", "filipino", "PH", "fil"), ("Thailand", "thai", "TH", "th"),
        ("Vietnam", "vietnamese", "VN", "vi"),
    ),
    "South Asia": (("India", "indian", "IN", "hi"), ("Pakistan", "pakistani", "PK", "")),
    "the Middle East": (
        ("Iran", "persian", "IR", ""), ("Lebanon", "lebanese", "LB", "ar"),
        ("Turkey", "turkish", "TR", "tr"),
    ),
    "Africa": (
        ("Egypt", "egyptian", "EG", "ar"), ("Ethiopia", "ethiopian", "ET", ""),
        ("Morocco", "moroccan", "MA", "ar"), ("South Africa", "south african", "ZA", "en"),
    ),
    "Europe": (
        ("Austria", "austrian", "AT", "de"), ("Belgium", "belgian", "BE", "fr"),
        ("Britain", "british", "GB", "en"), ("Czechia", "czech", "CZ", ""),
        ("Denmark", "danish", "DK", ""), ("Finland", "finnish", "FI", ""),
        ("France", "french", "FR", "fr"), ("Germany", "german", "DE", "de"),
        ("Greece", "greek", "GR", "el"), ("Hungary", "hungarian", "HU", ""),
        ("Ireland", "irish", "IE", "en"), ("Italy", "italian", "IT", "it"),
        ("the Netherlands", "dutch", "NL", "nl"), ("Norway", "norwegian", "NO", ""),
        ("Poland", "polish", "PL", "pl"), ("Portugal", "portuguese", "PT", "pt"),
        ("Russia", "russian", "RU", "ru"), ("Spain", "spanish", "ES", "es"),
        ("Sweden", "swedish", "SE", "sv"), ("Switzerland", "swiss", "CH", "de"),
    ),
    "Latin America": (
        ("Brazil", "brazilian", "BR", "pt"), ("the Caribbean", "caribbean", "", ""),
        ("Cuba", "cuban", "CU", "es"), ("Mexico", "mexican", "MX", "es"),
        ("Peru", "peruvian", "PE", "es"),
    ),
    "North America": (
        ("Canada", "canadian", "CA", "en"), ("the United States", "american", "US", "en"),
    ),
    "Oceania": (("Australia", "australian", "AU", "en"),),
}  # fmt: skip

COUNTRIES = {
    cuisine: Place(name, (cuisine,), region, code, language)
    for region, rows in _COUNTRIES.items()
    for name, cuisine, code, language in rows
}
REGIONS = [Place(region, tuple(row[1] for row in rows)) for region, rows in _COUNTRIES.items()]
PLACES = {place.slug: place for place in (*COUNTRIES.values(), *REGIONS)}


def country_of(cuisine: str) -> Place | None:
    return COUNTRIES.get(cuisine)
