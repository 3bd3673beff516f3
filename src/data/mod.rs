//! Extracts a panel's data as a table of true values, however the chart distorts them.

mod cells;
mod error;
mod keys;
mod precision;
mod rows;
mod stated;

pub use error::NoData;

use crate::facts::CalibratedAxis;
pub use crate::model::Mark;
use crate::model::{AxisName, ChartType, DataPoint, Entry, MOST_POINTS, Panel, Provenance, Series};
use crate::scale::Family;
use cells::CellReader;
use keys::RowKey;
pub(crate) use keys::{Grid, grids};
use rows::Rows;
use stated::StatedRows;

/// The data of one panel.
#[derive(Debug, Clone, PartialEq)]
pub struct Data {
    /// The text above the panel.
    pub title: String,
    /// What the panel's marks are.
    pub chart_type: ChartType,
    /// Whether bars or areas are stacked. Each cell holds its own segment, not the running total.
    pub stacked: bool,
    /// The title of the category axis, or empty.
    pub key_title: String,
    /// The name of each row, in the order drawn: left to right, top down or clockwise. Each is a label as printed, or a
    /// number on the axis's scale.
    pub keys: Vec<String>,
    /// The colour of each row's slice or bar, if there is a single series whose marks differ in colour.
    pub key_colours: Vec<[u8; 3]>,
    /// One for each series.
    pub columns: Vec<Column>,
    /// What could not be read, in sentences.
    pub gaps: Vec<String>,
    /// What redrawing needs to know about the original panel.
    pub original: Original,
}

/// Properties of the panel that the data were read from, for redrawing.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Original {
    /// The bounding box of the plot area, if the panel comes from a picture.
    pub region: Option<kurbo::Rect>,
    /// Set to the reason if a chart of these data would misrepresent the original.
    pub fault: Option<String>,
    /// Features of the panel that a table cannot hold, such as `error bars`.
    pub extras: Vec<String>,
    /// The titles, names and labels that were read with low confidence.
    pub unsure: std::collections::BTreeSet<String>,
}

/// One series.
#[derive(Debug, Clone, PartialEq)]
pub struct Column {
    /// The series' name in the legend, or empty.
    pub name: String,
    /// The title of its value axis, or nothing.
    pub title: String,
    /// Its colour, as red, green and blue.
    pub colour: [u8; 3],
    /// How it is drawn.
    pub mark: Mark,
    /// Whether it is measured against the second vertical axis.
    pub on_second_axis: bool,
    /// Whether its axis is logarithmic.
    pub logarithmic: bool,
    /// Whether its values are percentages.
    pub percent: bool,
    /// One per key. `None` where the series has no mark, or its mark could not be read.
    pub cells: Vec<Option<f64>>,
}

impl Data {
    /// Reads a panel's data, or says why none can be read.
    pub fn of(panel: &Panel) -> Result<Self, NoData> {
        let chart_type = match (panel.chart_type, panel.series.first()) {
            _ if panel.is_coloured_by_value() => return Err(NoData::ColourEncoded),
            (Some(ChartType::RangeBar), _) => return Err(NoData::RangeBars),
            _ if panel.has_further_axis => return Err(NoData::FurtherAxis),
            (_, None) => return Err(NoData::NoMarks),
            (_, Some(series)) if series.mark == Mark::Point => ChartType::Scatter,
            (chart_type, Some(_)) => chart_type.unwrap_or(ChartType::Line),
        };
        let [category, first, second] = [panel.category_axis(), panel.value_axis(), AxisName::Y2]
            .map(|name| panel.axis(name).map(CalibratedAxis::new));
        let cells = CellReader::new(panel, first.as_ref(), second.as_ref());
        let is_raised = |series: &Series| {
            matches!(series.mark, Mark::Bar | Mark::Area)
                && series.points.iter().any(|data_point| !panel.stands(data_point))
        };
        let mut data = Self {
            title: panel.title.clone(),
            chart_type,
            stacked: panel.series.iter().any(is_raised),
            key_title: category.as_ref().map(|it| it.axis.title.clone()).unwrap_or_default(),
            keys: Vec::new(),
            key_colours: Vec::new(),
            columns: Vec::new(),
            gaps: Vec::new(),
            original: Original {
                region: panel.region,
                fault: None,
                extras: panel.verification.extras.clone(),
                unsure: panel.verification.unsure.clone(),
            },
        };
        if chart_type == ChartType::Symbols {
            data.add_slices(panel, &cells);
            (data.chart_type, data.columns[0].mark) = (ChartType::Bar, Mark::Bar);
        } else if chart_type == ChartType::Pie {
            data.add_slices(panel, &cells);
        } else {
            let stated = StatedRows::of(panel);
            let keys = stated
                .as_ref()
                .map_or_else(|| keys_of(panel, category.as_ref(), first.as_ref()), |it| Ok(it.keys(panel)))?;
            data.add_series(panel, &cells, keys, stated.as_ref());
            if stated.is_some() && first.as_ref().is_some_and(|it| it.axis.declared.is_none()) {
                data.swap_titles();
            }
        }
        if data.columns.iter().flat_map(|column| &column.cells).all(Option::is_none) {
            return Err(data.gaps.pop().map_or(NoData::NoScale, |gap| NoData::OnlyGaps(vec![gap])));
        }
        // Blank cells in a source file are blank in the data, and not failures to read.
        if panel.provenance != Provenance::Source {
            data.name_gaps();
        }
        if panel.provenance == Provenance::Ocr {
            data.original.fault = data.original.fault.take().or(data.weakness(panel).map(String::from));
        }
        Ok(data)
    }

