//! A plot: its area, its axes and its marks.

use std::rc::Rc;

use kurbo::Rect;

use crate::chart::candidate::AxisCandidate;
use crate::chart::frame::Direction;
use crate::chart::free_text::FreeText;
use crate::chart::marks::Marks;
use crate::model::ChartType;
use crate::scene::{PlotArea, PlotKind, Role, Scene, Text};

/// A plot's labels start within this many text heights of its area.
const MARGIN: f64 = 3.0;
/// OCR text with lower confidence may be a misread marker.
const LEGIBLE: f64 = 0.5;
/// The layout network gives ornaments and diagrams a lower probability of being a plot of any one kind.
const CERTAIN: f64 = 0.67;

/// A plot area with the candidates chosen as its axes. Panels that share an axis share the `Rc`.
#[derive(Clone, Default)]
pub struct Plot {
    pub area: Rect,
    /// The layout network's prediction for this plot, if any.
    pub seen: Option<PlotArea>,
    pub x: Option<Rc<AxisCandidate>>,
    pub y: Option<Rc<AxisCandidate>>,
    pub y2: Option<Rc<AxisCandidate>>,
    /// The height of its labels' text.
    pub height: f64,
    /// The boxes of its insets, including their labels. Anything drawn there belongs to the inset.
    pub insets: Vec<Rect>,
    pub marks: Marks,
}

impl Plot {
    pub fn candidates(&self) -> impl Iterator<Item = &AxisCandidate> {
        [&self.x, &self.y, &self.y2].into_iter().flatten().map(Rc::as_ref)
    }

    /// The primary axis that runs in `direction`.
    pub fn along(&self, direction: Direction) -> Option<&AxisCandidate> {
        if direction == Direction::Horizontal { self.x.as_deref() } else { self.y.as_deref() }
    }

    /// The primary axis perpendicular to `direction`.
    pub fn across(&self, direction: Direction) -> Option<&AxisCandidate> {
        self.along(direction.other())
    }

    pub(super) fn axis_mut(&mut self, direction: Direction) -> &mut Option<Rc<AxisCandidate>> {
        if direction == Direction::Horizontal { &mut self.x } else { &mut self.y }
    }

    /// The layout network's likeliest kind. `None` if that kind has no axes but both axes were found.
    pub fn kind(&self) -> Option<PlotKind> {
        self.seen.map(|seen| seen.kind()).filter(|kind| kind.has_axes() || self.x.is_none() || self.y.is_none())
    }

    /// The unclaimed texts on or near the plot that are percentages or have the role of a label.
    pub fn labels_near<'a>(&self, free_text: &FreeText<'a>) -> impl Iterator<Item = &'a Text> {
        let room = self.area.inflate(MARGIN * self.height, MARGIN * self.height);
        let is_label = |text: &&Text| match text.role {
            Some(Role::Tick(_) | Role::Value) => text.confidence > LEGIBLE,
            Some(Role::Legend) => self.kind().is_some_and(|kind| !kind.has_axes()),
            _ => text.confidence > LEGIBLE && text.string.ends_with('%'),
        };
        let is_near = move |text: &&Text| room.overlaps(text.bounds()) || self.kind() == Some(PlotKind::Pie);
        free_text.free().filter(is_near).filter(is_label)
    }

    /// Whether it has an axis, or two other labels.
    pub fn is_labelled(&self, free_text: &FreeText) -> bool {
        self.candidates().next().is_some() || self.labels_near(free_text).nth(1).is_some()
    }

    /// Whether the layout network is confident of the plot and its kind. True for plots that it did not predict.
    pub fn is_certain(&self) -> bool {
        self.seen.is_none_or(|seen| seen.presence * seen.chance(seen.kind()) > CERTAIN)
    }

    /// Drops numbers beside horizontal bars or a scatter plot that line up like an axis but are not one.
    pub fn drop_false_axes(&mut self, scene: &Scene) {
        /// A real axis's labels span more than this fraction of the plot's side.
        const SHORTEST: f64 = 0.3;
        if self.marks.chart_type == Some(ChartType::Scatter) {
            // A thin colour bar looks like an axis line. The layout network can tell its labels.
            self.y2.take_if(|y2| y2.texts().all(|text| scene.texts[text].role == Some(Role::ColourBar)));
            // A legend of numbered groups is a short column, whose keys pass for tick marks.
            self.y2.take_if(|y2| y2.labelled().length() < SHORTEST * self.area.height());
        }
        if self.marks.chart_type == Some(ChartType::HorizontalBar) && self.y.is_some() {
            // The values of near-equal bars form a column, and a legend of years forms a short row.
            self.y2.take_if(|candidate| candidate.is_numeric() && !candidate.is_scale());
            self.x.take_if(|candidate| {
                !candidate.is_ticked() && candidate.labelled().length() < SHORTEST * self.area.width()
            });
        }
    }

    /// Whether a box lies outside all of the plot's insets.
    pub fn owns(&self, bounds: Rect) -> bool {
        !self.insets.iter().any(|inset| inset.contains_rect(bounds))
    }

    /// The bounding box of its area and its tick labels.
    pub fn extent(&self) -> Rect {
        let labels = self
            .candidates()
            .flat_map(|candidate| candidate.labels.iter().map(|label| candidate.direction.on_page(label.bounds)));
        labels.fold(self.area, |extent, label| extent.union(label))
    }
}
