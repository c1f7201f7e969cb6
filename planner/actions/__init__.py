"""What people do to their plan. Each action runs inside `edit.editing` and says what it did."""
