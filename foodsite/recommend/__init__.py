"""How much a person will like each recipe: arrays in, scores out. No Django here."""
