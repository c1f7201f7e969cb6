"""Measures how well the scorers rank what people went on to cook."""
