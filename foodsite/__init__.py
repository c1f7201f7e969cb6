"""Foodsite: a meal planner, a water-footprint shop and a guide to food abroad."""
