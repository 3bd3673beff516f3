//! Decides which panels, marks and colours show a table honestly.

use super::pie::Pie;
use crate::data::{Column, Data, Mark};
use crate::label::Kind;
use crate::model::ChartType;
use crate::report::printable;
use crate::scene::Colour;

/// The Okabe-Ito palette, which colour-blind readers can tell apart, and some darker colours.
pub const PALETTE: [[u8; 3]; 12] = [
    [0, 114, 178],
    [230, 159, 0],
    [0, 158, 115],
    [213, 94, 0],
    [204, 121, 167],
    [86, 180, 233],
    [225, 210, 50],
    [60, 60, 60],
    [110, 50, 150],
    [130, 30, 50],
    [120, 140, 30],
    [150, 150, 150],
];
/// Colours that differ by less than this in every RGB channel look the same.
const LOOK_ALIKE: u8 = 20;
/// Longer text is probably a paragraph mistaken for a label, and is truncated.
const MOST_CHARACTERS: usize = 200;

/// Replaces each colour that is too pale for a white background, or too like an earlier one, from the palette.
fn make_distinct<'a>(colours: impl Iterator<Item = &'a mut [u8; 3]>) {
    let mut taken: Vec<Colour> = Vec::new();
    for colour in colours {
        let is_free = |it: &Colour| !it.is_pale() && taken.iter().all(|other| other.distance(*it) >= LOOK_ALIKE);
        let chosen = [*colour].into_iter().chain(PALETTE).map(Colour).find(is_free);
        *colour = chosen.map_or(PALETTE[taken.len() % PALETTE.len()], |it| it.0);
        taken.push(Colour(*colour));
    }
}

/// Truncates long text, escapes control and text-direction characters, and drops other characters that XML forbids.
fn make_plain(text: &mut String) {
    let cut = if text.chars().count() > MOST_CHARACTERS { "…" } else { "" };
    let kept: String = text.chars().take(MOST_CHARACTERS).filter(|it| !matches!(it, '\u{fffe}' | '\u{ffff}')).collect();
    *text = format!("{}{cut}", printable(&kept));
}

impl Data {
    fn replace_marks(&mut self, old: Mark, new: Mark) {
        self.columns.iter_mut().filter(|column| column.mark == old).for_each(|column| column.mark = new);
    }

    /// An untitled panel with the same keys, to be drawn below this one.
    fn continued(&self, columns: Vec<Column>) -> Self {
        Self { title: String::new(), columns, ..self.clone() }
    }

    /// For keys that are bins: a panel of density bars (count divided by bin width), and one of the raw counts as dots.
    fn as_densities(&self) -> Option<Vec<Self>> {
        let bins = self.explain_keys().filter(|it| it.reading.kind == Kind::Bins)?.reading.bins;
        let width = |row: usize| bins.iter().find(|bin| bin.index == row)?.width;
        let density = |column: &Column| {
            // Keep three significant digits, since a density is no more precise than the measured count.
            let quotient = |(row, cell): (usize, &Option<f64>)| format!("{:.2e}", (*cell)? / width(row)?).parse().ok();
            let cells = column.cells.iter().enumerate().map(quotient).collect();
            Column { title: "Density per unit of bin width".into(), mark: Mark::Bar, cells, ..column.clone() }
        };
        let dots = self.columns.iter().map(|column| Column { mark: Mark::Point, ..column.clone() });
        let densities = Self { columns: self.columns.iter().map(density).collect(), ..self.clone() };
        Some(vec![densities, self.continued(dots.collect())])
    }
}

/// The corrected panels that replace one original panel, given the ids of the rules that fired on it.
pub fn panels(original: &Data, fired: &[String]) -> Vec<Data> {
    let fired = |rule: &str| fired.iter().any(|it| it == rule);
    let mut data = original.clone();
    let names = data.columns.iter_mut().flat_map(|column| [&mut column.name, &mut column.title]);
    [&mut data.title, &mut data.key_title].into_iter().chain(&mut data.keys).chain(names).for_each(make_plain);
    make_distinct(data.columns.iter_mut().map(|column| &mut column.colour));
    if data.has_only(Mark::Slice) {
        data.key_colours.resize(data.keys.len(), PALETTE[0]);
        make_distinct(data.key_colours.iter_mut());
        // Colours identify the slices, so if these become bars, name the series in the axis title instead of a legend.
        if let [Column { name, title, .. }] = &mut data.columns[..] {
            *title = if name.is_empty() { title.clone() } else { std::mem::take(name) };
        }
    }
    if fired("pie-misuse") || Pie::new(&data).is_none() {
        data.replace_marks(Mark::Slice, Mark::Bar);
    }
    if fired("line-misuse") {
        data.replace_marks(Mark::Line, Mark::Bar);
        data.replace_marks(Mark::Area, Mark::Bar);
    }
    let (second, first): (Vec<Column>, Vec<Column>) = data.columns.iter().cloned().partition(|it| it.on_second_axis);
    let mut panels = if first.is_empty() || second.is_empty() {
        vec![data]
    } else {
        vec![Data { columns: first, ..data.clone() }, data.continued(second)]
    };
    for panel in &mut panels {
        // Areas that are not stacked hide one another.
        if !panel.stacked && panel.columns.iter().filter(|column| column.mark == Mark::Area).count() > 1 {
            panel.replace_marks(Mark::Area, Mark::Line);
        }
    }
    let unbinned = |panel: Data| {
        let upright = Data { chart_type: ChartType::Bar, ..panel.clone() };
        fired("inconsistent-binning").then(|| upright.as_densities()).flatten().unwrap_or_else(|| vec![panel])
    };
    panels.into_iter().flat_map(unbinned).collect()
}
