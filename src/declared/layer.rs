//! One series in the units of its data, and how several are stacked or set side by side.

use std::collections::HashMap;

use super::placing::PlacedAxis;
use crate::model::{Clipping, DataPoint, Datum, Label, MOST_POINTS, Mark, Series};
use crate::scene::Colour;
use crate::stats::range;

/// The share of the distance between adjacent keys that a group of bars takes.
const BAR_WIDTH: f64 = 0.8;

/// One series of marks. All slices of a pie are one layer.
#[derive(Clone)]
pub struct Layer {
    /// How it is drawn.
    pub mark: Mark,
    /// The name in the legend, or an empty string.
    pub name: String,
    /// Its colour, unless a theme decides that.
    pub colour: Option<Colour>,
    /// Its index among the series of its chart.
    pub index: usize,
    /// An opaque string that is equal for legend keys that differ only in colour. `None` if unknown or not in a legend.
    pub style: Option<String>,
    /// Whether it is measured against the second value axis.
    pub on_second: bool,
    /// For grouped bars: this layer's index within each group, and the number of bars in a group.
    pub slot: (usize, usize),
    /// Its data, in the order of the source.
    pub points: Vec<Point>,
}

/// One datum.
#[derive(Clone, Default)]
pub struct Point {
    /// The index of its category, or its value on a continuous axis.
    pub key: f64,
    /// The value, not counting `base`.
    pub value: f64,
    /// The value that the mark starts from, if it is stacked on another or floats.
    pub base: Option<f64>,
    /// The width of its bar in the unit of the keys, if that is declared.
    pub width: Option<f64>,
    /// The text that is printed on it.
    pub label: Option<String>,
    /// Whether the application prints the value on the mark as a data label.
    pub is_value_shown: bool,
}

impl Point {
    /// A point that starts at the baseline.
    pub fn new(key: f64, value: f64) -> Self {
        Self { key, value, ..Self::default() }
    }

    /// The value at the far end of the mark: `base` plus `value`.
    pub fn end(&self) -> f64 {
        self.base.unwrap_or(0.0) + self.value
    }
}

/// Colours for the series whose source leaves them to a theme.
pub(super) fn palette(index: usize) -> Colour {
    const COLOURS: [u32; 8] = [0x0072b2, 0xe69f00, 0x009e73, 0xd55e00, 0xcc79a7, 0x56b4e9, 0x8c6d31, 0x666666];
    Colour::from_hex(COLOURS[index % COLOURS.len()])
}

/// The minimum and maximum of the finite values, if there are any. On a log scale, only positive values count.
pub fn extent(values: impl Iterator<Item = f64>, is_log: bool) -> Option<[f64; 2]> {
    let (low, high) = range(values.filter(|it| it.is_finite() && (!is_log || *it > 0.0)));
    (low <= high).then_some([low, high])
}

/// Where a negative value starts in a stack.
#[derive(Clone, Copy, PartialEq)]
pub enum Negatives {
    /// Below the baseline, on the other negative values.
    Diverge,
    /// At the running total of all earlier values.
    Subtract,
}

/// Stacks each point on the earlier ones with the same key. With a `whole`, each stack is scaled to that total.
pub fn stack<'a>(layers: impl IntoIterator<Item = &'a mut Layer>, whole: Option<f64>, negatives: Negatives) {
    let mut points: Vec<&mut Point> = layers.into_iter().flat_map(|layer| &mut layer.points).collect();
    let mut totals: HashMap<u64, f64> = HashMap::new();
    points.iter().for_each(|point| *totals.entry(point.key.to_bits()).or_default() += point.value.abs());
    let mut tops: HashMap<(u64, bool), f64> = HashMap::new();
    for point in &mut points {
        let key = point.key.to_bits();
        point.value *= whole.filter(|_| totals[&key] > 0.0).map_or(1.0, |whole| whole / totals[&key]);
        let side = (key, point.value < 0.0 && negatives == Negatives::Diverge);
        point.base = point.base.or(tops.get(&side).copied());
        tops.insert(side, point.end());
    }
}

/// Sets the bars of the layers side by side.
pub fn group<'a>(layers: impl IntoIterator<Item = &'a mut Layer>) {
    let layers: Vec<&mut Layer> = layers.into_iter().collect();
    let count = layers.len();
    layers.into_iter().enumerate().for_each(|(index, layer)| layer.slot = (index, count));
}

