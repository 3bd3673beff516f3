//! A plot: the area that one or two axes bound, and what it holds.

use kurbo::Rect;

use crate::chart::frame::Direction;
use crate::chart::marks::{self, Marks};
use crate::chart::run::{Label, Run};
use crate::scene::{Disc, Scene, Text};

/// A plot area with the runs that label it.
pub struct Plot<'a> {
    pub x: Option<&'a Run>,
    pub y: Option<&'a Run>,
    pub y2: Option<&'a Run>,
    pub area: Rect,
    /// The height of its labels' text.
    pub height: f64,
    pub marks: Marks,
}

impl<'a> Plot<'a> {
    pub(super) fn new(scene: &Scene, x: Option<&'a Run>, y: Option<&'a Run>, area: Rect, height: f64) -> Self {
        let mut plot = Self { x, y, y2: None, area, height, marks: Marks::default() };
        plot.marks = marks::find(scene, &plot);
        plot
    }

    pub fn runs(&self) -> impl Iterator<Item = &'a Run> + use<'a> {
        [self.x, self.y, self.y2].into_iter().flatten()
    }

    /// Its first axis in a direction.
    pub fn along(&self, direction: Direction) -> Option<&'a Run> {
        if direction == Direction::Horizontal { self.x } else { self.y }
    }

    /// The one that crosses that direction.
    pub fn across(&self, direction: Direction) -> Option<&'a Run> {
        if direction == Direction::Horizontal { self.y } else { self.x }
    }

    /// Whether it has two axes, and one of them is a scale with tick marks or gridlines.
    pub fn is_graduated(&self) -> bool {
        self.runs().count() > 1 && self.runs().any(|run| run.fits && run.is_ruled())
    }

    /// Whether a disc takes up much of it.
    pub fn is_mostly(&self, disc: &Disc) -> bool {
        disc.bounds().intersect(self.area).area() > 0.1 * self.area.area()
    }

    /// Tables and forms line up as axes do, but are full of text and hold no marks.
    pub(super) fn is_table(&self, scene: &Scene) -> bool {
        if self.marks.fill_area() {
            return false;
        }
        let heads_row = |label: &&Label| {
            let is_level = |text: &&Text| {
                (text.centre.y + label.place).abs() < 0.4 * self.height && self.area.contains(text.centre)
            };
            scene.texts.iter().filter(is_level).count() >= 2
        };
        let in_rows = self.y.is_some_and(|y| 4 * y.labels.iter().filter(heads_row).count() > 3 * y.labels.len());
        let is_ticked_scale = |run: &Run| run.fits && run.ticked() > 0.7;
        // Between two scales, text names points, however much of it there is.
        let is_long_scale = |run: &Run| run.labels.len() > 3 && (is_ticked_scale(run) || run.fits && !in_rows);
        if self.x.is_some_and(is_long_scale) && self.y.is_some_and(is_long_scale) {
            return false;
        }
        let has_marks = self.marks.chart_type.is_some();
        let fullest = if self.runs().any(is_ticked_scale) {
            0.2
        } else if has_marks {
            0.06
        } else {
            0.025
        };
        let covered =
            scene.texts.iter().map(|text| text.bounds().intersect(self.area).area()).sum::<f64>() / self.area.area();
        covered > fullest || in_rows && (!has_marks || covered > 0.05)
    }
}

/// Bars with no axis at all, which may still have their values printed on them.
pub(super) fn bare<'a>(scene: &Scene) -> Option<Plot<'a>> {
    let height = crate::scene::usual_height(&scene.texts).max(scene.bounds.size().min_side() / 80.0);
    if let Some(bars) = marks::without_axes(scene) {
        let (marks, area) = (Marks::of_bars(bars, None), scene.bounds);
        return Some(Plot { x: None, y: None, y2: None, area, height, marks });
    }
    let plot = Plot::new(scene, None, None, scene.bounds, height);
    let bars = plot.marks.bars.as_ref()?;
    let numbers = scene.texts.iter().filter(|text| crate::label::value_of(&text.string).is_some()).count();
    let sizeable = bars.stacks.iter().map(Rect::area).sum::<f64>() > 0.03 * scene.bounds.area();
    (sizeable && bars.stacks.len() >= if numbers >= 2 { 2 } else { 3 }).then_some(plot)
}
