"""The scorers an administrator can choose between."""
