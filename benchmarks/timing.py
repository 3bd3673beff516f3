"""How long commands take, and how much memory."""

import subprocess
import time
from contextlib import suppress

import psutil

from benchmarks.program import run

QUIET = subprocess.DEVNULL


def timed(commands: list[list[str]]) -> float:
    """The seconds that they take, one after another."""
    start = time.perf_counter()
    for command in commands:
        run(command, stdout=QUIET)
    return time.perf_counter() - start


def peak_megabytes(command: list[str]) -> float:
    """Of the program and its workers together, in a run of its own so that sampling costs no time."""
    process, peak = psutil.Popen(command, stdout=QUIET, stderr=QUIET), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(it.memory_info().rss for it in [process, *process.children()]))
        time.sleep(0.005)
    return peak / 2**20
