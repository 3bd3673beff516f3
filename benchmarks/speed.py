"""Times `chartlint check` over a folder on one thread, beside the quickest tool that merely reads or draws it.

PNG and JPEG files are set beside `tesseract FILE - --psm 11`, SVG files beside `rsvg-convert`, and
PDF files beside `pdftoppm -r 100`.
"""

import argparse
import os
import shutil
from pathlib import Path

from benchmarks.program import add_option, run
from benchmarks.timing import peak_megabytes, timed

PEERS = {
    (".png", ".jpg", ".jpeg"): ["tesseract", "{}", "-", "--psm", "11"],
    (".svg",): ["rsvg-convert", "{}"],
    (".pdf",): ["pdftoppm", "-r", "100", "{}"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    add_option(parser)
    args = parser.parse_args()
    print("runtime:", run([args.program, "runtime"]).strip())
    # Without this, tesseract uses several threads.
    os.environ["OMP_THREAD_LIMIT"] = "1"
    paths = sorted(args.folder.rglob("*"))
    if not any(path.suffix.lower() in extensions for path in paths for extensions in PEERS):
        raise SystemExit(f"{args.folder} holds no PNG, JPEG, SVG or PDF file")
    for extensions, peer in PEERS.items():
        files = [str(path) for path in paths if path.suffix.lower() in extensions]
        if not files:
            continue
        if not shutil.which(peer[0]):
            raise SystemExit(f"{peer[0]} is missing: Debian has it in tesseract-ocr, librsvg2-bin or poppler-utils")
        check = [args.program, "check", "--isolated", "--threads", "1"]
        memory = peak_megabytes([*check, *files])
        theirs = timed([[part.format(file) for part in peer] for file in files])
        rows = {
            peer[0]: theirs,
            "chartlint, one run": timed([[*check, *files]]),
            "chartlint, a process per file": timed([[*check, file] for file in files]),
            "chartlint, two threads": timed([[*check[:-1], "2", *files]]),
        }
        if ".png" in extensions:
            rows["chartlint, no ONNX Runtime"] = timed([["env", "ORT_DYLIB_PATH=", *check, *files]])
        print(f"\n{len(files)} files ({', '.join(extensions)}); chartlint peaks at {memory:.0f} MB")
        for name, seconds in rows.items():
            print(f"  {name:30} {1000 * seconds / len(files):7.1f} ms a file {theirs / seconds:6.1f}x")


if __name__ == "__main__":
    main()
