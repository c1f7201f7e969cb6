"""How many saved recipe pages give the expected title, yield and ingredient lines.

Usage: python -m benchmarks.saved_pages FOLDER, where each NAME.html has a NAME.json beside it,
as in recipe-scrapers' test data.
"""

import json
import os
import sys
from pathlib import Path

import django


def differences(page: Path) -> list[str]:
    from foodsite.datasets.readers.compose import ingredient_lines, text_of
    from foodsite.datasets.readers.web_page import scrape

    expected = json.loads(page.with_suffix(".json").read_text(encoding="utf-8"))
    try:
        draft = scrape(page.name, page.read_bytes())[0].draft
    except ValueError as error:
        return [str(error)]
    yields = (expected.get("yields") or "").casefold()
    # A yield such as "2 cups" is no number of servings, and is kept as text.
    kept_as_text = f"yield: {yields}." in draft.about.casefold()
    servings = f"{draft.servings:g}" if draft.servings else ""
    checks = {
        "title": draft.title == text_of(expected["title"]),
        "yield": kept_as_text or servings == yields.partition(" ")[0],
        "lines": draft.lines == ingredient_lines(list(map(text_of, expected["ingredients"]))),
    }
    return [name for name, right in checks.items() if not right]


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "foodsite.settings")
    django.setup()
    results = {page.name: differences(page) for page in sorted(Path(sys.argv[1]).glob("*.html"))}
    for name, wrong in results.items():
        if wrong:
            print(f"{name}: {', '.join(wrong)}")
    print(f"{sum(not wrong for wrong in results.values())} of {len(results)} pages are right")
