"""Why a saved game did not open."""

from coldsnap_ui import menu


def run(still_stored: bool) -> None:
    menu.page("SAVED GAMES")
    if still_stored:
        menu.notice("CANNOT OPEN", "THIS SAVE DOES NOT REPLAY. IT IS DAMAGED, OR FROM A NEWER COLDSNAP.")
    else:
        menu.notice("GAME GONE", "THIS GAME IS NO LONGER SAVED ON THIS HANDHELD.")
