"""Mounts a folder as the drive, and runs its code.py. Arguments: the folder, width, height and a seed."""

import sys

import vfs

from thin import hands, hardware

vfs.umount("/")
vfs.mount(vfs.VfsPosix(sys.argv[1]), "/")
hardware.install(int(sys.argv[2]), int(sys.argv[3]), hands.Hands(int(sys.argv[4])))
sys.path.clear()
with open("/code.py") as file:
    code = compile(file.read(), "code.py", "exec")
exec(code, {"__name__": "__main__"})
