"""Finding the computer's screen and loudspeaker, either of which may be missing."""

import contextlib
import os
from array import array
from collections.abc import Iterator, Sequence

import pygame

from coldsnap.errors import Failure
from coldsnap_sim.standins.audio import Tone

_UNSEEN_DRIVERS = ("dummy", "evdev", "offscreen")
_SAMPLE_RATE = 44100
_LOUDEST = 5000


def find_screen() -> None:
    # Windows would otherwise enlarge the window itself, and blur it.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    with _quietly(), contextlib.suppress(pygame.error):
        pygame.display.init()
        driver = pygame.display.get_driver()
        if driver not in _UNSEEN_DRIVERS or driver == os.environ.get("SDL_VIDEODRIVER"):
            return
    raise Failure("there is no screen to open a window on; add --headless, with --keys and --screenshot")


class Loudspeaker:
    def __init__(self) -> None:
        self._sounds: dict[tuple[Tone, ...], pygame.mixer.Sound] = {}
        with _quietly(), contextlib.suppress(pygame.error):
            pygame.mixer.init(_SAMPLE_RATE, -16, 1, 512, allowedchanges=0)

    def play(self, tones: Sequence[Tone]) -> None:
        """Sound these in place of whatever is sounding."""
        if not pygame.mixer.get_init():
            return
        pygame.mixer.stop()
        if key := tuple(tones):
            if key not in self._sounds:
                self._sounds[key] = pygame.mixer.Sound(buffer=samples(tones))
            self._sounds[key].play()


def samples(tones: Sequence[Tone]) -> "array[int]":
    wave = array("h")
    for hertz, ms, loudness in tones:
        level = int(_LOUDEST * loudness) if hertz else 0
        times = range(_SAMPLE_RATE * ms // 1000)
        wave.extend(level if 2 * time * hertz // _SAMPLE_RATE & 1 else -level for time in times)
    return wave


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """The system's libraries complain on standard error about each driver that SDL tries."""
    kept = os.dup(2)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
