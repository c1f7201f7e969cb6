"""The shopping list: what the plan and the basket need, less what is at home."""
