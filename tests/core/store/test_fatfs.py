"""The store on real FatFs, over a model of the flash chip. `--full -s` prints the documented figures."""

from pathlib import Path

import pytest

from support.micro import micropython

HARNESS = Path(__file__).parent / "fatfs"
PICOPAD = 508
DRIVES = [(kilobytes, fragmented) for kilobytes in (PICOPAD, 2044, 15360) for fragmented in (False, True)]
every_drive = pytest.mark.parametrize(("kilobytes", "fragmented"), DRIVES)


def trial(name, kilobytes, fragmented, count=0):
    script = HARNESS / "trials.py"
    [figures] = micropython().run_json(script, name, kilobytes, fragmented, count, heap="32M", path=[HARNESS])
    print(name, kilobytes, "fragmented" if fragmented else "fresh", figures)
    return figures


@every_drive
def test_a_cut_leaves_all_old_or_all_new_and_nothing_else_changed(kilobytes, fragmented, sample):
    figures = trial("power_cuts", kilobytes, fragmented, sample(0, 1700))
    assert figures["save"] and figures["push"] and figures["delete"]
    assert (figures["losses"], figures["fat_writes"]) == (0, 0)


@every_drive
def test_the_same_cuts_ruin_a_plain_write(kilobytes, fragmented, sample):
    figures = trial("plain_writes", kilobytes, fragmented, sample(1, 500))
    assert figures["losses"] > figures["cuts"] // 2
    assert figures["drives_lost"]


@every_drive
def test_no_slot_shares_an_erase_sector(kilobytes, fragmented, sample):
    figures = trial("placing", kilobytes, fragmented, sample(1, 20))
    assert figures["exposed"] == 0
    assert bool(figures["exposed_if_blind"]) == fragmented
    if kilobytes == PICOPAD:
        assert max(figures["kilobytes"]) <= 180
        assert min(figures["slots"]) >= (13 if fragmented else 15)
    else:
        assert set(figures["slots"]) == {35}


@every_drive
def test_erases_for_a_save(kilobytes, fragmented):
    slots_by_erases = trial("erases", kilobytes, fragmented)
    assert len(slots_by_erases["0"]) == len(slots_by_erases["200"]) == 1
    assert len(slots_by_erases["2000"]) <= 3
    # A fourth comes where a slot crosses from one sector of the FAT to the next.
    assert len(slots_by_erases["4000"]) <= 4 and sum(slots_by_erases["4000"][3:]) <= 2


@pytest.mark.parametrize("fragmented", [False, True])
def test_set_up_starts_again_after_a_cut(fragmented, sample):
    for kilobytes in sample([PICOPAD], [PICOPAD, 2044, 15360]):
        figures = trial("cut_set_up", kilobytes, fragmented)
        assert (figures["losses"], figures["exposed"]) == (0, 0)
        # A cut while FatFs frees a file loses that space, which only the smallest drive cannot spare.
        tight = kilobytes == PICOPAD
        short = sum(slots < (14 if tight else 35) for slots in figures["slots"])
        assert short <= (figures["cuts"] // 2 if tight and fragmented else 0)
