"""What people do on the site. Each journey is a few clicks, drawn afresh every time it runs."""

# Median budgets in milliseconds. A click with none of its own takes that of the nearest kind.
LIST, SEARCH, RECIPE, MEAL, WEEK, SHOPPING, PAGE = 25, 30, 20, 40, 200, 40, 60
