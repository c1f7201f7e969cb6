"""What a recipe is made of. No Django here."""
