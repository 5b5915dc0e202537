"""What is kept of an unexpected exception."""

import gc

last = ""


def handle(error: Exception) -> None:
    global last
    gc.collect()
    try:
        import traceback

        last = "".join(traceback.format_exception(error))[-1000:]
    except MemoryError:
        last = "MemoryError"