    /// Why data from a raster image would redraw misleadingly, even though each value is about right.
    fn weakness(&self, panel: &Panel) -> Option<&'static str> {
        /// Lines that span fewer vertical pixels than this turn into steps when rounded to whole pixels.
        const FLATTEST: f64 = 15.0;
        let is_measured = |it: &&Series| it.is_curve() && it.points.iter().all(|point| point.label.is_none());
        let heights =
            panel.series.iter().filter(is_measured).flat_map(|it| &it.points).map(|it| panel.place_of(it.at, it.to).y);
        let (top, bottom) = crate::stats::range(heights);
        let is_loose =
            |it: &Series| it.mark == Mark::Point && it.name.is_empty() && panel.series.iter().any(Series::is_curve);
        let is_blank = |row: usize| self.columns.iter().all(|column| column.cells[row].is_none());
        let axes = [AxisName::Y1, AxisName::Y2].map(|name| panel.axis(name).map(CalibratedAxis::new));
        let has_unused_axis = self.columns.len() == 1
            && axes[0]
                .as_ref()
                .zip(axes[1].as_ref())
                .is_some_and(|(first, second)| crate::facts::are_independent(first, second));
        let weaknesses = [
            (has_unused_axis, "only one series was found for its two value axes"),
            ((0.0..FLATTEST).contains(&(bottom - top)), "its lines rise by too few pixels to be measured"),
            (panel.series.iter().any(is_loose), "it has marks beside its lines that no legend names"),
            (panel.has_bars() && (0..self.keys.len()).any(is_blank), "some of its labels have no bar that was found"),
        ];
        weaknesses.into_iter().find(|it| it.0).map(|it| it.1)
    }

    /// Records a gap so serious that a chart of the remaining data would mislead.
    fn fail(&mut self, gap: String) {
        self.original.fault.get_or_insert_with(|| gap.clone());
        self.gaps.push(gap);
    }

    fn add_slices(&mut self, panel: &Panel, cells: &CellReader) {
        self.keys = panel.series.iter().map(|slice| slice.name.clone()).collect();
        self.key_colours = panel.series.iter().map(|slice| slice.colour.0).collect();
        let values = panel.series.iter().map(|slice| cells.value(slice, slice.points.first()?)).collect();
        let percent = panel.series.iter().all(|slice| cells.are_percentages(slice));
        if panel.series.iter().any(|slice| slice.points.iter().any(|it| cells.value(slice, it).is_none())) {
            self.fail("not every slice has a value that could be read".into());
        }
        self.columns.push(Column { name: String::new(), percent, ..Column::new(&panel.series[0], cells, values) });
    }

    fn add_series<'a>(
        &mut self,
        panel: &'a Panel,
        cells: &'a CellReader<'a>,
        keys: Vec<RowKey>,
        stated: Option<&StatedRows>,
    ) {
        let mut rows = Rows::new(panel, cells, &keys);
        for (number, series) in (1..).zip(&panel.series) {
            let (name, values) =
                (called(&series.name, number), stated.map_or_else(|| rows.of(series), |it| it.cells(series)));
            let has_no_axis = cells.axis(series).is_none() && panel.axis(AxisName::Y2).is_some();
            let fault =
                panel.verification.failed.get(&(number - 1)).map(String::as_str).or_else(|| cells.fault(series));
            if let Some(fault) = fault {
                self.fail(format!("{name} is not given, since {fault}"));
                continue;
            }
            let is_lost =
                |it: &&DataPoint| series.mark == Mark::Bar && it.from != it.to && cells.value(series, it).is_none();
            if has_no_axis {
                self.fail(format!("no legend, title or colour says which axis {name} belongs to"));
            } else if let Some(bar) = series.points.iter().find(is_lost) {
                let how = if bar.clipping.is_some() {
                    "runs past the end of its axis"
                } else {
                    "has no value that could be read"
                };
                self.fail(format!("a bar of {name} {how}"));
            }
            if series.points.len() >= MOST_POINTS {
                self.gaps.push(format!("{name} has more than {MOST_POINTS} points, and not all are given"));
            }
            self.columns.push(Column::new(series, cells, values));
        }
        if let [only @ Series { mark: Mark::Bar, .. }] = &panel.series[..] {
            self.key_colours = rows.colours(only);
        }
        self.keys = keys.into_iter().map(|key| key.text).collect();
        if self.chart_type == ChartType::HorizontalBar {
            self.keys.reverse();
            self.key_colours.reverse();
            self.columns.iter_mut().for_each(|column| column.cells.reverse());
        }
        let order = |column: &Column| {
            panel.legend.iter().position(|entry| entry.label.text == column.name).unwrap_or(usize::MAX)
        };
        if !self.stacked {
            self.columns.sort_by_key(order);
        }
        let is_missing = |entry: &&Entry| panel.series.iter().all(|series| series.name != entry.label.text);
        let has_names = panel.series.iter().any(|series| !series.name.is_empty());
        for entry in panel.legend.iter().filter(is_missing).filter(|_| has_names) {
            self.fail(format!("no marks were found for {:?}", entry.label.text));
        }
        if panel.verification.has_other_marks {
            self.fail("the plot has bars that were not measured".into());
        }
    }

    fn name_gaps(&mut self) {
        let unnamed = self.keys.iter().filter(|key| key.is_empty()).count();
        self.gaps.extend(
            (unnamed > 0).then(|| format!("{unnamed} of {} rows have no label that could be read", self.keys.len())),
        );
        for (number, column) in (1..).zip(&self.columns).filter(|it| it.1.mark != Mark::Point) {
            let blank = column.cells.iter().filter(|cell| cell.is_none()).count();
            let name = called(&column.name, number);
            self.gaps.extend(
                (blank > 0)
                    .then(|| format!("{name} has no mark that could be read in {blank} of {} rows", self.keys.len())),
            );
            self.gaps
                .extend((column.name.is_empty() && self.columns.len() > 1).then(|| format!("no legend names {name}")));
        }
    }
}

