"""Text that lines up and is no chart: prose, tables, calendars, code, forms and the windows of programs."""

import string

from training import wording
from training.sketches import stock
from training.sketches.canvas import Box, Colour, mixed
from training.sketches.easel import WHITE, Easel, ramp

MOST_ROWS = 26


def rows_of(easel: Easel, box: Box, least: float, most: float) -> list[Box]:
    """Rows of between so many ems, from the top down."""
    pitch = easel.em * easel.rng.uniform(least, most)
    count = max(1, min(MOST_ROWS, int(box.height / pitch)))
    return box._replace(bottom=min(box.bottom, box.top + count * pitch)).cells(1, count)


def prose(easel: Easel, box: Box) -> None:
    """Paragraphs, a list or formulas."""
    rng, form = easel.rng, easel.rng.choice(["paragraph", "paragraph", "bullets", "numbered", "formulas"])
    for at, row in enumerate(rows_of(easel, box.shrunk(0.5 * easel.em), 1.2, 1.6 if form == "paragraph" else 2.8)):
        share = 1 if form == "paragraph" and easel.chance(0.8) else rng.uniform(0.3, 0.9)
        text = easel.words(share * (row.width - 2 * easel.em))
        if form == "formulas":
            text = " ".join(wording.code(rng) + rng.choice([" =", " +", "(x)", "^2"]) for _ in range(len(text) // 12))
        elif form == "bullets":
            easel.canvas.disc((row.left + 0.5 * easel.em, row.centre[1]), 0.2 * easel.em, easel.colour(0))
        elif form == "numbered":
            easel.write(f"{at + 1}.", row.at(0, 0.5), anchor=0)
        easel.write(text, (row.left + 1.8 * easel.em * (form != "paragraph"), row.centre[1]), anchor=0)


def code(easel: Easel, box: Box) -> None:
    """Source with line numbers, or a terminal."""
    rng, numbered, first = easel.rng, easel.chance(0.6), easel.rng.choice([1, 1, 40, 120])
    if numbered and easel.chance(0.5):
        easel.canvas.rectangle(box._replace(right=box.left + 3 * easel.em), mixed(easel.paper, easel.pen, 0.08))
    for at, row in enumerate(rows_of(easel, box, 1.2, 1.7), first):
        x, y = row.left + easel.em * (3.5 + 2 * rng.randrange(3) if numbered else 0.5), row.centre[1]
        if numbered:
            easel.write(str(at), (row.left + 2.5 * easel.em, y), anchor=1)
        for _ in range(rng.randint(0, 3)):
            token = " ".join(wording.code(rng) for _ in range(rng.randint(1, 3)))
            if x + easel.width(token) < row.right:
                easel.write(token, (x, y), anchor=0, colour=rng.choice([None, easel.colour(rng.randrange(3))]))
            x += easel.width(token) + 1.5 * easel.em


def cell_fills(easel: Easel, rows: int, columns: int) -> list[list[Colour | None]]:
    """A header, stripes, picked cells or a tinted column."""
    rng, tint = easel.rng, mixed(easel.rng.choice([easel.colour(0), easel.pen]), easel.paper, 0.87)
    form, shades = rng.choice(["plain", "plain", "plain", "striped", "striped", "picked", "column"]), ramp(rng, 9)
    head = rng.choice([None, None, tint, easel.colour(0)])

    def fill(row: int, column: int) -> Colour | None:
        if form == "picked" and easel.chance(0.15):
            return mixed(rng.choice(shades), easel.paper, 0.5)
        return tint if (form == "striped" and row % 2 == 0) or (form == "column" and column == 0) else None

    return [[fill(row, column) if row else head for column in range(columns)] for row in range(rows)]


def table(easel: Easel, box: Box) -> None:
    """With names or with counted rows and columns, as a spreadsheet or a calendar has."""
    rng, form = easel.rng, easel.rng.choice(["named", "named", "named", "named", "sheet", "calendar", "matrix"])
    columns = 7 if form == "calendar" else max(2, min(rng.randint(2, 11), int(box.width / easel.em / 4)))
    rows = rows_of(easel, box.shrunk(rng.uniform(0, 1.5) * easel.em), 1.3, 2.8)[: 160 // columns]
    rows = box.shrunk(easel.em).cells(1, 6) if form == "calendar" else rows
    writers = [wording.values] * 4 + [wording.names, wording.names, wording.numbers, wording.times]
    body = [rng.choice(writers if at else writers[4:])(rng, len(rows)) for at in range(columns)]
    heads = rng.choice([wording.names, wording.names, wording.times, wording.numbers])(rng, columns)
    if form == "calendar":
        heads = wording.CYCLES[3]
        body = [[str((7 * row + at + 24) % 31 + 1) for row in range(6)] for at in range(7)]
    elif form == "sheet":
        heads, body[0] = list(" " + string.ascii_uppercase), [str(at) for at in range(len(rows))]
    elif form == "matrix":
        body[1:] = [[str(rng.choice([0, 1, rng.randrange(100)])) for _ in rows] for _ in body[1:]]
    ruling, anchor = rng.choice(["grid", "grid", "rows", "rows", "book", "none"]), rng.choice([0, 0.5, 0.5, 1])
    pen, filled = rng.choice([easel.grid, easel.grid, easel.pen]), rng.choice([1, 1, 0.5]) if form == "sheet" else 1
    for at, (row, fills) in enumerate(zip(rows, cell_fills(easel, len(rows), columns), strict=True)):
        for column, (cell, fill) in enumerate(zip(row.cells(columns, 1), fills, strict=True)):
            easel.canvas.rectangle(cell, fill, pen if ruling == "grid" or form == "sheet" else None)
            text = (body[column][at] if at else heads[column])[: max(2, int(1.6 * cell.width / easel.em))]
            colour = WHITE if fill and sum(fill) < 400 else None
            if not at or column < filled * columns:
                easel.write(text, cell.at(0.08 + 0.84 * anchor, 0.5), anchor=anchor, colour=colour)
        if ruling == "rows" or (ruling == "book" and at in (0, len(rows) - 1)):
            easel.canvas.line([row.at(0, 0), row.at(1, 0)], pen)


def form(easel: Easel, box: Box) -> None:
    """A dialogue or a menu: labels with fields, switches and buttons."""
    rng, menu = easel.rng, easel.chance(0.4) or box.width < 14 * easel.em
    for row in rows_of(easel, box.shrunk(0.6 * easel.em), 1.7, 3.5):
        x, y = row.at(0, 0.5)
        if easel.chance(0.1):
            easel.canvas.rectangle(row, mixed(easel.colour(0), easel.paper, 0.7))
        if menu:
            easel.canvas.paste(stock.clip_art(rng), Box(x, y - 0.6 * easel.em, x + 1.2 * easel.em, y + 0.6 * easel.em))
        easel.write(easel.words(row.width * rng.uniform(0.15, 0.33) * (1 + menu)), (x + 2 * easel.em, y), anchor=0)
        if not menu and easel.chance(0.8):
            field = row.part(0.45, 0.15, rng.choice([0.98, 0.98, 0.65]), 0.85)
            easel.canvas.polygon(field.rounded(4), rng.choice([None, None, None, easel.colour(0)]), easel.grid)
            easel.write(rng.choice([wording.values, wording.names])(rng, 1)[0][:9], field.at(0.03, 0.5), anchor=0)


def indicator(easel: Easel, box: Box) -> None:
    """One large number, as on a dashboard."""
    value = wording.values(easel.rng, 1)[0]
    scale = min(0.7 * box.width / easel.width(value), 0.4 * box.height / easel.em, 4)
    easel.write(value, box.at(0.5, 0.42), scale=scale, colour=easel.rng.choice([None, easel.colour(0)]))
    easel.write(easel.words(0.6 * box.width), box.at(0.5, 0.82))


def window(easel: Easel, box: Box) -> Box:
    """Draws the toolbars and the side bar of a program or a web page, and gives the room within them."""
    rng, em = easel.rng, easel.em
    for _ in range(rng.randint(1, 3)):
        bar = box._replace(bottom=box.top + min(rng.uniform(1.8, 3.5) * em, 0.12 * box.height))
        fill = rng.choice([easel.colour(0), mixed(easel.paper, easel.pen, rng.uniform(0.03, 0.15))])
        easel.canvas.rectangle(bar, fill, easel.grid)
        icons = easel.chance(0.35)
        for cell in bar.cells(max(2, int(bar.width / em / (3 if icons else 7))), 1)[: rng.randint(2, 16)]:
            if icons:
                easel.canvas.paste(stock.clip_art(rng), cell.shrunk(4).square(), rng.choice([None, easel.pen]))
            else:
                easel.write(wording.word(rng), cell.centre, colour=WHITE if sum(fill) < 400 else None)
        box = box._replace(top=bar.bottom)
    if easel.chance(0.45):
        side = box.part(0, 0, rng.uniform(0.12, 0.25), 1)
        easel.canvas.rectangle(side, mixed(easel.paper, easel.pen, 0.06), easel.grid)
        form(easel, side)
        box = box._replace(left=side.right)
    return box.shrunk(0.5 * em)