impl Layer {
    /// `index` is that of the series in its chart. Points that are not finite are dropped.
    pub fn new(mark: Mark, name: String, index: usize, colour: Option<Colour>, mut points: Vec<Point>) -> Self {
        points.retain(|point| point.key.is_finite() && point.end().is_finite());
        Self { mark, name, colour, index, style: None, on_second: false, slot: (0, 1), points }
    }

    /// The declared colour, or else one from the fallback palette.
    pub(super) fn shown_colour(&self) -> Colour {
        self.colour.unwrap_or(palette(self.index))
    }

    /// The least distance between two of its keys.
    fn pitch(&self) -> f64 {
        let mut keys: Vec<f64> = self.points.iter().map(|point| point.key).collect();
        keys.sort_by(f64::total_cmp);
        keys.windows(2).map(|pair| pair[1] - pair[0]).filter(|gap| *gap > 0.0).reduce(f64::min).unwrap_or(1.0)
    }

    /// Converts the points from data units to axis positions. `is_turned` puts the keys on the vertical axis. Bars get
    /// a `span` only if `are_measured`, which says that they are on the axis that has the panel's baseline.
    pub(super) fn placed(&self, keys: &PlacedAxis, values: &PlacedAxis, is_turned: bool, are_measured: bool) -> Series {
        let has_length = matches!(self.mark, Mark::Bar | Mark::Area);
        let pitch = if keys.range().is_some() && self.mark == Mark::Bar { self.pitch() } else { 1.0 };
        let mark = |point: &Point| {
            let reach = if has_length { values.clipped(point.end()) } else { point.end() };
            let from = point.base.filter(|_| has_length).map(|base| values.position(values.clipped(base)));
            let width = point.width.unwrap_or(BAR_WIDTH * pitch);
            let side = |slot: usize| keys.position(point.key + width * (slot as f64 / self.slot.1 as f64 - 0.5));
            let (sides, place) =
                (range([self.slot.0, self.slot.0 + 1].map(side).into_iter()), keys.position(point.key));
            let has_sides = self.mark == Mark::Bar && are_measured && sides.0.is_finite() && sides.0 < sides.1;
            let at = if has_sides { sides.0.midpoint(sides.1) } else { place };
            let (at, to) = if is_turned { (values.position(reach), at) } else { (at, values.position(reach)) };
            // A bar that ends below the start of its axis is hidden, not clipped.
            let is_cut = has_sides && reach != point.end() && to != values.baseline() && !point.is_value_shown;
            let datum = Datum { place, key: keys.guide.name_of(point.key), value: values.as_labelled(point.value) };
            [at, to, datum.value, from.unwrap_or(to)].iter().all(|it| it.is_finite()).then(|| DataPoint {
                span: has_sides.then_some(sides.into()),
                // A clipped bar is visibly not the size that its label states, so the two must not be compared.
                label: point.label.clone().filter(|_| reach == point.end()).map(Label::declared),
                clipping: is_cut.then_some(if point.label.is_some() { Clipping::Marked } else { Clipping::Unmarked }),
                datum: values.scale().map(|_| datum),
                ..DataPoint::new(at, from.unwrap_or(if has_length { values.baseline() } else { to }), to)
            })
        };
        let count = if keys.is_closed() && values.is_closed() { self.points.len() } else { 0 };
        let kept = (0..count.min(MOST_POINTS)).map(|at| &self.points[at * count / count.min(MOST_POINTS)]);
        let mut points: Vec<DataPoint> = kept.filter_map(mark).collect();
        let is_one_way = points.is_sorted_by(|a, b| a.at <= b.at) || points.is_sorted_by(|a, b| a.at >= b.at);
        points.sort_by(|a, b| a.at.total_cmp(&b.at));
        // A line that doubles back is not a function of its keys, so it is treated as a scatter of points.
        let mark =
            if self.mark == Mark::Line && !is_one_way && keys.range().is_some() { Mark::Point } else { self.mark };
        Series { is_themed: self.colour.is_none(), ..Series::new(mark, self.name.clone(), self.shown_colour(), points) }
    }
}
