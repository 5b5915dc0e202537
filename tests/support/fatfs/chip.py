"""A board's flash chip under real FatFs. Runs on MicroPython."""

import os
from binascii import crc32

import vfs

ROOT = "/drive"
ERASE = 4096
PAGE = 256
BLANK = b"\xff" * ERASE


class Chip:
    """As the RP2040 driver: one 4 KB sector is cached, and any read or other sector's write flushes it."""

    def __init__(self, kilobytes, sectors=None):
        self.kilobytes = kilobytes
        self.sectors = dict(sectors or {})
        self.rewrites = []  # each sector that was erased and programmed, with its new bytes
        self._cached = None
        self._cache = None

    def copy(self):
        return Chip(self.kilobytes, self.sectors)

    def flush(self):
        if self._cached is not None:
            self.sectors[self._cached] = bytes(self._cache)
            self.rewrites.append((self._cached, self.sectors[self._cached]))
            self._cached = None

    def readblocks(self, block, buffer):
        self.flush()
        for at in range(0, len(buffer), 512):
            start = block % 8 * 512
            buffer[at : at + 512] = memoryview(self.sectors.get(block // 8, BLANK))[start : start + 512]
            block += 1

    def writeblocks(self, block, buffer):
        for at in range(0, len(buffer), 512):
            if self._cached != block // 8:
                self.flush()
                self._cached = block // 8
                self._cache = bytearray(self.sectors.get(block // 8, BLANK))
            start = block % 8 * 512
            self._cache[start : start + 512] = memoryview(buffer)[at : at + 512]
            block += 1

    def ioctl(self, request, argument):
        if request == 3:
            self.flush()
        return {4: self.kilobytes * 2, 5: 512}.get(request, 0)

    def peek(self, start, size):
        first, last = start // ERASE, (start + size - 1) // ERASE
        whole = b"".join([self.sectors.get(sector, BLANK) for sector in range(first, last + 1)])
        return whole[start % ERASE : start % ERASE + size]


def cuts(before, rewrites, random):
    """The chip after a cut in each erase, before and in each page's programming, and at the end of each."""
    chip = before.copy()
    for sector, new in rewrites:
        old = chip.sectors.get(sector, BLANK)
        torn = [_weakened(old, random), BLANK]
        for end in range(PAGE, ERASE + 1, PAGE):
            torn.append(new[: end - PAGE] + _weakened(new[end - PAGE : end], random) + BLANK[end:])
        for state in torn + [new]:
            chip.sectors[sector] = state
            yield chip.copy()


def _weakened(data, random):
    """Erasing sets bits and programming clears them, so either, cut short, leaves some extra ones."""
    data = bytearray(data)
    for _ in range(24):
        data[random.below(len(data))] |= 1 + random.below(255)
    return bytes(data)


def plug_in(chip):
    """Mount a chip afresh, as at power-on. Raises OSError where a board would reformat it."""
    try:
        vfs.umount(ROOT)
    except OSError:
        pass
    vfs.mount(vfs.VfsFat(chip), ROOT)


def files(folder=ROOT, skipping="coldsnap_saves"):
    """Each file's checksum, by its path, as FatFs reads it."""
    found = {}
    for name, kind, *_ in os.ilistdir(folder):
        if kind == 0x4000 and name != skipping:
            found.update(files(folder + "/" + name))
        elif name != skipping:
            with open(folder + "/" + name, "rb") as file:
                found[folder + "/" + name] = crc32(file.read())
    return found
