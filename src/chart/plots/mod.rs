//! The plots of a scene, each with its axes.
//!
//! Plot areas come from a vector file's clip rectangles and from the layout network, and take the labels beside them as
//! axes. Failing those, a row and a column of labels that meet in a corner define a plot.

mod area;
mod beside;
mod divided;
mod doubt;
mod frames;
mod paired;
mod plot;
mod shared;

use kurbo::Rect;

pub use doubt::needs_layout;
pub use plot::Plot;

use super::candidate::{AxisCandidate, FEWEST_IN_STEP};
use super::candidates::AxisCandidates;
use super::frame::{Direction, Span};
use super::strokes::Strokes;
use super::{chart_type, marks};
use crate::scene::{LARGEST_INSET, PlotArea, PlotKind, Scene, overlap, usual_height};

/// Two areas are one plot if they overlap by this fraction of the smaller, unless that is an inset.
const SAME_PLOT: f64 = 0.4;
/// Framed panels replace a predicted plot if together they cover this fraction of it.
const PARTED: f64 = 0.7;
/// A clip rectangle narrower than this many text heights is a colour bar, a facet's title strip or a swatch.
const NARROWEST: f64 = 3.5;
/// The text height is at least the picture's shorter side over this, so that it is not 0 where there is no text.
const MOST_LINES: f64 = 200.0;
/// Only this many clip rectangles are tried. A file with more clips each mark separately.
const MOST_CLIPS: usize = 1000;

/// The plots of a scene, in reading order.
pub fn find(scene: &Scene) -> Vec<Plot> {
    let strokes = Strokes::new(scene);
    let mut search = PlotSearch { scene, candidates: AxisCandidates::new(scene, &strokes), plots: Vec::new() };
    let height = usual_height(&scene.texts).max(scene.bounds.size().min_side() / MOST_LINES);
    search.add_whole(clipped(scene, height));
    let frames = if scene.layout.is_some() { frames::find(&strokes, scene.bounds, height) } else { Vec::new() };
    let framed = || frames.iter().map(|&area| Plot { area, height, ..Plot::default() });
    let seen = search.parted(seen(scene, &strokes, height), framed());
    search.add_whole(seen.clone());
    search.add_insets(framed().collect());
    search.add_paired();
    search.add_bare_bars(&seen, height);
    search.add_rest(seen);
    shared::lend_axes(&mut search.plots);
    let mut plots: Vec<Plot> = divided::joined(search.plots)
        .into_iter()
        .flat_map(|plot| divided::panels(plot, &strokes, &scene.texts))
        .collect();
    let extents: Vec<(Rect, Rect)> = plots.iter().map(|plot| (plot.area, plot.extent())).collect();
    for plot in &mut plots {
        let insets = extents.iter().filter(|(area, _)| is_inset(*area, plot.area));
        plot.insets = insets.map(|(_, extent)| extent.inflate(plot.height / 2.0, plot.height / 2.0)).collect();
        plot.seen = plot.seen.or_else(|| scene.layout.as_ref()?.plot_at(plot.area).copied());
        if plot.kind().is_none_or(|kind| kind.has_axes()) {
            plot.marks = chart_type::decide(scene, plot);
            plot.x = plot.x.clone().filter(|candidate| !are_values(scene, plot, candidate));
        }
    }
    plots.retain(|plot| plot.seen.is_some() || !paired::may_be_table(scene, plot));
    let bottoms: Vec<f64> = plots.iter().map(|plot| plot.area.y1).collect();
    let rows_above = |plot: &Plot| bottoms.iter().filter(|bottom| **bottom < plot.area.center().y).count();
    plots.sort_by(|a, b| a.area.x0.total_cmp(&b.area.x0));
    plots.sort_by_cached_key(rows_above);
    plots
}

/// Whether the percentages under a pair of bars with no y axis are their values, and not category labels.
fn are_values(scene: &Scene, plot: &Plot, candidate: &AxisCandidate) -> bool {
    let are_shares = candidate.texts().all(|text| scene.texts[text].string.ends_with('%')) && candidate.is_numeric();
    let is_pair =
        plot.marks.bars.as_ref().is_some_and(|it| it.stacks.len() < FEWEST_IN_STEP && it.are_named_by(candidate));
    plot.y.is_none() && are_shares && is_pair
}

fn coincide(a: Rect, b: Rect) -> bool {
    a.intersect(b).area() > SAME_PLOT * a.area().min(b.area())
}

fn is_inset(inner: Rect, outer: Rect) -> bool {
    outer.contains(inner.center()) && inner.area() < LARGEST_INSET * outer.area()
}

/// The plots found so far, and the texts that their axes have not claimed.
struct PlotSearch<'a> {
    scene: &'a Scene,
    candidates: AxisCandidates<'a>,
    plots: Vec<Plot>,
}

