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
    /// A bubble or a pictogram, which reaches `to` the area of its box.
    Symbol,
}

/// How a bar is cut short by the end of its axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Clipping {
    /// Nothing says so.
    Unmarked,
    /// It has a label or a sign at its end.
    Marked,
}

/// The marks that stand for one thing. Each slice of a pie is a series of its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// How it is drawn.
    pub mark: Mark,
    /// Its entry in the legend, or nothing.
    pub name: String,
    /// Its colour.
    pub colour: Colour,
    /// Whether its source leaves that to a theme, so that it is only one to draw it in.
    pub is_themed: bool,
    /// Of two value axes, the one that it is measured against, if the chart says.
    pub axis: Option<AxisName>,
    /// Its bars, its markers, or the bends of its line.
    pub points: Vec<DataPoint>,
    /// The stretches of the category axis in which its line does not show.
    pub hidden: Vec<[f64; 2]>,
}

/// One mark. A slice runs `from` and `to` angles, in turns clockwise from the top.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DataPoint {
    /// Its position on the category axis.
    pub at: f64,
    /// The position at which a bar or an area starts, on the first value axis.
    pub from: f64,
    /// The position that it reaches.
    pub to: f64,
    /// A bar's two sides on the category axis, if they were measured.
    pub span: Option<[f64; 2]>,
    /// The text that states its value.
    pub label: Option<Label>,
    /// What its source says that it stands for.
    pub datum: Option<Datum>,
    /// Its colour, if that is not its series'.
    pub colour: Option<Colour>,
    /// How its axis cuts it short, if it does.
    pub clipping: Option<Clipping>,
}

/// The number at the end of a whole stack.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Total {
    /// The stack's position on the category axis.
    pub at: f64,
    /// What it says.
    pub label: Label,
}

/// One entry of a legend.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Its text.
    pub label: Label,
    /// Its key's colour.
    pub colour: Colour,
    /// Its key's box, if it is drawn.
    pub key: Option<Rect>,
    /// Entries with the same number have the same dashes, markers and hatching. It is left out where that is not
    /// known, and where no other entry's colour is like its own.
    pub style: Option<u32>,
}

impl Entry {
    /// One of whose key only the colour is known.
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
    /// The number that is printed for all of it.
    pub label: Option<&'a Label>,
}

impl Panel {
    /// Its bars, with those that lie on one another as one, from left to right or from the bottom up.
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
    /// One that is not tied to an axis, and is nowhere hidden.
    pub fn new(mark: Mark, name: String, colour: Colour, points: Vec<DataPoint>) -> Self {
        Self { mark, name, colour, is_themed: false, axis: None, points, hidden: Vec::new() }
    }

    /// Whether it is a line or an area that runs from one place to another.
    pub fn is_curve(&self) -> bool {
        matches!(self.mark, Mark::Line | Mark::Area) && self.points.len() > 1
    }
}

impl DataPoint {
    /// One with no label and no sides.
    pub fn new(at: f64, from: f64, to: f64) -> Self {
        let [at, from, to] = [at, from, to].map(rounded);
        Self { at, from, to, ..Self::default() }
    }

    /// The value that its label states.
    pub fn stated(&self) -> Option<Stated> {
        self.label.as_ref()?.stated()
    }

    /// How sure its label is, or 1 if it has none.
    pub fn confidence(&self) -> f64 {
        self.label.as_ref().map_or(1.0, |label| label.confidence)
    }
}
