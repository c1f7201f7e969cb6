"""Comfort and curiosity: arrays in, scores out. Nothing here imports Django."""
