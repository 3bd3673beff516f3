"""Times `chartlint check` over a folder on one thread, beside the quickest tool that merely reads or draws it.

PNG and JPEG files are set beside `tesseract FILE - --psm 11`, and SVG files beside `rsvg-convert`.
"""

import argparse
import os
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil

PEERS = {
    (".png", ".jpg", ".jpeg"): ["tesseract", "{}", "-", "--psm", "11"],
    (".svg",): ["rsvg-convert", "{}"],
}
QUIET = subprocess.DEVNULL


def timed(commands: list[list[str]]) -> float:
    start = time.perf_counter()
    for command in commands:
        subprocess.run(command, stdout=QUIET, stderr=QUIET, env=os.environ | {"OMP_THREAD_LIMIT": "1"}, check=False)
    return time.perf_counter() - start


def peak_megabytes(command: list[str]) -> float:
    """Of the program and its workers together, in a run of its own so that sampling costs no time."""
    process, peak = psutil.Popen(command, stdout=QUIET, stderr=QUIET), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(it.memory_info().rss for it in [process, *process.children()]))
        time.sleep(0.005)
    return peak / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--program", default="target/release/chartlint")
    args = parser.parse_args()
    print("runtime:", subprocess.check_output([args.program, "runtime"], text=True).strip())
    for extensions, peer in PEERS.items():
        files = sorted(str(path) for path in args.folder.rglob("*") if path.suffix.lower() in extensions)
        if not files:
            continue
        if not shutil.which(peer[0]):
            raise SystemExit(f"{peer[0]} is not installed: Debian has it in tesseract-ocr or librsvg2-bin")
        check = [args.program, "check", "--isolated", "--threads", "1"]
        memory = peak_megabytes([*check, *files])
        theirs = timed([[part.format(file) for part in peer] for file in files])
        rows = {
            peer[0]: theirs,
            "chartlint, one run": timed([[*check, *files]]),
            "chartlint, a process per file": timed([[*check, file] for file in files]),
            "chartlint, two threads": timed([[*check[:-1], "2", *files]]),
        }
        print(f"\n{len(files)} files ({', '.join(extensions)}); chartlint peaks at {memory:.0f} MB")
        for name, seconds in rows.items():
            print(f"  {name:30} {1000 * seconds / len(files):7.1f} ms a file {theirs / seconds:6.1f}x")


if __name__ == "__main__":
    main()
