"""Sending the firmware straight into a game, by a setting that a board could have in settings.toml too."""

SETTING = "COLDSNAP_PLAY"


def new_game(game: str, seats: list[str], options: dict[str, str], seed: int) -> str:
    listed = ",".join(f"{key}={value}" for key, value in options.items())
    return f"{game} {','.join(seats)} {listed or '-'} {seed}"


def saved_game(match_id: int) -> str:
    return f"resume {match_id:x}"
