//! The model of a native chart that the OOXML and OpenDocument readers share, and its conversion to `DeclaredPlot`s.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::automatic;
use crate::declared::{self, DeclaredPlot, Domain, Guide, Layer, NumberFormat, Point, Range, extent};
use crate::model::{Appearance, ChartType, Edit, Mark, Panel, Remedy, ScaleType};
use crate::scene::Colour;

/// 1899-12-30, from which spreadsheets count their days, as a day of the common era.
pub const SPREADSHEET_EPOCH: f64 = 693_594.0;
/// The most rows that a worksheet can have.
const MOST_ROWS: usize = 1 << 20;

#[derive(Clone, PartialEq)]
pub enum Cell {
    Number(f64),
    Text(String),
}

/// A row or a column of cells, by index, without the empty ones.
#[derive(Clone, Default)]
pub struct Cells {
    pub items: BTreeMap<usize, Cell>,
    pub format: NumberFormat,
}

/// Text on one line, without the control characters that Office writes as `_x000d_`.
pub fn plain(text: &str) -> String {
    static CONTROL: LazyLock<Regex> = LazyLock::new(|| Regex::new("_x00[01][0-9a-fA-F]_").expect("valid"));
    let text = if text.contains("_x00") { CONTROL.replace_all(text, " ") } else { text.into() };
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Cells {
    pub fn number(&self, index: usize) -> Option<f64> {
        if let Some(Cell::Number(number)) = self.items.get(&index) { Some(*number) } else { None }
    }

    pub fn text(&self, index: usize, format: &NumberFormat) -> String {
        match self.items.get(&index) {
            Some(Cell::Number(number)) => format.of(*number),
            Some(Cell::Text(text)) => plain(text),
            None => String::new(),
        }
    }

    pub fn are_numbers(&self) -> bool {
        !self.items.is_empty() && self.items.values().all(|cell| matches!(cell, Cell::Number(_)))
    }
}

pub struct NativeSeries {
    pub name: String,
    pub mark: Mark,
    pub colour: Option<Colour>,
    /// An opaque string that describes the dashes, markers and fill pattern. It is only compared for equality.
    pub style: String,
    /// Its categories, or the x values of a scatter plot.
    pub keys: Cells,
    pub values: Cells,
    /// Custom data labels, by point index.
    pub labels: BTreeMap<usize, String>,
    pub shows_values: bool,
    /// Whether the marks have no fill, and serve only to lift the marks stacked on them.
    pub is_invisible: bool,
    /// Whether individual marks have no fill, as the spacers between the totals of a waterfall chart do.
    pub has_invisible_marks: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stacking {
    #[default]
    None,
    Values,
    Shares,
}

/// Series of one type on one pair of axes.
#[derive(Default)]
pub struct Group {
    pub series: Vec<NativeSeries>,
    pub stacking: Stacking,
    pub is_horizontal: bool,
    /// Whether its keys are numbers, and not categories.
    pub is_scatter: bool,
    /// Whether its marks float, as those of a stock chart do.
    pub floats: bool,
    /// The indices in `NativeChart::axes` of the key axis and the value axis. `None` for a pie.
    pub axes: Option<[usize; 2]>,
}

#[derive(Default)]
pub struct NativeAxis {
    pub title: String,
    pub fixed: [Option<f64>; 2],
    pub step: Option<f64>,
    /// The value at which the other axis crosses it, and from which bars grow.
    pub origin: f64,
    pub is_log: bool,
    pub is_reversed: bool,
    pub is_deleted: bool,
    pub has_labels: bool,
    /// In points.
    pub label_size: Option<f64>,
    /// Whether it is a date axis. `None` means automatic: it is one if its categories are dates.
    pub is_dated: Option<bool>,
    /// The axis's own number format, or `None` if it takes that of the cells.
    pub format: Option<NumberFormat>,
    /// The edits that fix its lower end at zero, and those that fix its upper end there.
    pub to_zero: [Vec<Edit>; 2],
    pub turn: Vec<Edit>,
}

#[derive(Default)]
pub struct NativeChart {
    pub title: String,
    pub appearance: Appearance,
    pub has_legend: bool,
    pub groups: Vec<Group>,
    /// The primary axes come first.
    pub axes: Vec<NativeAxis>,
    pub is_solid: bool,
    pub flatten: Vec<Edit>,
}

/// How the keys of a plot's series become coordinates on the key axis.
#[derive(Clone, Copy, PartialEq)]
enum Keying {
    Index,
    Number,
    Date,
}

impl NativeSeries {
    fn layer(&self, index: usize, key: impl Fn(usize) -> Option<f64>) -> Layer {
        let numbers = || self.values.items.keys().filter_map(|at| Some((*at, self.values.number(*at)?)));
        // Percentages that sum to over 100% are not shares. Use them as labels even if the pie does not print them.
        let is_overfull = self.mark == Mark::Slice
            && self.values.format.factor() > 1.0
            && numbers().map(|it| it.1).sum::<f64>() > 1.0;
        let states_values = self.mark == Mark::Slice && self.shows_values || is_overfull;
        let point = |(at, value): (usize, f64)| {
            let label = self.labels.get(&at).cloned().or(states_values.then(|| self.values.format.of(value)));
            Some(Point {
                label,
                is_value_shown: self.shows_values,
                ..Point::new(key(at).filter(|_| at < MOST_ROWS)?, value)
            })
        };
        Layer::new(self.mark, self.name.clone(), index, self.colour, numbers().filter_map(point).collect())
    }
}

impl NativeAxis {
    fn guide(&self, domain: Domain) -> Guide {
        let below_zero = matches!(&domain, Domain::Continuous(Range { ends: Some([_, high]), .. }) if *high < 0.0);
        let to_zero = self.to_zero[usize::from(below_zero)].clone();
        // If the other axis crosses at a value other than zero, bars would still grow from there after the edit.
        let to_zero = (self.origin == 0.0).then_some((Remedy::ZeroBaseline, to_zero));
        Guide {
            title: self.title.clone(),
            domain,
            is_reversed: self.is_reversed,
            is_shown: self.has_labels && !self.is_deleted,
            label_size: self.label_size,
            anchor: None,
            remedies: to_zero.into_iter().chain([(Remedy::TurnAxis, self.turn.clone())]).collect(),
        }
    }

    /// This axis as a continuous scale that covers `numbers`. `whole` caps the automatic upper end of a 100% stack.
    fn scale(&self, numbers: impl Iterator<Item = f64>, format: &NumberFormat, whole: Option<f64>) -> Option<Guide> {
        let data = extent(numbers, self.is_log)?;
        let (mut ends, step) = automatic::linear(data, self.fixed, self.step);
        ends[1] = whole.filter(|_| self.fixed[1].is_none()).map_or(ends[1], |whole| ends[1].min(whole));
        Some(self.guide(Domain::Continuous(Range {
            scale_type: if self.is_log { ScaleType::Log } else { ScaleType::Linear },
            ends: Some(if self.is_log { automatic::log(data, self.fixed) } else { ends }),
            step: Some(step),
            origin: self.origin,
            is_automatic: self.fixed[usize::from(ends[1] < 0.0)].is_none(),
            format: if whole.is_some() {
                NumberFormat::Percent
            } else {
                self.format.as_ref().unwrap_or(format).clone()
            },
            ..Range::default()
        })))
    }
}

impl NativeChart {
    /// Whether `group` is drawn along the key axis of `first`, and so belongs in the same plot.
    fn joins(&self, first: &Group, group: &Group) -> bool {
        let keys = |it: &Group| it.series.first().map(|series| series.keys.items.clone());
        first.is_horizontal == group.is_horizontal
            && first.axes.zip(group.axes).is_some_and(|([own, _], [other, _])| {
                own == other
                    || self.axes[other].is_deleted
                    || first.is_scatter == group.is_scatter && keys(first) == keys(group)
            })
    }

    fn key_guide(&self, axis: Option<&NativeAxis>, keying: Keying, keys: &Cells, layers: &[Layer]) -> Option<Guide> {
        let places = || layers.iter().flat_map(|layer| &layer.points).map(|point| point.key);
        let domain = match keying {
            Keying::Number => return axis?.scale(places(), &keys.format, None),
            Keying::Date => {
                let [first, last] = extent(places(), false)?;
                let ends = Some([first - 0.5, last + 0.5]);
                Domain::Continuous(Range { scale_type: ScaleType::Time, ends, ..Range::default() })
            }
            Keying::Index => {
                let format = axis.and_then(|it| it.format.as_ref()).unwrap_or(&keys.format);
                let name = |at: usize| if keys.items.is_empty() { (at + 1).to_string() } else { keys.text(at, format) };
                let count = (extent(places(), false)?[1] as usize + 1).min(MOST_ROWS);
                Domain::Categories((0..count).map(name).collect())
            }
        };
        Some(axis.map_or_else(|| Guide::new(domain.clone()), |axis| axis.guide(domain.clone())))
    }

    fn plot(&self, groups: &[&Group]) -> DeclaredPlot {
        let mut plot = DeclaredPlot {
            title: self.title.clone(),
            is_horizontal: groups[0].is_horizontal,
            ..DeclaredPlot::default()
        };
        (plot.is_solid, plot.flatten, plot.appearance) = (self.is_solid, self.flatten.clone(), self.appearance.clone());
        let Some(leading) = groups.iter().flat_map(|it| &it.series).next() else { return plot };
        let key_axis = groups[0].axes.map(|axes| &self.axes[axes[0]]);
        let is_dated = key_axis.is_some_and(|it| it.is_dated.unwrap_or(leading.keys.format.is_date()));
        let keying = match (groups[0].is_scatter, is_dated && leading.keys.are_numbers()) {
            (_, true) => Keying::Date,
            (true, false) => Keying::Number,
            (false, false) => Keying::Index,
        };
        // If the secondary value axis is deleted and has no fixed bounds, its series are drawn against the primary one.
        let is_second = |group: &Group| {
            let (first, own) = (groups[0].axes.map(|it| it[1]), group.axes.map(|it| it[1]));
            own != first && own.is_some_and(|it| !self.axes[it].is_deleted || self.axes[it].fixed != [None; 2])
        };
        for group in groups {
            let layer = |(index, series): (usize, &NativeSeries)| {
                let own =
                    |at: usize| if series.keys.are_numbers() { series.keys.number(at) } else { Some(at as f64 + 1.0) };
                let layer = series.layer(plot.layers.len() + index, |at| match (keying, group.is_scatter) {
                    (Keying::Index, false) => Some(at as f64),
                    (Keying::Index, true) => own(at).map(|x| x - 1.0).filter(|it| *it >= 0.0),
                    (Keying::Number, _) => own(at),
                    (Keying::Date, true) => own(at).map(|day| day + SPREADSHEET_EPOCH),
                    (Keying::Date, false) => leading.keys.number(at).map(|day| day + SPREADSHEET_EPOCH),
                });
                Layer { on_second: is_second(group), style: self.has_legend.then(|| series.style.clone()), ..layer }
            };
            let mut layers: Vec<Layer> = group.series.iter().enumerate().map(layer).collect();
            match group.stacking {
                Stacking::None => declared::group(layers.iter_mut().filter(|it| it.mark == Mark::Bar)),
                Stacking::Values => declared::stack(&mut layers, None, declared::Negatives::Diverge),
                Stacking::Shares => declared::stack(&mut layers, Some(1.0), declared::Negatives::Diverge),
            }
            let lifts = |it: &[NativeSeries]| {
                group.stacking != Stacking::None && (it[0].is_invisible || it[0].has_invisible_marks)
            };
            if group.floats || group.series.windows(2).any(lifts) {
                let is_band = layers.iter().all(|layer| layer.mark == Mark::Area);
                plot.chart_type = Some(if is_band { ChartType::Line } else { ChartType::RangeBar });
            }
            plot.layers.extend(layers);
        }
        plot.keys = self.key_guide(key_axis, keying, &leading.keys, &plot.layers);
        [plot.values, plot.second] = [false, true].map(|on_second| {
            let group = groups.iter().find(|group| is_second(group) == on_second)?;
            let own = plot.layers.iter().filter(|layer| layer.on_second == on_second);
            let whole = (group.stacking == Stacking::Shares).then_some(1.0);
            let format = &group.series.first()?.values.format;
            self.axes[group.axes?[1]].scale(own.flat_map(|it| &it.points).map(Point::end), format, whole)
        });
        // Bars that grow leftward are taken for half of a population pyramid, whose other half is a separate chart.
        plot.shares_axis = plot.runs_leftward();
        // Invisible series are dropped only now, since they count towards the axis bounds.
        let mut all = groups.iter().flat_map(|group| &group.series);
        plot.layers.retain(|_| all.next().is_some_and(|series| !series.is_invisible));
        plot
    }

    /// One panel, or more if some series have separate axes. A chart with no series gives one empty panel.
    pub fn into_panels(self) -> Vec<Panel> {
        let mut groups: Vec<&Group> = self.groups.iter().filter(|group| !group.series.is_empty()).collect();
        groups.sort_by_key(|group| (group.axes.map(|axes| axes[1]), group.is_scatter));
        let mut plots: Vec<Vec<&Group>> = Vec::new();
        for group in groups {
            match plots.iter_mut().find(|plot| self.joins(plot[0], group)) {
                Some(plot) => plot.push(group),
                None => plots.push(vec![group]),
            }
        }
        let empty = plots.is_empty().then(|| DeclaredPlot { title: self.title.clone(), ..DeclaredPlot::default() });
        plots.iter().map(|groups| self.plot(groups)).chain(empty).flat_map(DeclaredPlot::into_panels).collect()
    }
}
