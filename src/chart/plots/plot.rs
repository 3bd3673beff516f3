//! A plot: its area, the runs of labels that are its axes, and what it holds.

use std::rc::Rc;

use kurbo::Rect;

use crate::chart::candidate::AxisCandidate;
use crate::chart::frame::Direction;
use crate::chart::free_text::FreeText;
use crate::chart::marks::Marks;
use crate::model::ChartType;
use crate::scene::{PlotArea, PlotKind, Role, Text};

/// Its labels start within this many heights of the text.
const MARGIN: f64 = 3.0;
/// Text that is less sure may be a marker.
const LEGIBLE: f64 = 0.5;
/// The layout network gives an ornament or a diagram less than this for being a plot of any one kind.
const CERTAIN: f64 = 0.67;

/// A plot area with the runs that label it. Panels that share an axis share its run.
#[derive(Clone, Default)]
pub struct Plot {
    pub area: Rect,
    /// What the layout network says of it.
    pub seen: Option<PlotArea>,
    pub x: Option<Rc<AxisCandidate>>,
    pub y: Option<Rc<AxisCandidate>>,
    pub y2: Option<Rc<AxisCandidate>>,
    /// The height of its labels' text.
    pub height: f64,
    /// The smaller plots that lie in it, with their labels. What is drawn there is not its own.
    pub insets: Vec<Rect>,
    pub marks: Marks,
}

impl Plot {
    pub fn candidates(&self) -> impl Iterator<Item = &AxisCandidate> {
        [&self.x, &self.y, &self.y2].into_iter().flatten().map(Rc::as_ref)
    }

    /// Its first axis in a direction.
    pub fn along(&self, direction: Direction) -> Option<&AxisCandidate> {
        if direction == Direction::Horizontal { self.x.as_deref() } else { self.y.as_deref() }
    }

    /// The one that crosses that direction.
    pub fn across(&self, direction: Direction) -> Option<&AxisCandidate> {
        self.along(direction.other())
    }

    pub(super) fn axis_mut(&mut self, direction: Direction) -> &mut Option<Rc<AxisCandidate>> {
        if direction == Direction::Horizontal { &mut self.x } else { &mut self.y }
    }

    /// The layout network's likeliest kind, unless the plot has the two axes which that kind lacks.
    pub fn kind(&self) -> Option<PlotKind> {
        self.seen.map(|seen| seen.kind()).filter(|kind| kind.has_axes() || self.x.is_none() || self.y.is_none())
    }

    /// The free text on or beside it that is a percentage, or has the role of a label.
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

    /// Whether the layout network has no doubt that it is a plot, and of which kind.
    pub fn is_certain(&self) -> bool {
        self.seen.is_none_or(|seen| seen.presence * seen.chance(seen.kind()) > CERTAIN)
    }

    /// Gives up the rows of numbers that only stand beside horizontal bars as an axis would.
    pub fn drop_false_axes(&mut self) {
        /// An axis's labels span more than this share of its plot.
        const SHORTEST: f64 = 0.3;
        if self.marks.chart_type == Some(ChartType::HorizontalBar) && self.y.is_some() {
            // Bars of nearly one length have their values in a column, and a legend of years is a short row.
            self.y2.take_if(|candidate| candidate.is_numeric() && !candidate.is_scale());
            self.x.take_if(|candidate| {
                !candidate.is_ticked() && candidate.labelled().length() < SHORTEST * self.area.width()
            });
        }
    }

    /// Whether something is its own, and not an inset's.
    pub fn owns(&self, bounds: Rect) -> bool {
        !self.insets.iter().any(|inset| inset.contains_rect(bounds))
    }

    /// Its area with its labels.
    pub fn extent(&self) -> Rect {
        let labels = self
            .candidates()
            .flat_map(|candidate| candidate.labels.iter().map(|label| candidate.direction.on_page(label.bounds)));
        labels.fold(self.area, |extent, label| extent.union(label))
    }
}
