"""The labelled data set, from CSV files as people save them, drawn by matplotlib alone."""

import csv
import json
import math
import subprocess
import sys
from datetime import date
from itertools import combinations, islice
from random import Random

import pytest
from conftest import ROOT
from PIL import Image

from training.labelled import dataset, sources, style
from training.labelled.misleaders import MISLEADERS

TOWNS = ["Oslo", "Lyon", "Porto", "Graz", "Turin", "Ghent"]


def generate(*arguments):
    command = [sys.executable, "-m", "training.labelled", "--tools=matplotlib", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    rng, path = Random(0), tmp_path_factory.mktemp("tables") / "shop.csv"
    rows = [["year", "town", "sales", "visitors", "price", "staff_cost"]]
    for year in range(2000, 2024):
        for size, town in enumerate(TOWNS, 3):
            levels = [size * (year - 1970), size * 90, 400 + size + year - 2000, size * 11]
            noises = [0.04, 0.3, 0.001, 0.2]
            rows.append([year, town, *(round(it * rng.gauss(1, by), 1) for it, by in zip(levels, noises, strict=True))])
    path.write_text("\n".join(",".join(map(str, row)) for row in rows), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def planned(shop):
    """The variants of each split, not drawn."""
    owners = {}
    return {
        split: [variant for _, variant in islice(dataset.charts_of(split, columns, owners), 600)]
        for split, columns in dataset.dealt([sources.from_csv(shop)]).items()
    }


@pytest.fixture(scope="module")
def written(shop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    result = generate(shop, "--out", folder, "--test=8", "--val=1", "--train=8")
    assert result.returncode == 0, result.stderr
    return folder, json.loads((folder / "misviz.json").read_text(encoding="utf-8"))


def test_splits_share_no_table(planned):
    tables = [{variant.figure.table.content for variant in variants} for variants in planned.values()]
    assert all(len(own) > 50 for own in tables)
    assert not any(first & second for first, second in combinations(tables, 2))


def test_every_misleader_is_drawn_unlike_its_twin(planned, tmp_path):
    variants = [variant for split in planned.values() for variant in split]
    for part in ("images", "tables", "axes"):
        (tmp_path / part).mkdir()
    outputs = (ROOT / "models" / "classifier-outputs.txt").read_text(encoding="utf-8").splitlines()
    labels = {label for labels, _ in MISLEADERS for label in labels}
    assert labels == {line.split(" ", 1)[1] for line in outputs} and len(labels) == 12
    look = style.pick("train", ["matplotlib"], Random(0))
    for number, label in enumerate(sorted(labels)):
        at = next(at for at, variant in enumerate(variants) if variant.misleaders == [label])
        twin = next(variant for variant in reversed(variants[:at]) if variant.name == variants[at].twin)
        records = [dataset.draw(variant, look, tmp_path, str(number)) for variant in (variants[at], twin)]
        assert records[0]["pair"] == records[1]["image_path"] and not records[1]["misleader"]
        misleading, honest = (Image.open(tmp_path / record["image_path"]).tobytes() for record in records)
        assert misleading != honest, label
        tables = [(tmp_path / record["table_path"]).read_text(encoding="utf-8") for record in records]
        assert (tables[0] == tables[1]) == (label != "inconsistent binning size"), label


def test_bars_start_at_zero_unless_they_are_labelled_truncated(planned):
    bars = [it for split in planned.values() for it in split if it.figure.kind in ("bar", "horizontal-bar", "area")]
    linear = [it for it in bars if not it.figure.scale.log]
    assert {(it.figure.scale.floor > 0, it.misleaders == ["truncated axis"]) for it in linear} == {
        (False, False),
        (True, True),
    }


def test_each_record_has_its_files(written):
    folder, records = written
    assert {record["split"] for record in records} == {"train", "val", "test"}
    for record in records:
        assert Image.open(folder / record["image_path"]).width > 500
        header, *rows = csv.reader((folder / record["table_path"]).read_text(encoding="utf-8").splitlines())
        assert len(header) > 1 and len(rows) > 1
        axes = json.loads((folder / record["axis_path"]).read_text(encoding="utf-8"))
        assert len(axes["axis"]) == len(axes["label"]) == len(axes["relative_position"])
        assert bool(record["pair"]) == bool(record["misleader"])


def test_the_test_split_has_its_own_palettes(written):
    test, train = ({it["style"].split(", ")[2] for it in written[1] if it["split"] == own} for own in ("test", "train"))
    assert test and train and not test & train


def test_a_folder_of_other_charts_is_not_mixed_into(written, tmp_path):
    (tmp_path / "other.csv").write_text("town,sales\nOslo,1\nLyon,2\nGraz,4\n")
    result = generate(tmp_path / "other.csv", "--out", written[0])
    assert result.returncode and "name another folder" in result.stderr


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Town,Sales\nZürich,1200.5\nLyon,-30\nGraz,\nOslo,7\n", "utf-8"),
        ('Town,Sales\r\nZürich,"$1,200.50"\r\nLyon,-$30\r\nGraz,N/A\r\nOslo,$7\r\n', "utf-8-sig"),
        ("Town;Sales\nZürich;1.200,5\nLyon;-30\nGraz;-\nOslo;7,0\n;\n", "cp1252"),
        ("Town\tSales\rZürich\t1 200.5\rLyon\t−30\rGraz\t\rOslo\t7", "utf-16"),
        ("Shops in 2020,\n\nTown,Sales\nZürich, 1200.5\nLyon, -30\nGraz,\nOslo, 7\nTotal,1177.5\n", "utf-8"),
    ],
)
def test_csv_as_people_save_it(tmp_path, text, encoding):
    (tmp_path / "sales.csv").write_bytes(text.encode(encoding))
    source = sources.from_csv(tmp_path / "sales.csv")
    sales = dict(zip(source.categories["Town"], source.numbers["Sales"], strict=True))
    assert math.isnan(sales.pop("Graz", math.nan))
    assert sales == {"Zürich": 1200.5, "Lyon": -30, "Oslo": 7}


def test_columns_get_their_types():
    columns = {
        "year": ["1999", "2000"], "day": ["31.01.2020", "01.02.2020"], "month": ["March", "April"],
        "size": ["Small", "Large"], "shop id": ["1", "2"], "share": ["5%", "7.5%"], "town": ["Oslo", "Lyon"],
    }  # fmt: skip
    assert sources.typed("shops", columns) == sources.Source(
        "shops",
        2,
        numbers={"Share": [5, 7.5]},
        years={"Year": [1999, 2000]},
        dates={"Day": [date(2020, 1, 31), date(2020, 2, 1)]},
        cycles={"Month": ["Mar", "Apr"]},
        categories={"Town": ["Oslo", "Lyon"]},
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "a table needs a header"),
        (b"PK\x03\x04\0\0", "not a text file"),
        (b"a,b\nx,y\nz,w\nv,u\n", "no column holds numbers"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "bad.csv").write_bytes(content)
    with pytest.raises(SystemExit, match=f"bad.csv: .*{cause}"):
        sources.from_csv(tmp_path / "bad.csv")
