"""A person's own data: download it, bring it to another site, or erase it.

Each app registers its section in `AppConfig.ready`:

    def export(out: Outgoing) -> list[dict]:
        return [
            values(pin, ["weekday", "slot"]) | {"recipe": out.recipe(pin.recipe_id)}
            for pin in out.account.pins.all()
        ]

    def restore(rows: list[dict], into: Incoming) -> None:
        for row in rows:
            pin = Pin(account=into.account, recipe_id=into.recipe(row["recipe"]))
            filled(pin, row, ["weekday", "slot"]).save()

    register("pins", export, restore)

`restore` must be safe to run twice. All sections share one transaction, and an error of one of
the kinds in `DAMAGE` refuses the whole file with a message.
"""

from foodsite.datasets.personal.registry import (
    DAMAGE,
    Incoming,
    Outgoing,
    filled,
    register,
    values,
)

__all__ = ["DAMAGE", "Incoming", "Outgoing", "filled", "register", "values"]
