"""Coldsnap: chooses the USB devices, and who may write to the drive. Hold B at power-on for the computer."""

import os
import sys
import time

import storage
import usb_cdc
import usb_hid
import usb_midi


def main() -> None:
    sys.path.insert(0, "/coldsnap_app")
    try:
        if "incomplete" in os.listdir("/coldsnap_app"):
            return
        import coldsnap_wiring as wiring
    except (ImportError, OSError, ValueError):
        return  # the computer keeps the drive, and code.py says why

    usb_hid.disable()
    usb_midi.disable()
    usb_cdc.enable(console=getattr(wiring, "USB_CONSOLE", True), data=True)

    keys = wiring.keys()
    time.sleep(0.03)  # for a second scan, as the first may come before the pull-ups have settled
    held = False
    while event := keys.events.get():
        if wiring.KEYS[event.key_number] == "b":
            held = event.pressed
    keys.deinit()
    if not held and "coldsnap_handover" not in os.listdir("/"):
        storage.remount("/", readonly=False)


main()
