//! What a chart means, whatever it was read from: its panels, their scales and marks, and how each is known.

mod appearance;
mod axis;
mod course;
mod figure;
mod geometry;
mod label;
mod location;
mod marks;
mod origin;
mod region;
mod source;
mod verification;

use kurbo::{Affine, Rect};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use appearance::{Appearance, ColourScale, FlawedLabel, SizedText};
pub use axis::{Axis, AxisName, DeclaredScale, Placement, ScaleType, Tick};
pub use figure::Figure;
pub use label::Label;
pub use location::{Gap, Location, Name};
pub use marks::{Bar, Clipping, DataPoint, Entry, MOST_POINTS, Mark, Series, Total};
pub use origin::{Origin, Tool};
pub use region::Region;
pub use source::{Anchor, Datum, Edit, Fix, Remedy, Source};
pub use verification::Verification;

/// The panels of one picture.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    /// The panels that could be read, in reading order.
    pub panels: Vec<Panel>,
    /// The further panels that were found and could not be read.
    pub unread: Vec<Unread>,
}

/// A panel that was found and could not be read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unread {
    /// Its box, if that is known.
    pub region: Option<Rect>,
    /// Why not.
    pub reason: String,
}

impl From<&str> for Unread {
    fn from(reason: &str) -> Self {
        Self { region: None, reason: reason.into() }
    }
}

impl Chart {
    /// One that is there, and is not read for this reason.
    pub fn unread(reason: &str) -> Self {
        Self { unread: vec![reason.into()], ..Self::default() }
    }

    /// For a chart whose source is not to be edited.
    pub fn withdraw_fixes(&mut self) {
        self.panels.iter_mut().for_each(|panel| panel.source.fixes.clear());
    }

    /// Why it cannot be called clean, whatever the rules find: the panels that were not read, and the doubts.
    pub fn gaps(&self) -> impl Iterator<Item = String> {
        let doubts = (1..).zip(&self.panels).flat_map(|(number, panel)| {
            let place = if self.panels.len() > 1 { format!(" in panel {number}") } else { String::new() };
            panel.doubts.iter().map(move |it| format!("{}{place} is in doubt, since {}", it.rule, it.reason))
        });
        self.unread.iter().map(|it| it.reason.clone()).chain(doubts)
    }

    /// Whether it has any gap.
    pub fn has_gaps(&self) -> bool {
        self.gaps().next().is_some()
    }
}

/// What the marks of a panel are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum ChartType {
    Bar,
    HorizontalBar,
    /// Bars or boxes that float.
    RangeBar,
    Histogram,
    Line,
    Area,
    Scatter,
    /// Any grid of colour, images included.
    Heatmap,
    Pie,
    /// Regions that are coloured by a value or a group.
    Map,
    /// Bubbles or pictograms with no axes, whose sizes stand for values.
    Symbols,
}

impl ChartType {
    /// Whether the marks lie between a horizontal and a vertical axis.
    pub fn has_axes(self) -> bool {
        !matches!(self, Self::Pie | Self::Map | Self::Symbols)
    }

    /// Whether the marks are bars that stand on a baseline.
    pub fn is_bars(self) -> bool {
        matches!(self, Self::Bar | Self::HorizontalBar | Self::Histogram)
    }
}

/// How a panel is known.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Provenance {
    /// An axis table states it, perhaps with no marks.
    #[default]
    Table,
    /// An Office file or a specification states all of it.
    Source,
    /// Its text and shapes are exact, and what they mean was worked out.
    Exact,
    /// Its text was recognised in pixels.
    Ocr,
}

/// A finding that a second look did not bear out. It is not reported, and its panel is not clean either.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Doubt {
    /// The id of the rule.
    pub rule: String,
    /// What the second look found.
    pub reason: String,
}

