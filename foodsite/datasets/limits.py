"""How much we read. Kaggle's Food.com zip is about 0.3 GB, and 0.9 GB unpacked."""

from foodsite.foods.analysis import MAX_LINES

MB = 1000 * 1000

UPLOAD_BYTES = 1000 * MB
UNPACKED_BYTES = 4000 * MB
OWN_UPLOAD_BYTES = 200 * MB  # what someone who is not an administrator may send
OWN_UNPACKED_BYTES = 500 * MB
OWN_RECIPES = 5000
ARCHIVE_FILES = 50_000
ARCHIVE_DEPTH = 3
DOCUMENT_BYTES = 30 * MB  # a JSON file or a photo, which is read whole
PAGE_BYTES = 5 * MB
JSON_DEPTH = 50
PHOTO_PIXELS = 60_000_000
ROW_CHARACTERS = 1_000_000
CELL_CHARACTERS = 200_000
INGREDIENT_LINES = MAX_LINES
LINE_CHARACTERS = 1000
STEPS = 300


def size(count: int) -> str:
    return f"{count / (1000 * MB):g} GB" if count >= 1000 * MB else f"{count / MB:g} MB"