impl PlotSearch<'_> {
    fn is_taken(&self, area: Rect, may_be_inset: bool) -> bool {
        self.plots.iter().map(|plot| plot.area).any(|known| {
            let is_nested = may_be_inset && (is_inset(area, known) || is_inset(known, area));
            coincide(known, area) && !is_nested
        })
    }

    fn add(&mut self, plots: impl IntoIterator<Item = Plot>) {
        for mut plot in plots {
            if plot.seen.is_some() {
                area::fit_to_axes(&mut plot);
            }
            self.candidates.claim(plot.candidates().flat_map(AxisCandidate::texts));
            self.plots.push(plot);
        }
    }

    /// Assigns axes to the plots, and adds those that end up with both an x and a y axis, their own or shared.
    fn add_whole(&mut self, mut plots: Vec<Plot>) {
        plots.retain(|plot| self.is_new(plot.area));
        beside::label(&self.candidates, &mut plots);
        shared::lend_axes(&mut plots);
        self.add(plots.into_iter().filter(|plot| plot.x.is_some() && plot.y.is_some()));
    }

    /// The layout network's plots, with each that spans several framed panels replaced by those panels.
    fn parted(&self, mut seen: Vec<Plot>, framed: impl Iterator<Item = Plot>) -> Vec<Plot> {
        let shared = |a: &Plot, b: &Plot| a.area.intersect(b.area).area();
        let is_part = |part: &Plot, whole: &Plot| {
            let is_level = |direction: Direction| {
                let [own, theirs] = [part, whole].map(|it| Span::along(direction.rect(it.area)));
                own.matches(theirs, area::slack(theirs.length(), part.height))
            };
            whole.kind().is_some_and(PlotKind::has_axes)
                && shared(part, whole) > 0.0
                && Direction::BOTH.into_iter().any(is_level)
        };
        let mut parts: Vec<Plot> = framed.filter(|it| seen.iter().any(|whole| is_part(it, whole))).collect();
        let mut labelled = parts.clone();
        beside::label(&self.candidates, &mut labelled);
        let mut has_labels = labelled.iter().map(|it| it.candidates().any(AxisCandidate::is_ruled));
        parts.retain(|_| has_labels.next() == Some(true));
        seen.retain(|whole| {
            parts.iter().any(|it| overlap(it.area, whole.area) > frames::SAME_FRAME)
                || parts.iter().map(|it| shared(it, whole)).sum::<f64>() < PARTED * whole.area.area()
        });
        parts.retain(|part| !seen.iter().any(|it| coincide(it.area, part.area)));
        seen.extend(parts);
        seen
    }

    /// Adds as insets the frames that lie inside known plots and have a ticked scale of their own.
    fn add_insets(&mut self, mut plots: Vec<Plot>) {
        plots.retain(|it| self.plots.iter().any(|known| is_inset(it.area, known.area)) && self.is_new(it.area));
        beside::label(&self.candidates, &mut plots);
        self.add(
            plots.into_iter().filter(|plot| plot.candidates().any(|candidate| candidate.fits && candidate.is_ticked())),
        );
    }

    fn add_paired(&mut self) {
        let known = self.plots.len();
        for plot in paired::candidates(self.scene, &self.candidates) {
            let may_be_inset = plot.candidates().all(|candidate| candidate.spine.is_some() || candidate.is_named);
            // The titles of several panels line up as the labels of one axis would.
            let seen = self.scene.layout.iter().flat_map(|layout| &layout.plots);
            let spans_panels = seen.filter(|it| plot.area.contains(it.bounds.center())).count() >= FEWEST_IN_STEP;
            if plot.candidates().all(|candidate| self.candidates.are_free(candidate))
                && !spans_panels
                && !self.is_taken(plot.area, may_be_inset)
            {
                self.add([plot]);
            }
        }
        let mut plots = self.plots.split_off(known);
        beside::label(&self.candidates, &mut plots);
        self.add(plots);
    }

    /// Adds a row of bars with printed values and no axes, if there is no other plot and the layout network missed all
    /// or most of the row.
    fn add_bare_bars(&mut self, seen: &[Plot], height: f64) {
        let Some(layout) = self.scene.layout.as_ref().filter(|_| self.plots.is_empty()) else { return };
        let is_missed =
            |area: &Rect| layout.plot_at(*area).is_none() && seen.iter().all(|it| it.area.area() < area.area());
        let mut plots = Vec::from_iter(marks::bare_bars(self.scene).filter(is_missed).map(|area| Plot {
            area,
            height,
            ..Plot::default()
        }));
        beside::label(&self.candidates, &mut plots);
        self.add(plots);
    }

    /// Adds the remaining predicted plots, even those that lack axes.
    fn add_rest(&mut self, mut plots: Vec<Plot>) {
        let is_apart = |plot: &Plot| self.plots.iter().all(|known| !known.area.contains(plot.area.center()));
        plots.retain(|plot| self.is_new(plot.area) && (is_apart(plot) || plot.kind() == Some(PlotKind::Pie)));
        beside::label(&self.candidates, &mut plots);
        self.add(plots);
    }

    fn is_new(&self, area: Rect) -> bool {
        !self.is_taken(area, true)
    }
}

/// The clip rectangles that are large enough to be plots, without duplicates.
fn clipped(scene: &Scene, height: f64) -> Vec<Plot> {
    let mut plots: Vec<Plot> = Vec::new();
    for &area in scene.clips.iter().filter(|it| it.size().min_side() > NARROWEST * height).take(MOST_CLIPS) {
        if plots.iter().all(|known| overlap(known.area, area) < 1.0 - SAME_PLOT) {
            plots.push(Plot { area, height, ..Plot::default() });
        }
    }
    plots
}

/// The layout network's plot areas, snapped to the lines that are drawn.
fn seen(scene: &Scene, strokes: &Strokes, height: f64) -> Vec<Plot> {
    let plot = |seen: &PlotArea| {
        let area = if seen.kind().has_axes() {
            area::snapped(strokes, &scene.texts, seen.bounds, height)
        } else {
            seen.bounds
        };
        Plot { area, seen: Some(*seen), height, ..Plot::default() }
    };
    scene.layout.iter().flat_map(|layout| &layout.plots).map(plot).collect()
}
