"""Units of measure, and their sizes."""

GRAMS = {"mg": 0.001, "g": 1.0, "kg": 1000.0, "oz": 28.3495, "lb": 453.592}
MILLILITRES = {
    "ml": 1.0, "cl": 10.0, "dl": 100.0, "l": 1000.0, "tsp": 4.929, "dessertspoon": 10.0,
    "tbsp": 14.787, "fl oz": 29.574, "cup": 236.588, "pint": 473.176, "quart": 946.353,
    "gallon": 3785.41,
}  # fmt: skip
# Loose measures, in millilitres: our own judgement.
LOOSE = {
    "pinch": 0.31, "dash": 0.6, "drop": 0.05, "grind": 0.2, "splash": 10.0, "drizzle": 7.0,
    "squeeze": 5.0, "knob": 15.0, "pat": 5.0, "dollop": 25.0, "sprinkle": 2.0, "glug": 20.0,
    "glass": 175.0, "shot": 44.0, "scoop": 70.0, "ladle": 120.0, "handful": 100.0,
}  # fmt: skip
CENTIMETRES = {"inch": 2.54, "cm": 1.0, "mm": 0.1}
CONTAINERS = frozenset({"can", "jar", "package", "bottle", "envelope"})
NO_AMOUNT = frozenset({"percent", "other"})  # what follows the number in "2%" and "10 minutes"
METRIC = frozenset({"mg", "g", "kg", "ml", "cl", "dl", "l"})
EXACT = frozenset({*GRAMS, *MILLILITRES})
