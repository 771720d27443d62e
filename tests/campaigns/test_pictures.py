"""What becomes of a picture, from an upload or from an archive."""

import struct
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from common.errors import Refusal
from common.web import pictures


def saved(image, kind, **options):
    image.save(out := BytesIO(), kind, **options)
    return out.getvalue()


def noise(mode):
    return Image.frombytes(mode, (60, 40), Random(mode).randbytes(60 * 40 * len(mode)))


def uploaded(content):
    return pictures.re_encoded(BytesIO(content), len(content))


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "expected"),
    [
        ("I;16", 0x4000, "PNG", (64, 64, 64, 255)),
        ("LA", (64, 128), "PNG", (64, 64, 64, 128)),
        ("RGBA", (200, 0, 0, 128), "PNG", (200, 0, 0, 128)),
        ("CMYK", (0, 0, 0, 0), "JPEG", (255, 255, 255, 255)),
    ],
)
def test_a_picture_keeps_its_colour(mode, colour, kind, expected):
    stored = Image.open(BytesIO(uploaded(saved(Image.new(mode, (20, 20), colour), kind))))
    assert stored.convert("RGBA").getpixel((10, 10)) == pytest.approx(expected, abs=4)


@pytest.mark.parametrize("size", [(1, 16_001), (16_001, 1)])
def test_each_side_is_bounded(size):
    with pytest.raises(Refusal, match="wide or high"):
        uploaded(saved(Image.new("1", size), "PNG"))


@pytest.mark.parametrize(
    ("kind", "options"), [("JPEG", {"progressive": True}), ("GIF", {}), ("WEBP", {"lossless": True})]
)
def test_only_a_picture_that_must_be_decoded_whole_has_the_lower_limit(kind, options, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_DECODED_BYTES", 1000)
    assert all(uploaded(saved(noise("RGB"), plain)) for plain in ("PNG", "JPEG"))
    with pytest.raises(Refusal, match="saved this way"):
        uploaded(saved(noise("RGB"), kind, **options))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_half_a_picture_is_refused(kind):
    content = saved(noise("RGB"), kind)
    for read in (uploaded, pictures.from_archive):
        with pytest.raises(Refusal, match="not a whole"):
            read(content[: len(content) * 2 // 3])


@pytest.mark.parametrize("kind", ["TIFF", "PPM"])
def test_other_formats_are_not_decoded(kind):
    with pytest.raises(Refusal, match="not a whole"):
        uploaded(saved(noise("RGB"), kind))


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_round_trip_does_not_blur_a_picture(mode):
    for image in (noise(mode), Image.new(mode, (60, 40))):
        for stored in (uploaded(saved(image, "PNG")), saved(image, "WEBP", quality=80)):
            assert pictures.from_archive(stored) == stored


def test_nothing_rides_along_with_a_picture_in_an_archive():
    extra, image = b"my home address!", noise("RGB")
    plain = saved(image, "WEBP")
    coded = plain[20:] + extra
    for content in [
        plain + extra,
        struct.pack("<4sI8sI", b"RIFF", len(coded) + 12, b"WEBPVP8 ", len(coded)) + coded,
        saved(image, "WEBP", xmp=extra),
        saved(image, "WEBP", save_all=True, append_images=[image.rotate(90)], icc_profile=extra),
    ]:
        assert extra in content
        stored = pictures.from_archive(content)
        assert (extra in stored, Image.open(BytesIO(stored)).n_frames) == (False, 1)
        assert pictures.from_archive(stored) == stored
