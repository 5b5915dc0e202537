"""Short effects. The chip plays each by itself, so none blocks and a slow refresh cannot stretch a note."""

from array import array

import coldsnap_wiring
import digitalio
import synthio
from supervisor import ticks_ms

from coldsnap import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A tick is then 256 samples, which is one whole buffer of synthio's.
_TICKS_A_SECOND = const(64)
_SAMPLE_RATE = const(16384)
_NOTE_ON = const(0x90)
_NOTE_OFF = const(0x80)
_TICKS_MASK = const(0x1FFFFFFF)
_REST_AFTER_MS = const(30_000)

_NAMES = ("move", "confirm", "back", "refuse", "place", "roll", "hit", "gain", "turn", "win", "lose")
# Pairs of a MIDI note and its ticks, with a zero between tunes. One literal takes the least heap.
_TUNES = (
    b"\x54\x01\0"
    b"\x4f\x02\x54\x03\0"
    b"\x4f\x02\x48\x03\0"
    b"\x3d\x04\x3a\x07\0"
    b"\x4c\x01\x43\x03\0"
    b"\x51\x01\x47\x02\x4e\x01\x45\x02\x53\x01\x4a\x03\0"
    b"\x4e\x02\x48\x02\x42\x02\x3c\x04\0"
    b"\x53\x03\x58\x07\0"
    b"\x4c\x04\x51\x06\0"
    b"\x48\x06\x4c\x06\x4f\x06\x54\x09\x4f\x05\x54\x10\0"
    b"\x4a\x09\x47\x09\x43\x09\x3e\x12"
)

_volume = 0
_speaker: "Any" = None
_amplifier: digitalio.DigitalInOut | None = None
_playing: object = None
_played_at = 0


def set_volume(volume: int) -> None:
    """From 0, which is mute, to 4."""
    global _volume, _speaker, _amplifier
    if volume and not _speaker and hasattr(coldsnap_wiring, "speaker"):
        try:
            _speaker = coldsnap_wiring.speaker()
        except (RuntimeError, OSError):
            # The chip has no timer or channel to spare. The games need no sound.
            return
        if hasattr(coldsnap_wiring, "AMPLIFIER"):
            _amplifier = digitalio.DigitalInOut(coldsnap_wiring.AMPLIFIER)
    _volume = volume
    if _amplifier:
        _amplifier.switch_to_output(volume > 0)


def play(name: str) -> None:
    """Start an effect, in place of any that is sounding."""
    global _playing, _played_at
    number = _NAMES.index(name)
    if not (_volume and _speaker):
        return
    if _amplifier:
        _amplifier.value = True
    _played_at = ticks_ms()
    try:
        notes = _TUNES.split(b"\0")[number]
        if hasattr(coldsnap_wiring, "play_notes"):
            _playing = coldsnap_wiring.play_notes(_speaker, notes, _volume)
            return
        _speaker.stop()
        events = b""
        for at in range(0, len(notes), 2):
            events += bytes((0, _NOTE_ON, notes[at], 0, notes[at + 1], _NOTE_OFF, notes[at], 0))
        level = 32767 >> 3 * (4 - _volume) // 2
        wave = array("h", (-level, level))
        _playing = synthio.MidiTrack(events, _TICKS_A_SECOND, sample_rate=_SAMPLE_RATE, waveform=wave)
        _speaker.play(_playing)
    except (MemoryError, RuntimeError):
        # A lost effect is better than a lost game.
        _playing = None


def poll() -> None:
    """After a long silence, switch the amplifier off: it hisses, and drains the battery."""
    global _playing
    if _playing and ticks_ms() - _played_at & _TICKS_MASK > _REST_AFTER_MS:
        _playing = None
        if _amplifier:
            _amplifier.value = False
