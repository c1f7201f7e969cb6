"""The shop's and the list's parts of "download my data"."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from foodsite.datasets.personal import Incoming, Outgoing, filled, register, values
from sustainability.models import BasketItem, Order, OrderLine, OwnItem, Preference, Stock, Tick

Row = dict[str, Any]
_PREFERENCE = ("mode", "strength")


def _export_shop(out: Outgoing) -> Row:
    return {
        "steering": values(Preference.of(out.account), _PREFERENCE),
        "basket": [_dish(item, out) for item in out.account.basket.all()],
        "orders": [
            {
                "date": order.date,
                "dishes": [
                    _dish(line, out) | {"interaction": out.interaction(line.interaction_id)}
                    for line in order.lines.all()
                ],
            }
            for order in out.account.orders.order_by("pk").prefetch_related("lines")
        ],
    }


def _dish(line: BasketItem | OrderLine, out: Outgoing) -> Row:
    return {"recipe": out.recipe(line.recipe_id), "servings": line.servings}


def _restore_shop(section: Row, into: Incoming) -> None:
    account = into.account
    filled(Preference.of(account), section["steering"], _PREFERENCE).save()
    for row in section["basket"]:
        item = filled(BasketItem(), row, ["servings"])
        account.basket.get_or_create(
            recipe_id=into.recipe(row["recipe"]), defaults={"servings": item.servings}
        )
    known = account.orders.prefetch_related("lines")
    here = Counter(_identity(order, list(order.lines.all())) for order in known)
    for row in section["orders"]:
        order = filled(Order(account_id=account.pk), row, ["date"])
        lines = [_order_line(order, dish, into) for dish in row["dishes"]]
        here[_identity(order, lines)] -= 1
        if here[_identity(order, lines)] < 0:
            order.save()
            OrderLine.objects.bulk_create(lines)


def _order_line(order: Order, dish: Row, into: Incoming) -> OrderLine:
    recipe_id, interaction_id = into.recipe(dish["recipe"]), into.interaction(dish["interaction"])
    line = OrderLine(order=order, recipe_id=recipe_id, interaction_id=interaction_id)
    return filled(line, dish, ["servings"])


def _identity(order: Order, lines: Sequence[OrderLine]) -> tuple[object, ...]:
    return order.date, *sorted((line.recipe_id, line.servings) for line in lines)


# For each kind of row: the fields that identify one, and the rest.
_LIST_ROWS: dict[str, tuple[type[OwnItem | Stock | Tick], list[str], list[str]]] = {
    "own_items": (OwnItem, ["text"], ["ticked"]),
    "pantry": (Stock, ["food"], ["state", "grams", "noted", "restock"]),
    "ticks": (Tick, ["week", "key"], ["size"]),
}


def _export_list(out: Outgoing) -> Row:
    section = {
        name: [values(row, [*key, *rest]) for row in getattr(out.account, name).order_by("pk")]
        for name, (_, key, rest) in _LIST_ROWS.items()
    }
    for tick in section["ticks"]:
        tick["key"] = _renamed(tick["key"], out)
    section["ticks"] = [tick for tick in section["ticks"] if tick["key"]]
    return section


def _renamed(key: str, side: Outgoing | Incoming) -> str:
    """A ready meal's key holds a recipe's id. Empty if the download does not carry that recipe."""
    kind, _, name = key.partition(":")
    if kind != "meal":
        return key
    return f"meal:{side.recipes[int(name)]}" if int(name) in side.recipes else ""


def _restore_list(section: Row, into: Incoming) -> None:
    ticks = [row | {"key": _renamed(row["key"], into)} for row in section["ticks"]]
    for name, (model, key, rest) in _LIST_ROWS.items():
        for row in ticks if model is Tick else section[name]:
            checked = filled(model(), row, [*key, *rest])
            getattr(into.account, name).get_or_create(
                **values(checked, key), defaults=values(checked, rest)
            )


def register_sections() -> None:
    register("shop", _export_shop, _restore_shop)
    register("shopping_list", _export_list, _restore_list)
