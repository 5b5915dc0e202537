"""An install or uninstall that is cut off at each file operation in turn."""

import contextlib
import itertools
import os
import shutil

import pytest

import coldsnap_boards
from coldsnap_tools.image import build, layout
from coldsnap_tools.install import flash, plan, writing
from coldsnap_tools.install.contents import Contents
from support.drives import PICOSYSTEM, THEIRS, changed, image_of, make_drive, read, small_image, write
from support.handheld import Handheld

BOARD = coldsnap_boards.load(PICOSYSTEM)
EDITS = {"code.py": b"written since", "coldsnap_app/stray.py": b"mine", layout.HANDOVER: b""}


class Cut(BaseException):
    pass


@contextlib.contextmanager
def cut_after(count):
    """Let this many file operations through. A write counts twice, so that it is also cut half done."""
    left, put = itertools.count(count, -1), writing._write

    def counted(operation):
        def run(*arguments, **flags):
            if next(left) <= 0:
                raise Cut
            return operation(*arguments, **flags)

        return run

    def in_halves(path, data, flush):
        counted(put)(path, data[: len(data) // 2], False)
        counted(put)(path, data, False)

    with pytest.MonkeyPatch.context() as patch:
        for name in ("replace", "unlink", "mkdir", "rmdir"):
            patch.setattr(os, name, counted(getattr(os, name)))
        patch.setattr(writing, "_write", in_halves)
        yield


def flashing(image):
    def run(drive):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(build, "build", lambda *_: image)
            patch.setattr(os, "fsync", int)
            flash.flash(flash.Wishes(drive, board=BOARD))

    return run


def uninstalling(drive):
    flash.uninstall(flash.Wishes(drive))


def cut_drives(start, command):
    """A copy of the drive as each cut leaves it."""
    for count in itertools.count():
        drive = shutil.copytree(start, start.with_name("cut"))
        try:
            with cut_after(count):
                command(drive)
            assert count > 10
            return
        except Cut:
            yield drive
        finally:
            shutil.rmtree(drive)


def clean(start, command):
    drive = shutil.copytree(start, start.with_name("clean"))
    command(drive)
    return read(drive)


def older(image):
    changes = {"code.py": image["code.py"] + b"# old", layout.WIRING: image[layout.WIRING] + b"old"}
    return changed(image, changes | {"coldsnap_app/gone/old.mpy": b"old"}, version="0.9")


@pytest.fixture
def image(sample):
    return sample(small_image, image_of)()


@pytest.fixture
def drive(tmp_path):
    return make_drive(tmp_path / "drive", THEIRS)


@pytest.mark.parametrize("work", ["install", "upgrade", "uninstall"])
def test_running_again_gives_the_same_drive_as_a_clean_run(drive, image, work):
    if work != "install":
        flashing(older(image))(drive)
        write(drive, EDITS if work == "upgrade" else {layout.HANDOVER: b""})
    command = uninstalling if work == "uninstall" else flashing(image)
    wanted = clean(drive, command)
    for cut in cut_drives(drive, command):
        assert work == "install" or (cut / layout.HANDOVER).exists(), "the marker goes last"
        command(cut)
        assert read(cut) == wanted


def test_a_cut_install_can_be_finished_by_another_version(drive):
    wanted = clean(drive, flashing(small_image()))
    for cut in cut_drives(drive, flashing(older(small_image()))):
        flashing(small_image())(cut)
        assert read(cut) == wanted


def test_a_cut_install_can_be_uninstalled(drive):
    wanted = read(drive)
    for cut in cut_drives(drive, flashing(small_image())):
        uninstalling(cut)
        assert read(cut) == wanted


@pytest.mark.parametrize("upgrade", [False, True])
def test_the_board_says_install_incomplete_meanwhile(tmp_path, sample, upgrade):
    mine = b"print('my game')"
    drive = make_drive(tmp_path, older(image_of()) if upgrade else {"code.py": mine})
    steps = plan.install(Contents(drive), image_of())[:-1]
    for number, step in enumerate(steps):
        writing.carry_out(drive, step, flush=False)
        if 6 < number < len(steps) - 2 and number % sample(50, 1):
            continue
        with Handheld(PICOSYSTEM, data=drive) as device:
            said = "my game" if (drive / "code.py").read_bytes() == mine else "Install incomplete"
            assert device.machine.console.getvalue().startswith(said)
            assert device.machine.drive.computer_writes
