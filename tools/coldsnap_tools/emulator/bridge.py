"""Offers the emulated data port to pyserial, as a socket:// port on the loopback interface."""

import contextlib
import select
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from coldsnap_tools.emulator.driver import Emulator

_STEP_MS = 5
_POLL_SECONDS = 0.05


@contextlib.contextmanager
def serial_bridge(emulator: Emulator) -> Iterator[str]:
    """Yield a URL for `serial.serial_for_url`. It serves one client at a time.

    While a client is connected, DTR is raised and the board runs by itself, no faster than real time.
    """
    stop = threading.Event()
    emulator.set_data_open(False)
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as pool:
        serving = pool.submit(_serve, emulator, server, stop)
        try:
            yield f"socket://127.0.0.1:{server.getsockname()[1]}"
        finally:
            stop.set()
            serving.result()
            emulator.set_data_open(True)


def _serve(emulator: Emulator, server: socket.socket, stop: threading.Event) -> None:
    while not stop.is_set():
        if not select.select([server], [], [], _POLL_SECONDS)[0]:
            continue
        client, _ = server.accept()
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.setblocking(False)
        emulator.read_data()
        emulator.set_data_open(True)
        with client, contextlib.suppress(ConnectionError):
            _relay(emulator, client, stop)
        emulator.set_data_open(False)


def _relay(emulator: Emulator, client: socket.socket, stop: threading.Event) -> None:
    unsent = b""
    while not stop.is_set():
        step_end = time.monotonic() + _STEP_MS / 1000
        with contextlib.suppress(BlockingIOError):
            if not (data := client.recv(65536)):
                return
            emulator.write_data(data)
        emulator.run(_STEP_MS)
        if unsent := unsent + emulator.read_data():
            with contextlib.suppress(BlockingIOError):
                unsent = unsent[client.send(unsent) :]
        stop.wait(step_end - time.monotonic())
