"""JPEG files as cameras write them."""

import io

import numpy as np
import pytest
from PIL import Image, ImageOps
from reading import drawn, refused


def jpeg(orientation=1, **options):
    blocks = np.random.default_rng(1).integers(0, 2, (3, 4), dtype="u1") * 255
    exif = Image.Exif()
    exif[0x112] = orientation
    file = io.BytesIO()
    picture = Image.fromarray(np.kron(blocks, np.ones((8, 8), "u1")))
    picture.save(file, "JPEG", exif=exif, quality=95, **options)
    return file.getvalue()


def as_viewed(content):
    picture = ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
    return ["".join("#."[int(shade > 127)] for shade in row) for row in np.array(picture)]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_turned_as_viewers_turn_it(wayout, orientation):
    assert drawn(wayout("info", stdin=jpeg(orientation))) == as_viewed(jpeg(orientation))


def test_a_flaw_that_loses_no_pixel_is_accepted(wayout):
    whole = jpeg()
    scan = whole.index(b"\xff\xda")
    odd_scan = whole[: scan + 8] + b"\0" + whole[scan + 9 :]
    for content in odd_scan, whole[:scan] + b"\0\0" + whole[scan:], whole[:-2]:
        assert drawn(wayout("info", stdin=content)) == as_viewed(whole)


@pytest.mark.parametrize("progressive", [False, True])
def test_a_truncated_photograph_is_refused(wayout, progressive):
    whole = jpeg(progressive=progressive)
    for end in whole.rindex(b"\xff\xda"), len(whole) - 5:
        refused(wayout("info", stdin=whole[:end]), "damaged")
