"""The screen's own memory. Like a real one, it changes only where a refresh sends pixels."""

import threading
from typing import TYPE_CHECKING, Any

import pygame

if TYPE_CHECKING:
    from PIL import Image


class Panel:
    def __init__(self, width: int, height: int) -> None:
        self.brightness = 1.0
        self.revision = 0
        self._surface = pygame.Surface((width, height), depth=32)
        self._lock = threading.Lock()  # the window reads from another thread

    def clear(self) -> None:
        self.brightness = 1.0
        self.draw([], [self._surface.get_rect()])

    def draw(self, grids: list[Any], areas: list[pygame.Rect]) -> None:
        """Compose these tile grids, lowest first, in these areas alone."""
        with self._lock:
            for area in areas:
                self._surface.set_clip(area)
                self._surface.fill(0)
                for grid in grids:
                    grid._paint(self._surface, area)
            self._surface.set_clip(None)
            self.revision += 1

    def surface(self) -> pygame.Surface:
        with self._lock:
            return self._surface.copy()

    def picture(self) -> "Image.Image":
        from PIL import Image

        surface = self.surface()
        return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
