"""A recipe's web page, through recipe-scrapers."""

import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urljoin

from foodsite.datasets import limits
from foodsite.datasets.readers.base import BadFile, File, Format, Found, ReadProgress, Row, Skipped
from foodsite.datasets.readers.compose import compose, text_of, web_address
from foodsite.datasets.readers.files import TooLarge
from foodsite.datasets.readers.measures import nutrients_from, total_minutes

_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")

# It warns of each field that a site does not give.
warnings.filterwarnings("ignore", module="recipe_scrapers")


def scrape(where: str, content: bytes, url: str = "") -> tuple[Found, str]:
    """The recipe and the address of its picture. Raises ValueError if the page has no recipe."""
    # These take a second and 40 MB to import, which a server that reads no page is spared.
    from bs4 import BeautifulSoup, SoupStrainer, UnicodeDammit
    from recipe_scrapers import scrape_html

    page = UnicodeDammit(content, is_html=True).unicode_markup or ""
    if not url:
        head = BeautifulSoup(page, "html.parser", parse_only=SoupStrainer(["link", "meta"]))
        named = head.select("link[rel=canonical], meta[property='og:url']")
        urls = [tag.get("href") or tag.get("content") for tag in named] + _SAVED_FROM.findall(page)
        url = next(filter(None, map(web_address, urls)), "")
    try:
        scraper = scrape_html(page, url or "https://saved.invalid/", supported_only=False)
    except Exception:
        raise ValueError("The page has no recipe that we can read. Paste its text.") from None

    def field(name: str) -> Any:
        """A site's own scraper breaks, in any way, when the site changes; its markup may not."""
        for source in (scraper, scraper.schema):
            try:
                if value := getattr(source, name)():
                    return value
            except Exception:
                continue
        return None

    keywords = field("keywords") or []
    found = compose(
        where,
        title=field("title"),
        lines=[text_of(line) for line in field("ingredients") or []],
        steps=field("instructions"),
        about=field("description"),
        yields=field("yields"),
        minutes=total_minutes(field("total_time"), field("prep_time"), field("cook_time")),
        tags=[*f"{field('category') or ''},{field('cuisine') or ''}".split(","), *keywords],
        url=url,
        source_id=url[-200:],
        nutrients=nutrients_from(field("nutrients")),
    )
    picture = text_of(field("image"))
    return found, picture and web_address(urljoin(url, picture))


def _select(files: Sequence[File]) -> list[File]:
    """A browser saves a page's frames in a folder beside it."""
    pages = [file for file in files if file.suffix in (".html", ".htm")]
    return [page for page in pages if not page.path.parent.name.endswith("_files")]


def _read(file: File, progress: ReadProgress) -> Iterator[Row]:
    try:
        yield scrape(str(file.path), file.read(limits.PAGE_BYTES))[0]
    except TooLarge:
        raise
    except (ValueError, BadFile) as error:
        yield Skipped(str(file.path), str(error))


RECIPES = Format("Saved web page", _select, _read)