/// How a message refers to a series: by its quoted name, or else by number.
fn called(name: &str, number: usize) -> String {
    if name.is_empty() { format!("series {number}") } else { format!("{name:?}") }
}

/// The row keys of a panel that has axes, sorted by position.
fn keys_of(
    panel: &Panel,
    category: Option<&CalibratedAxis>,
    value: Option<&CalibratedAxis>,
) -> Result<Vec<RowKey>, NoData> {
    if !panel.bars().is_empty() {
        return Ok(keys::of_bars(panel, category));
    }
    let category = category.ok_or(NoData::NoHorizontalAxis)?;
    let is_line = |series: &&Series| series.is_curve();
    let lines: Vec<&Series> = panel.series.iter().filter(is_line).collect();
    let tolerance = value.map_or(0.0, |axis| 0.45 * axis.slack()).max(0.01);
    let mut keys = match lines.len() {
        0 => Vec::new(),
        count if count == panel.verification.sampled.len() => keys::of_points(&lines, category),
        _ => keys::of_lines(&lines, category, tolerance).ok_or(NoData::UnplacedBends)?,
    };
    let markers = panel.series.iter().filter(|series| series.mark == Mark::Point).flat_map(|series| &series.points);
    keys.extend(markers.map(|data_point| keys::of_point(data_point.at, category)));
    keys.sort_by(|a, b| a.position.total_cmp(&b.position));
    Ok(keys)
}

impl Column {
    fn new(series: &Series, reader: &CellReader, cells: Vec<Option<f64>>) -> Self {
        let axis = reader.axis(series);
        Self {
            name: series.name.clone(),
            title: axis.map(|it| it.axis.title.clone()).unwrap_or_default(),
            colour: series.colour.0,
            mark: series.mark,
            on_second_axis: axis.is_some_and(|it| it.axis.name == AxisName::Y2),
            logarithmic: axis.and_then(CalibratedAxis::scale).is_some_and(|it| it.family() == Family::Log),
            percent: reader.are_percentages(series),
            cells,
        }
    }
}

#[cfg(test)]
mod tests;
