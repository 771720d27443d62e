"""The picture under a map."""

from typing import IO

from campaigns import pictures
from campaigns.pictures import LONGEST_SIDE as LONGEST_SIDE
from campaigns.pictures import MAX_MEGABYTES as MAX_MEGABYTES
from campaigns.pictures import MAX_MEGAPIXELS as MAX_MEGAPIXELS


def re_encoded(upload: IO[bytes], size: int) -> bytes:
    return pictures.re_encoded(upload, size, MAX_MEGAPIXELS)
