"""Where files lie on a drive, read from its FAT without FatFs. Runs on both runtimes."""

from struct import unpack_from


class Layout:
    def __init__(self, peek):
        """`peek(start, size)` gives the drive's bytes."""
        self.peek = peek
        size, reserved, copies, entries, blocks, _, fat_blocks = unpack_from("<BHBHHBH", peek(13, 11))
        self.cluster = size * 512
        self.fat = peek(reserved * 512, fat_blocks * 512)
        self.root = (reserved + copies * fat_blocks) * 512
        self.data = self.root + entries * 32
        self.count = (blocks * 512 - self.data) // self.cluster

    def clusters(self, path):
        """The address of each cluster of /DRIVE/PATH. Long names must differ in their first 6 letters."""
        listing, chain = self.peek(self.root, self.data - self.root), []
        for name in path.upper().encode().split(b"/")[2:]:
            if chain:
                listing = b"".join([self.peek(start, self.cluster) for start in chain])
            stem = name.partition(b".")[0]
            stem = stem[:6] + b"~1" if len(stem) > 8 else stem + b" " * (8 - len(stem))
            at = next(at for at in range(0, len(listing), 32) if listing[at : at + 8] == stem)
            chain = self._chain(unpack_from("<H", listing, at + 26)[0])
        return chain

    def runs(self, path):
        chain = self.clusters(path)
        return 1 + sum(after != before + self.cluster for before, after in zip(chain, chain[1:]))

    def free_runs(self):
        """The size of each stretch of free clusters."""
        runs = [0]
        for cluster in range(2, self.count + 2):
            if not self._next(cluster):
                runs[-1] += self.cluster
            elif runs[-1]:
                runs.append(0)
        return runs

    def _chain(self, cluster):
        chain = []
        while 2 <= cluster < self.count + 2:
            chain.append(self.data + (cluster - 2) * self.cluster)
            cluster = self._next(cluster)
        return chain

    def _next(self, cluster):
        if self.count > 4085:
            return unpack_from("<H", self.fat, cluster * 2)[0]
        return unpack_from("<H", self.fat, cluster * 3 // 2)[0] >> 4 * (cluster & 1) & 0xFFF
