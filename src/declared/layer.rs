//! One series in the units of its data, and how several are stacked or set side by side.

use std::collections::HashMap;

use super::placing::PlacedAxis;
use crate::model::{Clipping, DataPoint, Datum, Label, MOST_POINTS, Mark, Series};
use crate::scene::Colour;
use crate::stats::range;

/// A group of bars takes this share of the way from one key to the next.
const BAR_WIDTH: f64 = 0.8;

/// The marks that stand for one thing. The slices of a pie are one layer.
#[derive(Clone)]
pub struct Layer {
    /// How it is drawn.
    pub mark: Mark,
    /// Its entry in the legend, or nothing.
    pub name: String,
    /// Its colour, unless a theme decides that.
    pub colour: Option<Colour>,
    /// Its index among the series of its chart.
    pub index: usize,
    /// Anything that is the same for the keys that differ only in colour, if it has a key and that is known.
    pub style: Option<String>,
    /// Whether it is measured against the second value axis.
    pub on_second: bool,
    /// Which of how many bars of a group its own are.
    pub slot: (usize, usize),
    /// Its data, in the order of the source.
    pub points: Vec<Point>,
}

/// One datum.
#[derive(Clone, Default)]
pub struct Point {
    /// The index of its category, or its value on a continuous axis.
    pub key: f64,
    /// Its own value.
    pub value: f64,
    /// The value that it starts from, if it lies on another mark or floats.
    pub base: Option<f64>,
    /// The width of its bar in the unit of the keys, if that is declared.
    pub width: Option<f64>,
    /// The text that is printed on it.
    pub label: Option<String>,
    /// Whether the application prints its value on it.
    pub is_value_shown: bool,
}

impl Point {
    /// One that stands on the baseline.
    pub fn new(key: f64, value: f64) -> Self {
        Self { key, value, ..Self::default() }
    }

    /// The value that it reaches.
    pub fn end(&self) -> f64 {
        self.base.unwrap_or(0.0) + self.value
    }
}

/// Colours for the series whose source leaves them to a theme.
pub(super) fn palette(index: usize) -> Colour {
    const COLOURS: [u32; 8] = [0x0072b2, 0xe69f00, 0x009e73, 0xd55e00, 0xcc79a7, 0x56b4e9, 0x8c6d31, 0x666666];
    Colour::from_hex(COLOURS[index % COLOURS.len()])
}

/// The least value that any point reaches and the greatest. On a log scale, only positive ones count.
pub fn extent(values: impl Iterator<Item = f64>, is_log: bool) -> Option<[f64; 2]> {
    let (low, high) = range(values.filter(|it| it.is_finite() && (!is_log || *it > 0.0)));
    (low <= high).then_some([low, high])
}

/// Lays each point on those before it with the same key, upward or downward by its sign. With a `whole`, each stack
/// is scaled to that.
pub fn stack<'a>(layers: impl IntoIterator<Item = &'a mut Layer>, whole: Option<f64>) {
    let mut points: Vec<&mut Point> = layers.into_iter().flat_map(|layer| &mut layer.points).collect();
    let mut totals: HashMap<u64, f64> = HashMap::new();
    points.iter().for_each(|point| *totals.entry(point.key.to_bits()).or_default() += point.value.abs());
    let mut tops: HashMap<(u64, bool), f64> = HashMap::new();
    for point in &mut points {
        let key = point.key.to_bits();
        point.value *= whole.filter(|_| totals[&key] > 0.0).map_or(1.0, |whole| whole / totals[&key]);
        point.base = point.base.or(tops.get(&(key, point.value < 0.0)).copied());
        tops.insert((key, point.value < 0.0), point.end());
    }
}

/// Sets the bars of the layers side by side.
pub fn group<'a>(layers: impl IntoIterator<Item = &'a mut Layer>) {
    let layers: Vec<&mut Layer> = layers.into_iter().collect();
    let count = layers.len();
    layers.into_iter().enumerate().for_each(|(index, layer)| layer.slot = (index, count));
}

impl Layer {
    /// The series with that index in its chart. Points that are not finite are not drawn.
    pub fn new(mark: Mark, name: String, index: usize, colour: Option<Colour>, mut points: Vec<Point>) -> Self {
        points.retain(|point| point.key.is_finite() && point.end().is_finite());
        Self { mark, name, colour, index, style: None, on_second: false, slot: (0, 1), points }
    }

    /// Its own colour, or one to draw it in.
    pub(super) fn shown_colour(&self) -> Colour {
        self.colour.unwrap_or(palette(self.index))
    }

    /// The least distance between two of its keys.
    fn pitch(&self) -> f64 {
        let mut keys: Vec<f64> = self.points.iter().map(|point| point.key).collect();
        keys.sort_by(f64::total_cmp);
        keys.windows(2).map(|pair| pair[1] - pair[0]).filter(|gap| *gap > 0.0).reduce(f64::min).unwrap_or(1.0)
    }

    /// Its marks where they are drawn. `is_turned` puts the keys on the vertical axis, and bars get their sides only
    /// if they `are_measured`.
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
            // A bar that does not even reach its axis is hidden by where that starts.
            let is_cut = has_sides && reach != point.end() && to != values.baseline() && !point.is_value_shown;
            let datum = Datum { place, key: keys.guide.name_of(point.key), value: values.as_labelled(point.value) };
            [at, to, datum.value, from.unwrap_or(to)].iter().all(|it| it.is_finite()).then(|| DataPoint {
                span: has_sides.then_some(sides.into()),
                // A bar that its axis cuts short is not the size of its label, and does not claim to be.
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
        // A line that turns back on itself is no function of its keys.
        let mark =
            if self.mark == Mark::Line && !is_one_way && keys.range().is_some() { Mark::Point } else { self.mark };
        Series { is_themed: self.colour.is_none(), ..Series::new(mark, self.name.clone(), self.shown_colour(), points) }
    }
}
