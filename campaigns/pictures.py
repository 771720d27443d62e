"""An uploaded picture is decoded and written anew, so that nothing but its pixels is ever served."""

import struct
import threading
from io import BytesIO
from typing import IO

from PIL import ExifTags, Image, ImageOps

from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal

MAX_MEGABYTES = 8
MAX_MEGAPIXELS = 40
LONGEST_SIDE = 2400

# A small file can decode to hundreds of megabytes, so pictures take turns.
_decoding = threading.Lock()


def re_encoded(upload: IO[bytes], size: int, megapixels: float = MAX_MEGAPIXELS) -> bytes:
    if size > MAX_MEGABYTES * 2**20:
        raise Refusal(phrase("A picture can be at most {limit} MB.", limit=MAX_MEGABYTES), "limits")
    with _decoding:
        return _pixels_of(upload, megapixels)


def _pixels_of(upload: IO[bytes], megapixels: float) -> bytes:
    too_large = Refusal(phrase("A picture can have at most {limit} million pixels.", limit=megapixels), "limits")
    try:
        with Image.open(upload, formats=["PNG", "JPEG", "WEBP", "GIF"]) as image:
            if image.width * image.height > megapixels * 10**6:
                raise too_large
            pixels, orientation = image.convert("RGBA"), image.getexif().get(ExifTags.Base.Orientation)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, struct.error):
        raise Refusal(phrase("That file is not a whole PNG, JPEG, WebP or GIF picture.")) from None
    pixels.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    # Turning a picture rewrites its tags, which fails on a faulty one, so the others go first.
    pixels.info.clear()
    pixels.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(pixels, in_place=True)
    out = BytesIO()
    pixels.save(out, "WEBP", quality=80)
    return out.getvalue()
