//! The chart model that every input format is read into: panels, their axes and marks, and their provenance.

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
    /// The bounding box, if known.
    pub region: Option<Rect>,
    /// Why the panel could not be read.
    pub reason: String,
}

impl From<&str> for Unread {
    fn from(reason: &str) -> Self {
        Self { region: None, reason: reason.into() }
    }
}

impl Chart {
    /// A chart that was detected but could not be read, for the given reason.
    pub fn unread(reason: &str) -> Self {
        Self { unread: vec![reason.into()], ..Self::default() }
    }

    /// Removes all automatic fixes, for a chart whose source file must not be edited.
    pub fn withdraw_fixes(&mut self) {
        self.panels.iter_mut().for_each(|panel| panel.source.fixes.clear());
    }

    /// The reasons that the chart cannot be reported as clean even without findings: unread panels
    /// and unconfirmed findings.
    pub fn gaps(&self) -> impl Iterator<Item = String> {
        let doubts = (1..).zip(&self.panels).flat_map(|(number, panel)| {
            let place = if self.panels.len() > 1 { format!(" in panel {number}") } else { String::new() };
            panel.doubts.iter().map(move |it| format!("{}{place} is in doubt, since {}", it.rule, it.reason))
        });
        self.unread.iter().map(|it| it.reason.clone()).chain(doubts)
    }

    /// Whether `gaps` yields anything.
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

/// Where a panel's contents come from, and so how far they can be trusted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Provenance {
    /// An axis table states it, perhaps with no marks.
    #[default]
    Table,
    /// An Office file or a specification states all of it.
    Source,
    /// A vector drawing: text and shapes are exact, but their meaning was inferred.
    Exact,
    /// The text was read by OCR.
    Ocr,
}

/// A finding that re-reading the panel did not confirm. It is not reported, but the panel does not count as clean.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Doubt {
    /// The id of the rule.
    pub rule: String,
    /// Why the finding was not confirmed.
    pub reason: String,
}

/// One plot with its axes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    /// The axes, in the order x, y1, y2.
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
    /// The totals printed at the ends of stacks of bars, sorted by position.
    pub totals: Vec<Total>,
    /// Its legend, from the top down or from left to right.
    pub legend: Vec<Entry>,
    /// The axis titles on the left and right, if there are both and neither side has tick labels.
    pub side_titles: Vec<String>,
    /// Whether another panel has the same value axis.
    pub shares_axis: bool,
    /// Whether its text is in a script that runs from right to left.
    pub right_to_left: bool,
    /// Whether the panel is drawn in perspective, so that sizes cannot be compared.
    pub tilted: bool,
    /// The layout network's confidence that the marks are 3D, or 0 if they were taken as flat. 1 if a source says 3D.
    pub depth: f64,
    /// The confidence that a map uses a few discrete colours instead of a gradient, or 0.
    pub stepped: f64,
    /// Free text, font sizes and the colour bar.
    pub appearance: Appearance,
    /// The bounding box of the plot area, in the upright figure.
    pub region: Option<Rect>,
    /// The transform from upright coordinates to the file's, if the file has the figure rotated.
    pub turn: Option<Affine>,
    /// Where the contents come from.
    pub provenance: Provenance,
    /// Locations and fixes in the source file, if the panel was read from one.
    pub source: Source,
    /// Whether it has a second horizontal axis or a third vertical one, which is not read.
    pub has_further_axis: bool,
    /// The result of checking the measured marks against the picture.
    pub verification: Verification,
    /// Whether the panel has been re-read to confirm its findings, or has no picture to re-read.
    pub is_reviewed: bool,
    /// The findings that are withheld because they were not confirmed.
    pub doubts: Vec<Doubt>,
}

impl Panel {
    /// The title and caption, where present. A long line above the panel is taken for prose, not a title.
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

    /// Whether the panel was read from a raster or vector picture, not from a source file or a bare axis table.
    pub fn is_drawn(&self) -> bool {
        matches!(self.provenance, Provenance::Exact | Provenance::Ocr)
    }

    /// The axis along which bars grow and lines rise.
    pub fn value_axis(&self) -> AxisName {
        if self.chart_type == Some(ChartType::HorizontalBar) { AxisName::X } else { AxisName::Y1 }
    }

    /// The axis that bars or areas are measured against: `value_axis`, unless a source file assigns them to another.
    pub fn length_axis(&self) -> AxisName {
        let mark = if self.has_bars() { Mark::Bar } else { Mark::Area };
        let axes = self.series.iter().filter(|it| it.mark == mark && self.provenance == Provenance::Source);
        axes.filter_map(|it| it.axis).min().unwrap_or(self.value_axis())
    }

    /// The axis that bars stand on.
    pub fn category_axis(&self) -> AxisName {
        if self.value_axis() == AxisName::X { AxisName::Y1 } else { AxisName::X }
    }

    /// Whether enough was read for any rule to examine.
    pub fn says_anything(&self) -> bool {
        matches!(self.chart_type, Some(ChartType::Pie | ChartType::Map))
            || self.provenance == Provenance::Source
            || self.depth > 0.0
            || !self.series.is_empty()
            || self.axes.iter().any(|axis| axis.declared.is_some())
            || self.axes.iter().flat_map(|axis| &axis.ticks).any(|tick| !tick.label.text.trim().is_empty())
    }

    /// All tick labels, data labels, stack totals and legend labels.
    pub fn labels_mut(&mut self) -> impl Iterator<Item = &mut Label> {
        let ticks = self.axes.iter_mut().flat_map(|axis| &mut axis.ticks).map(|tick| &mut tick.label);
        let marks = self.series.iter_mut().flat_map(|it| &mut it.points).filter_map(|point| point.label.as_mut());
        let totals = self.totals.iter_mut().map(|total| &mut total.label);
        ticks.chain(marks).chain(totals).chain(self.legend.iter_mut().map(|entry| &mut entry.label))
    }
}

/// Rounds to the four decimals of an axis table, so that a stored table gives the same findings as its picture.
pub(crate) fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}
