"""The notice that a game is not being saved."""

from coldsnap_ui import menu, saves, sound


def run() -> None:
    sound.play("refuse")
    menu.notice(
        "NOT BEING SAVED", saves.trouble + ". You can play on, but switching off will lose your moves."
    )
