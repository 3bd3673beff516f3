"""Draws real tables honestly and with each misleader that applies, as a labelled data set in Misviz's format."""

import argparse
import json
import zlib
from pathlib import Path

from training.labelled import dataset, sources
from training.tools.render import TOOLS


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.labelled", description=__doc__)
    parser.add_argument("csv", type=Path, nargs="*", help="CSV files or folders of them; by default, vega-datasets")
    parser.add_argument("--out", type=Path, default=dataset.FOLDER)
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=TOOLS)
    for split, charts in {"test": 1200, "val": 500, "train": 3000}.items():
        parser.add_argument(f"--{split}", type=int, default=charts, help="how many charts (default: %(default)s)")
    args = parser.parse_args()
    files = [file for path in args.csv for file in (sorted(path.glob("*.[ct]sv")) if path.is_dir() else [path])]
    if args.csv and not files:
        raise SystemExit(f"{args.csv[0]}: the folder holds no CSV file")
    tables = list(map(sources.from_csv, files)) or sources.catalogue()
    # Charts that exist are kept, which is only right if they were drawn from the same input.
    recipe = json.dumps({"sources": list(map(fingerprint, tables)), "tools": args.tools})
    stamp = args.out / "recipe.json"
    if stamp.exists() and stamp.read_text(encoding="utf-8") != recipe:
        raise SystemExit(f"{args.out}: it holds charts of other tables or tools; name another folder with --out")
    try:
        args.out.mkdir(parents=True, exist_ok=True)
        stamp.write_text(recipe, encoding="utf-8")
    except OSError as error:
        raise SystemExit(f"{args.out}: {error.strerror}") from None
    if not dataset.write(tables, {split: getattr(args, split) for split in dataset.SPLITS}, args.tools, args.out):
        raise SystemExit("no chart was drawn: a table needs numbers beside categories, years or dates")


def fingerprint(source: sources.Source) -> str:
    return f"{source.name} {zlib.crc32(repr(source).encode()):08x}"


if __name__ == "__main__":
    main()
