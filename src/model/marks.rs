//! The marks of a panel, by series, and the legend that names them.

use kurbo::Rect;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AxisName, Datum, Label, Panel, rounded};
use crate::label::Stated;
use crate::scene::Colour;
use crate::stats::{between, range};

/// A series keeps at most this many points.
pub const MOST_POINTS: usize = 2000;
/// Positions that are meant to be the same differ by less than this after rounding.
const SAME_POSITION: f64 = 1e-3;

/// How a series is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Mark {
    Bar,
    Line,
    Area,
    Point,
    Slice,
    /// A bubble or a pictogram. Its `to` is the area of its bounding box.
    Symbol,
}

/// How a bar is cut short by the end of its axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Clipping {
    /// Nothing tells the reader that the bar is cut.
    Unmarked,
    /// A data label or a symbol at the bar's end shows that it is cut.
    Marked,
}

/// The marks that stand for one thing. Each slice of a pie is a series of its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// How it is drawn.
    pub mark: Mark,
    /// The series' name in the legend, or empty.
    pub name: String,
    /// Its colour.
    pub colour: Colour,
    /// Whether the source file leaves the colour to a theme, so that `colour` is only a placeholder.
    pub is_themed: bool,
    /// Which of two value axes the series is plotted against, if the chart shows that.
    pub axis: Option<AxisName>,
    /// The bars, the markers, or the vertices of the line.
    pub points: Vec<DataPoint>,
    /// The intervals of the category axis in which the line is not visible.
    pub hidden: Vec<[f64; 2]>,
}

/// One mark. For a pie slice, `from` and `to` are angles, in turns clockwise from the top.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DataPoint {
    /// Its position on the category axis.
    pub at: f64,
    /// The position at which a bar or an area starts, on the first value axis.
    pub from: f64,
    /// The position at which the mark ends, on the first value axis.
    pub to: f64,
    /// The positions of a bar's two sides on the category axis, if they were measured.
    pub span: Option<[f64; 2]>,
    /// The data label: the text that states the mark's value.
    pub label: Option<Label>,
    /// The exact data, if a source file states it.
    pub datum: Option<Datum>,
    /// The mark's colour, if it differs from that of the series.
    pub colour: Option<Colour>,
    /// Set if the end of the axis cuts the bar short.
    pub clipping: Option<Clipping>,
}

/// The total printed at the end of a stack of bars.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Total {
    /// The stack's position on the category axis.
    pub at: f64,
    /// The total as printed.
    pub label: Label,
}

/// One entry of a legend.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Its text.
    pub label: Label,
    /// The colour of the key: the swatch, line or marker beside the text.
    pub colour: Colour,
    /// The key's bounding box, if the legend comes from a picture.
    pub key: Option<Rect>,
    /// Entries with the same number have the same dashes, markers and hatching. `None` if the style is unknown, or if
    /// no other entry has a similar colour.
    pub style: Option<u32>,
}

impl Entry {
    /// An entry whose key has no known box or style.
    pub fn new(label: Label, colour: Colour) -> Self {
        Self { label, colour, key: None, style: None }
    }
}

/// One bar, or one stack of bars as a whole.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bar<'a> {
    /// Its two sides, as positions on the category axis.
    pub span: [f64; 2],
    /// From the baseline to its end, in positions on the value axis, or in the figure's units if there is none.
    pub length: f64,
    /// How many bars it is made of.
    pub parts: usize,
    /// The data label of a single bar, or the total of a stack.
    pub label: Option<&'a Label>,
}

impl Panel {
    /// The panel's bars, with each stack merged into one, from left to right or from the bottom up.
    pub fn bars(&self) -> Vec<Bar<'_>> {
        let points = self.series.iter().filter(|series| series.mark == Mark::Bar).flat_map(|series| &series.points);
        let mut parts: Vec<([f64; 2], &DataPoint)> = points.filter_map(|point| Some((point.span?, point))).collect();
        parts.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        let baseline = self.baseline.unwrap_or(0.0);
        let mut bars = Vec::new();
        for level in parts.chunk_by(|a, b| a.0 == b.0) {
            let span = level[0].0;
            let total = between(&self.totals, |total| total.at, span[0], span[1]).first().map(|total| &total.label);
            // The two halves of a population pyramid share a span, and are two bars.
            let (up, down): (Vec<&DataPoint>, Vec<_>) = level.iter().map(|it| it.1).partition(|it| it.to >= baseline);
            for stack in [down, up].into_iter().filter(|stack| !stack.is_empty()) {
                let (low, high) = range(stack.iter().map(|point| point.to - baseline));
                let label = total.or(stack[0].label.as_ref().filter(|_| stack.len() == 1));
                bars.push(Bar {
                    span,
                    length: rounded(if high > -low { high } else { low }),
                    parts: stack.len(),
                    label,
                });
            }
        }
        bars
    }

    /// Whether a mark starts on the baseline, and not on another mark.
    pub fn stands(&self, point: &DataPoint) -> bool {
        self.baseline.is_none_or(|baseline| (baseline - point.from).abs() < SAME_POSITION)
    }
}

impl Series {
    /// A series with no assigned axis and no hidden intervals.
    pub fn new(mark: Mark, name: String, colour: Colour, points: Vec<DataPoint>) -> Self {
        Self { mark, name, colour, is_themed: false, axis: None, points, hidden: Vec::new() }
    }

    /// Whether the series is a line or an area with at least two points.
    pub fn is_curve(&self) -> bool {
        matches!(self.mark, Mark::Line | Mark::Area) && self.points.len() > 1
    }
}

impl DataPoint {
    /// A point with only its positions set, rounded to four decimals.
    pub fn new(at: f64, from: f64, to: f64) -> Self {
        let [at, from, to] = [at, from, to].map(rounded);
        Self { at, from, to, ..Self::default() }
    }

    /// The value that its label states.
    pub fn stated(&self) -> Option<Stated> {
        self.label.as_ref()?.stated()
    }

    /// The confidence of the data label, or 1 if there is none.
    pub fn confidence(&self) -> f64 {
        self.label.as_ref().map_or(1.0, |label| label.confidence)
    }
}
