"""`coldsnap play`: the firmware in the simulator."""

from pathlib import Path

import click

import coldsnap_boards
from coldsnap import setup
from coldsnap.rng import SEED_MASK
from coldsnap_sim import launch


@click.command("play")
@click.argument("game", required=False)
@click.option("--board", default=coldsnap_boards.DEFAULT_BOARD, metavar="ID", help="A board's id or folder.")
@click.option("--seats", metavar="A,B", help="Who plays: human, easy, medium or hard.")
@click.option("--option", "options", multiple=True, metavar="KEY=VALUE", help="One of the game's options.")
@click.option("--seed", type=int, help="Makes the dice and the computer players repeat.")
@click.option(
    "--data", type=click.Path(file_okay=False, path_type=Path), help="The simulated drive's folder."
)
@click.option("--headless", is_flag=True, help="No window: press the keys, then exit.")
@click.option("--keys", default="", metavar='"down a"', help="Keys to press: up down left right a b menu.")
@click.option("--monkey", type=click.IntRange(0), default=0, metavar="N", help="Press N random keys.")
@click.option("--screenshot", type=click.Path(dir_okay=False, path_type=Path), help="Save the last screen.")
def command(game, board, seats, options, seed, data, headless, keys, monkey, screenshot) -> None:
    """Play in the simulator."""
    import tempfile

    from coldsnap_sim.machine import Machine, Setup
    from coldsnap_sim.pilot import Pilot, monkey_keys, parse_keys

    facts = coldsnap_boards.load(board)
    seed = (seed or 0) & SEED_MASK
    how = Setup(seed=seed)
    if game:
        game = setup.parse_game(game)
        kinds = setup.parse_seats(game, seats or "human,medium")
        how.environment[launch.SETTING] = launch.new_game(
            game, kinds, setup.parse_options(game, options), seed
        )
    with tempfile.TemporaryDirectory() as scratch:
        machine = Machine(facts, data or Path(scratch), how)
        machine.drive.folder.mkdir(parents=True, exist_ok=True)
        pilot = Pilot(machine)
        machine.power_on()
        pilot.settle()
        for key in (*parse_keys(keys), *monkey_keys(seed, monkey)):
            pilot.press(key)
        if screenshot:
            machine.panel.picture().save(screenshot, "PNG")
        machine.power_off()
