"""Health data that can be recognised wherever it turns up."""

import re
from urllib.parse import unquote_plus

from foodsite.accounts.health.profile import CIRCUMSTANCES, CONDITIONS

EATER = {
    "name": "Wombat", "conditions": ["diabetes", "osteoporosis"], "circumstances": "insulin",
    "allergens": ["lupin", "sulphites"], "avoided": "grapefruit", "diets": "no_pork",
    "age": 58, "sex": "female", "height": 165.25, "weight": 73.75,
}  # fmt: skip
_WORDS = (
    *CONDITIONS, *CIRCUMSTANCES, "allerg", "condition", "wombat", "numbat", "lupin", "sulphite",
    "grapefruit", "no_pork", "female", r"165\.25", r"73\.75", r"1437\.5",
)  # fmt: skip


def make_distinctive(home):
    adult, child = home.account.household
    home.post("eater", adult.pk, **EATER)
    home.post("targets", adult.pk, **{"sodium_mg:max": 1437.5})
    home.post("eater", child.pk, name="Numbat", child="on", age=7, allergens="lupin")
    home.press("keep", home.day, "snack", kept="1")  # those changes left nothing to undo


def health_in(text):
    return re.findall("|".join(_WORDS), text, re.IGNORECASE)


def health_in_addresses(answers):
    """In links, redirects, the addresses that htmx shows, and what a GET form would send."""
    found = set()
    for answer in answers:
        links = [link for _, link in answer.links()] + [answer.redirect]
        links += [answer.headers.get(name, "") for name in ("HX-Push-Url", "HX-Replace-Url")]
        links += [tag.get("hx-vals", "") for tag in answer.page.select("[hx-get]")]
        for form in answer.page.select("form:not([method=post i], [hx-post])"):
            links += [f"{box['name']}={box.get('value')}" for box in form.select("[name]")]
            links += [option.get("value", option.text) for option in form("option")]
        sent = (unquote_plus(link.partition("#")[0]) for link in links)
        found |= {(answer.request, link) for link in sent if health_in(link)}
    return found