/// One plot with its axes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    /// Its axes, in the order of their names.
    pub axes: Vec<Axis>,
    /// What its marks are, if that is known.
    pub chart_type: Option<ChartType>,
    /// The text above it.
    pub title: String,
    /// The first line of its figure's caption, in a document.
    pub caption: String,
    /// The position on the value axis at which bars or an area start.
    pub baseline: Option<f64>,
    /// All its marks, by series.
    pub series: Vec<Series>,
    /// The numbers that are printed at the ends of whole stacks.
    pub totals: Vec<Total>,
    /// Its legend, from the top down or from left to right.
    pub legend: Vec<Entry>,
    /// The titles on its left and right, if it has both and no labels go with them.
    pub side_titles: Vec<String>,
    /// Whether another panel has the same value axis.
    pub shares_axis: bool,
    /// Whether its text is in a script that runs from right to left.
    pub right_to_left: bool,
    /// Whether it is seen at a slant, so that sizes cannot be compared.
    pub tilted: bool,
    /// How sure the layout network is that its marks are drawn with depth, or 0.
    pub depth: f64,
    /// How sure it is that a map's colours go in a few steps, or 0.
    pub stepped: f64,
    /// How it looks otherwise.
    pub appearance: Appearance,
    /// The plot's box, with the figure upright.
    pub region: Option<Rect>,
    /// The way from the upright figure to the file, if that has it on its side.
    pub turn: Option<Affine>,
    /// How it is known.
    pub provenance: Provenance,
    /// How it is tied to its source, if it was read from one.
    pub source: Source,
    /// Whether it has a second horizontal axis or a third vertical one, which is not read.
    pub has_further_axis: bool,
    /// What came of laying its marks back over its picture.
    pub verification: Verification,
    /// Whether it has had its second look, or has no picture left to get one from.
    pub is_reviewed: bool,
    /// The findings that are withheld.
    pub doubts: Vec<Doubt>,
}

impl Panel {
    /// Its title and its caption, where it has them. A long line above it is prose, and not its name.
    pub fn name(&self) -> Name {
        const LONGEST_TITLE: usize = 60;
        let is_title = |it: &String| it.chars().count() <= LONGEST_TITLE && it.chars().any(char::is_alphabetic);
        Name {
            title: Some(self.title.clone()).filter(is_title),
            caption: Some(self.caption.clone()).filter(|it| !it.is_empty()),
        }
    }

    /// The axis of that name.
    pub fn axis(&self, name: AxisName) -> Option<&Axis> {
        self.axes.iter().find(|axis| axis.name == name)
    }

    /// Whether its marks are bars that stand on a baseline.
    pub fn has_bars(&self) -> bool {
        self.chart_type.is_some_and(ChartType::is_bars)
    }

    /// Whether its values are shown by colour alone.
    pub fn is_coloured_by_value(&self) -> bool {
        matches!(self.chart_type, Some(ChartType::Heatmap | ChartType::Map))
    }

    /// Whether it was read from a picture, and not declared.
    pub fn is_drawn(&self) -> bool {
        matches!(self.provenance, Provenance::Exact | Provenance::Ocr)
    }

    /// The axis along which bars grow and lines rise.
    pub fn value_axis(&self) -> AxisName {
        if self.chart_type == Some(ChartType::HorizontalBar) { AxisName::X } else { AxisName::Y1 }
    }

    /// The value axis that its bars or its area are measured against. Only a source can say that this is the second.
    pub fn length_axis(&self) -> AxisName {
        let mark = if self.has_bars() { Mark::Bar } else { Mark::Area };
        let axes = self.series.iter().filter(|it| it.mark == mark && self.provenance == Provenance::Source);
        axes.filter_map(|it| it.axis).min().unwrap_or(self.value_axis())
    }

    /// The axis that bars stand on.
    pub fn category_axis(&self) -> AxisName {
        if self.value_axis() == AxisName::X { AxisName::Y1 } else { AxisName::X }
    }

    /// Whether a rule has anything to go by.
    pub fn says_anything(&self) -> bool {
        matches!(self.chart_type, Some(ChartType::Pie | ChartType::Map))
            || self.provenance == Provenance::Source
            || self.depth > 0.0
            || !self.series.is_empty()
            || self.axes.iter().any(|axis| axis.declared.is_some())
            || self.axes.iter().flat_map(|axis| &axis.ticks).any(|tick| !tick.label.text.trim().is_empty())
    }

    /// The labels of its ticks, its marks, its stacks and its legend.
    pub fn labels_mut(&mut self) -> impl Iterator<Item = &mut Label> {
        let ticks = self.axes.iter_mut().flat_map(|axis| &mut axis.ticks).map(|tick| &mut tick.label);
        let marks = self.series.iter_mut().flat_map(|it| &mut it.points).filter_map(|point| point.label.as_mut());
        let totals = self.totals.iter_mut().map(|total| &mut total.label);
        ticks.chain(marks).chain(totals).chain(self.legend.iter_mut().map(|entry| &mut entry.label))
    }
}

/// To the precision that is printed, so that a printed table gives the same findings as its picture.
pub(crate) fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}
