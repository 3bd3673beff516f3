//! The plots of a scene, each with its axes.
//!
//! Plot areas come from a vector file's clip rectangles and from the layout network, and take the labels beside them.
//! Where neither gives one, two ruled axes that meet in a corner do.

mod area;
mod beside;
mod doubt;
mod paired;
mod plot;
mod shared;

use kurbo::Rect;

pub use doubt::needs_layout;
pub use plot::Plot;

use super::chart_type;
use super::run::Run;
use super::runs::Runs;
use super::strokes::Strokes;
use crate::scene::{Scene, overlap, usual_height};

/// Two areas are one plot if they share this much of the smaller, unless that is an inset.
const SAME_PLOT: f64 = 0.4;
/// An inset takes at most this share of its panel.
const LARGEST_INSET: f64 = 0.45;
/// A clip rectangle with a side of fewer heights of the text is a colour bar, a facet's strip or a key.
const NARROWEST: f64 = 3.5;
/// With more clip rectangles than this, each is a mark's own.
const MOST_CLIPS: usize = 1000;

/// The plots of a scene, in reading order.
pub fn find(scene: &Scene) -> Vec<Plot> {
    let strokes = Strokes::new(scene);
    let mut search = Search { scene, runs: Runs::new(scene, &strokes), plots: Vec::new() };
    search.add_clipped();
    search.add_seen();
    search.add_paired();
    let mut plots = search.plots;
    shared::lend_axes(&mut plots);
    let extents: Vec<(Rect, Rect)> = plots.iter().map(|plot| (plot.area, plot.extent())).collect();
    for plot in &mut plots {
        let insets = extents.iter().filter(|(area, _)| is_inset(*area, plot.area));
        plot.insets = insets.map(|(_, extent)| extent.inflate(plot.height / 2.0, plot.height / 2.0)).collect();
        plot.seen = plot.seen.or_else(|| scene.layout.as_ref()?.plot_at(plot.area).copied());
        if plot.kind().is_none_or(|kind| kind.has_axes()) {
            plot.marks = chart_type::decide(scene, plot);
        }
    }
    plots.retain(|plot| plot.seen.is_some() || !paired::may_be_table(scene, plot));
    let bottoms: Vec<f64> = plots.iter().map(|plot| plot.area.y1).collect();
    let rows_above = |plot: &Plot| bottoms.iter().filter(|bottom| **bottom < plot.area.center().y).count();
    plots.sort_by(|a, b| a.area.x0.total_cmp(&b.area.x0));
    plots.sort_by_cached_key(rows_above);
    plots
}

fn is_inset(inner: Rect, outer: Rect) -> bool {
    outer.contains(inner.center()) && inner.area() < LARGEST_INSET * outer.area()
}

/// The plots found so far, and the texts that their axes have left.
struct Search<'a> {
    scene: &'a Scene,
    runs: Runs<'a>,
    plots: Vec<Plot>,
}

impl Search<'_> {
    fn is_taken(&self, area: Rect, may_be_inset: bool) -> bool {
        self.plots.iter().map(|plot| plot.area).any(|known| {
            let is_nested = may_be_inset && (is_inset(area, known) || is_inset(known, area));
            known.intersect(area).area() > SAME_PLOT * known.area().min(area.area()) && !is_nested
        })
    }

    fn add(&mut self, plots: impl IntoIterator<Item = Plot>) {
        for plot in plots {
            self.runs.claim(plot.runs().flat_map(Run::texts));
            self.plots.push(plot);
        }
    }

    /// A clip rectangle is a plot if it has both axes, of its own or shared.
    fn add_clipped(&mut self) {
        let height = usual_height(&self.scene.texts);
        let mut plots: Vec<Plot> = Vec::new();
        let clips = self.scene.clips.iter().filter(|it| it.size().min_side() > NARROWEST * height);
        for &area in clips.take(MOST_CLIPS) {
            if plots.iter().all(|known| overlap(known.area, area) < 1.0 - SAME_PLOT) {
                plots.push(Plot { area, height, ..Plot::default() });
            }
        }
        beside::label(&self.runs, &mut plots);
        shared::lend_axes(&mut plots);
        self.add(plots.into_iter().filter(|plot| plot.x.is_some() && plot.y.is_some()));
    }

    fn add_seen(&mut self) {
        let height = usual_height(&self.scene.texts).max(self.scene.bounds.size().min_side() / area::MOST_LINES);
        let seen = self.scene.layout.iter().flat_map(|layout| &layout.plots);
        let plot = |seen: &crate::scene::PlotArea| Plot {
            area: if seen.kind().has_axes() { area::snapped(self.runs.strokes, seen.bounds, height) } else { seen.bounds },
            seen: Some(*seen),
            height,
            ..Plot::default()
        };
        let is_new = |plot: &Plot| {
            self.plots.iter().all(|known| overlap(known.area, plot.area) < SAME_PLOT) && !self.is_taken(plot.area, true)
        };
        let mut plots: Vec<Plot> = seen.map(plot).filter(is_new).collect();
        beside::label(&self.runs, &mut plots);
        plots.iter_mut().for_each(area::fit_to_axes);
        self.add(plots);
    }

    fn add_paired(&mut self) {
        let mut plots: Vec<Plot> = Vec::new();
        for plot in paired::candidates(self.scene, &self.runs) {
            let may_be_inset = plot.runs().all(|run| run.spine.is_some());
            if plot.runs().all(|run| self.runs.are_free(run)) && !self.is_taken(plot.area, may_be_inset) {
                self.runs.claim(plot.runs().flat_map(Run::texts));
                self.plots.push(Plot { area: plot.area, ..Plot::default() });
                plots.push(plot);
            }
        }
        self.plots.truncate(self.plots.len() - plots.len());
        beside::label(&self.runs, &mut plots);
        self.add(plots);
    }
}
