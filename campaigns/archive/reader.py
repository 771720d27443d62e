"""Opens an archive's ZIP file, and enforces the limits on its size."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import SEEK_END
from typing import IO
from zipfile import ZipFile

from campaigns.archive.format import MANIFEST, MAX_FILES, MAX_ROW_MEGABYTES
from campaigns.archive.problems import require
from common import zips
from common.errors import Refusal
from common.json_files import shown
from common.phrases import phrase
from common.web import pictures

MEGABYTE = 2**20
NOT_AN_ARCHIVE = phrase("This is not a campaign’s archive, or it was cut short. Its name should end in “.muster.zip”.")
# What a desktop adds when somebody unpacks an archive and packs it again.
LITTER = ("/", ".DS_Store", "Thumbs.db")


@contextmanager
def _unzipping(reason: Refusal) -> Iterator[None]:
    try:
        yield
    except (*zips.DAMAGED, OSError):
        raise reason from None


class ArchiveReader:
    def __init__(self, file: IO[bytes], megabytes: int, unpacked_megabytes: int) -> None:
        require(file.seek(0, SEEK_END), phrase("The file is empty."))
        require(file.tell() <= megabytes * MEGABYTE, phrase("An archive can be at most {limit} MB.", limit=megabytes))
        too_many = phrase("An archive can hold at most {limit} files.", limit=MAX_FILES)
        require(zips.members_in(file) <= MAX_FILES, too_many)
        with _unzipping(Refusal(NOT_AN_ARCHIVE)):
            self._zip = ZipFile(file)
        listed = self._zip.infolist()
        self.is_as_exported = self._zip.comment == zips.checksum_of(self._zip)
        require(len(listed) <= MAX_FILES, too_many)
        # No more is ever unpacked than the size that a file states.
        require(
            sum(each.file_size for each in listed) <= unpacked_megabytes * MEGABYTE,
            phrase("An archive can unpack to at most {limit} MB.", limit=unpacked_megabytes),
        )
        require(
            all(map(zips.is_ordinary, listed)), phrase("An archive must be an ordinary ZIP file, with no password.")
        )
        kept = [each for each in listed if not (each.filename.endswith(LITTER) or "__MACOSX/" in each.filename)]
        manifests = [each.filename for each in kept if each.filename.rpartition("/")[2] == MANIFEST]
        require(len(manifests) == 1, NOT_AN_ARCHIVE)
        self.unread = {each.filename.removeprefix(manifests[0].removesuffix(MANIFEST)): each for each in kept}
        require(len(self.unread) == len(kept), phrase("The archive holds two files of one name."))

    @contextmanager
    def _opened(self, name: str) -> Iterator[IO[bytes]]:
        require(name in self.unread, phrase("the archive lacks the file “{name}”", name=shown(name)))
        with _unzipping(Refusal(phrase("the file is damaged"))), self._zip.open(self.unread.pop(name)) as file:
            yield file

    def whole(self, name: str, megabytes: int) -> bytes:
        with self._opened(name) as file:
            raw = file.read(megabytes * MEGABYTE + 1)
        require(len(raw) <= megabytes * MEGABYTE, phrase("it can be at most {limit} MB", limit=megabytes))
        return raw

    def lines(self, name: str) -> Iterator[bytes]:
        too_long = phrase("a row can be at most {limit} MB", limit=MAX_ROW_MEGABYTES)
        with self._opened(name) as file:
            while line := file.readline(MAX_ROW_MEGABYTES * MEGABYTE + 1):
                require(len(line) <= MAX_ROW_MEGABYTES * MEGABYTE, too_long)
                yield line

    def picture(self, name: str) -> bytes:
        return pictures.from_archive(self.whole(name, pictures.MAX_STORED_MEGABYTES))
