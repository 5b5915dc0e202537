"""The thread that runs the firmware, which is plain blocking code, and the means to pause and stop it."""

import ctypes
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import NoReturn

# Told whether the firmware is asleep; true when it should pause.
Goal = Callable[[bool], bool]

_MOST_BUSY_SECONDS = 60


class PowerCut(BaseException):
    pass


class Reset(BaseException):
    pass


class Reload(BaseException):
    pass


class Stuck(Exception):
    pass


class Processor:
    def __init__(self, main: Callable[[], None], at_checkpoint: Callable[[], None]) -> None:
        self.running = False  # from start until the code ends or is stopped, paused or not
        self._main = main
        self._at_checkpoint = at_checkpoint
        self._thread: threading.Thread | None = None
        self._goal: Goal | None = None
        self._paused = True
        self._checkpoints = 0
        self._halt: type[BaseException] | None = None
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._go: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._back: queue.SimpleQueue[BaseException | None] = queue.SimpleQueue()

    def start(self) -> None:
        self._halt, self._paused, self.running = None, True, True
        self._go, self._back = queue.SimpleQueue(), queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="device", daemon=True)
        self._thread.start()

    def run_until(self, goal: Goal) -> None:
        """Run to the first checkpoint that meets the goal, or to the code's end, and pause there."""
        if not self.running and self._paused:
            return
        self._resume(goal)
        seen, since = self._checkpoints, time.process_time()
        while True:
            try:
                error = self._back.get(timeout=1)
                break
            except queue.Empty:
                if seen != self._checkpoints:
                    seen, since = self._checkpoints, time.process_time()
                elif time.process_time() - since > _MOST_BUSY_SECONDS:
                    raise Stuck(f"{self.stack()}The firmware has stopped reading its buttons.\n")
        self._paused = True
        if error:
            raise error

    def run_freely(self) -> None:
        if self.running:
            self._resume(None)

    def post(self, job: Callable[[], None]) -> None:
        """Have the device's own thread do something at its next checkpoint."""
        if self.running:
            self._jobs.put(job)
        else:
            job()

    def stop(self) -> None:
        if thread := self._thread:
            self._halt = PowerCut
            self._go.put(None)
            thread.join(2)
            if thread.is_alive():
                # It is in a loop that reaches no checkpoint.
                ident = ctypes.c_ulong(thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(PowerCut))
                thread.join()
            self._thread, self._paused, self.running = None, True, False
            self._do_jobs()

    def stack(self) -> str:
        frame = sys._current_frames().get(self._thread.ident or 0) if self._thread else None
        return "".join(traceback.format_stack(frame)) if frame else ""

    def checkpoint(self, asleep: bool) -> None:
        """A place where the firmware may be paused or stopped."""
        if threading.current_thread() is not self._thread:
            return
        self.check()
        self._checkpoints += 1
        self._do_jobs()
        self._at_checkpoint()
        if self._goal:
            error = None
            try:
                if not self._goal(asleep):
                    return
            except Exception as fault_in_goal:
                error = fault_in_goal
            self._back.put(error)
            self._go.get()
            self.check()

    def check(self) -> None:
        """Once the power has gone, nothing more happens, not even in a `finally` block."""
        if self._halt:
            raise self._halt

    def reset(self) -> NoReturn:
        self._halt = self._halt or Reset
        raise self._halt

    def recover(self) -> None:
        if self._halt is Reset:
            self._halt = None
        self.check()

    def _resume(self, goal: Goal | None) -> None:
        self._goal = goal
        if self._paused:
            self._paused = False
            self._go.put(None)

    def _do_jobs(self) -> None:
        while not self._jobs.empty():
            self._jobs.get()()

    def _run(self) -> None:
        error = None
        try:
            self._go.get()
            self.check()
            self._main()
        except PowerCut:
            pass
        except BaseException as fault_in_simulator:
            error = fault_in_simulator
        self.running = False
        self._back.put(error)
