"""The 15 MB CIRCUITPY drive as a FAT16 image, laid out as CircuitPython formats it.

Files are a mapping from a path with forward slashes to its contents.
"""

import struct
from collections.abc import Iterator, Mapping
from pathlib import Path

from coldsnap_tools.emulator.errors import EmulatorError

DRIVE_SIZE = 15 * 1024 * 1024
_SECTOR = 512
_CLUSTER = 2048
_FAT_SECTORS = 31
_ROOT_ENTRIES = 512
_ENTRY = struct.Struct("<11sBB9xHHHI")  # Name, attributes, case, time, date, cluster, size
_GEOMETRY = struct.Struct("<HBHBHHBH")  # From byte 11 of the boot sector
_ROOT_START = (1 + _FAT_SECTORS) * _SECTOR
_DATA_START = _ROOT_START + _ROOT_ENTRIES * _ENTRY.size
_LAYOUT = _GEOMETRY.pack(
    _SECTOR, _CLUSTER // _SECTOR, 1, 1, _ROOT_ENTRIES, DRIVE_SIZE // _SECTOR, 0xF8, _FAT_SECTORS
)
_CLUSTERS = range(2, 2 + (DRIVE_SIZE - _DATA_START) // _CLUSTER)
_LABEL, _LONG_NAME, _FOLDER, _FILE = 0x08, 0x0F, 0x10, 0x20
_LOWER_STEM, _LOWER_SUFFIX = 0x08, 0x10
_DELETED = 0xE5
_END_OF_CHAIN = 0xFFFF
_LONG_PART = 26  # Bytes of UTF-16 in one long-name entry
_DATE = (2020 - 1980) << 9 | 1 << 5 | 1


def read_folder(folder: Path) -> dict[str, bytes]:
    if not folder.is_dir():
        raise EmulatorError(f"{folder} is not a folder")
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def make_image(files: Mapping[str, bytes]) -> bytes:
    """A drive that holds `files`, cut off after its last used cluster."""
    writer = _Writer()
    root = _entry(b"CIRCUITPY  ", _LABEL, 0) + writer.add_entries(files, 0)
    if len(root) > _DATA_START - _ROOT_START:
        raise EmulatorError("too many files for the drive's root folder")
    boot = b"\xeb\xfe\x90MSDOS5.0" + _LAYOUT + struct.pack("<HHII", 63, 255, 1, 0)
    boot += b"\x80\0\x29\x01\0\0\0CIRCUITPY  FAT16   "
    table = struct.pack(f"<{len(writer.table)}H", *writer.table)
    head = (boot.ljust(_SECTOR - 2, b"\0") + b"\x55\xaa" + table).ljust(_ROOT_START, b"\0")
    return (head + root).ljust(_DATA_START, b"\0") + writer.data


def read_image(image: bytes) -> dict[str, bytes]:
    """Every file on a drive. Empty folders are left out."""
    if not image.startswith(_LAYOUT, 11):
        raise EmulatorError("the drive is blank, damaged or not in CircuitPython's 15 MB format")
    return dict(_walk(image, image[_ROOT_START:_DATA_START], "", set()))


class _Writer:
    def __init__(self) -> None:
        self.table = [0xFFF8, _END_OF_CHAIN]
        self.data = bytearray()

    def add_entries(self, files: Mapping[str, bytes], own_cluster: int) -> bytes:
        """Store what a folder holds, and return its directory entries."""
        entries = b""
        for number, name in enumerate(sorted({path.partition("/")[0] for path in files})):
            short = b"F~%-9d" % number
            entries += _long_entries(name, short)
            if name in files:
                cluster = self._allocate(len(files[name]))
                self._fill(cluster, files[name])
                entries += _entry(short, _FILE, cluster, len(files[name]))
            else:
                prefix = name + "/"
                inner = {p.removeprefix(prefix): data for p, data in files.items() if p.startswith(prefix)}
                entries += _entry(short, _FOLDER, self._add_folder(inner, own_cluster))
        return entries

    def _add_folder(self, files: Mapping[str, bytes], parent: int) -> int:
        names = {path.partition("/")[0] for path in files}
        size = sum(len(_long_entries(name, b"")) + _ENTRY.size for name in names)
        cluster = self._allocate(size + 2 * _ENTRY.size)
        dots = _entry(b".", _FOLDER, cluster) + _entry(b"..", _FOLDER, parent)
        self._fill(cluster, dots + self.add_entries(files, cluster))
        return cluster

    def _allocate(self, size: int) -> int:
        if not size:
            return 0
        first, count = len(self.table), -(-size // _CLUSTER)
        if first + count > _CLUSTERS.stop:
            raise EmulatorError("the files do not fit on the 15 MB drive")
        self.table += [*range(first + 1, first + count), _END_OF_CHAIN]
        self.data += bytes(count * _CLUSTER)
        return first

    def _fill(self, cluster: int, contents: bytes) -> None:
        if contents:
            start = (cluster - _CLUSTERS.start) * _CLUSTER
            self.data[start : start + len(contents)] = contents


def _entry(short: bytes, attributes: int, cluster: int, size: int = 0) -> bytes:
    return _ENTRY.pack(short.ljust(11), attributes, 0, 0, _DATE, cluster, size)


def _long_entries(name: str, short: bytes) -> bytes:
    checksum = 0
    for byte in short:
        checksum = ((checksum >> 1 | checksum << 7) + byte) & 0xFF
    text = name.encode("utf-16-le")
    count = -(-len(text) // _LONG_PART)
    text = (text + b"\0\0").ljust(count * _LONG_PART, b"\xff")
    entries = b""
    for index in reversed(range(count)):
        part = text[index * _LONG_PART :]
        order = index + 1 if entries else (index + 1) | 0x40
        entries += struct.pack("<B10sBxB12s2x4s", order, part, _LONG_NAME, checksum, part[10:], part[22:])
    return entries


def _walk(image: bytes, listing: bytes, prefix: str, seen: set[int]) -> Iterator[tuple[str, bytes]]:
    long_name = b""
    for start in range(0, len(listing), _ENTRY.size):
        raw = listing[start : start + _ENTRY.size]
        short, attributes, case, _, _, cluster, size = _ENTRY.unpack(raw)
        if raw[0] == 0:
            return
        if raw[0] != _DELETED and attributes == _LONG_NAME:
            long_name = raw[1:11] + raw[14:26] + raw[28:] + long_name
            continue
        name = long_name.decode("utf-16-le", "replace").partition("\0")[0] or _short_name(short, case)
        long_name = b""
        if raw[0] in (_DELETED, ord(".")) or attributes & _LABEL:
            continue
        contents = _read_chain(image, cluster, seen)
        if attributes & _FOLDER:
            yield from _walk(image, contents, f"{prefix}{name}/", seen)
        else:
            yield prefix + name, contents[:size]


def _short_name(short: bytes, case: int) -> str:
    stem = short[:8].lower() if case & _LOWER_STEM else short[:8]
    suffix = short[8:].lower() if case & _LOWER_SUFFIX else short[8:]
    return (stem.rstrip() + b"." + suffix).rstrip(b". ").decode("cp437")


def _read_chain(image: bytes, cluster: int, seen: set[int]) -> bytes:
    parts = []
    while cluster in _CLUSTERS:
        if cluster in seen:
            raise EmulatorError(f"the drive is damaged: cluster {cluster} is used twice")
        seen.add(cluster)
        start = _DATA_START + (cluster - _CLUSTERS.start) * _CLUSTER
        parts.append(image[start : start + _CLUSTER])
        (cluster,) = struct.unpack_from("<H", image, _SECTOR + 2 * cluster)
    return b"".join(parts)
