import io

import pytest
from PIL import Image

from foodsite.datasets import limits, photos
from tests.datasets.samples import picture


def test_a_phones_photo_is_turned_upright_made_small_and_stripped():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Phone maker"  # on its side
    stored = Image.open(io.BytesIO(photos.as_jpeg(picture((2800, 1400), "JPEG", exif=exif))))
    assert (stored.size, dict(stored.getexif())) == ((700, 1400), {})


def test_a_stored_photo_comes_back_unchanged():
    stored = photos.as_jpeg(picture())
    assert photos.as_jpeg(stored) == stored


@pytest.mark.parametrize(
    "content", [b"", b"<svg onload='x'/>", picture((99, 99), "JPEG")[:-200]], ids=range(3)
)
def test_what_is_no_picture_is_refused(content):
    with pytest.raises(ValueError, match="not a JPEG"):
        photos.as_jpeg(content)


def test_too_many_pixels_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "PHOTO_PIXELS", 100)
    with pytest.raises(ValueError, match="megapixels"):
        photos.as_jpeg(picture())
