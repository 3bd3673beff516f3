//! Which runs of labels are axes, and which of them bound the same plot.

mod corner;
mod plot;
mod second;

use std::collections::HashSet;

use kurbo::Rect;

pub use plot::Plot;

use super::frame::Direction;
use super::panel::ChartType;
use super::run::Run;
use super::strokes::Strokes;
use crate::scene::Scene;
use second::{faces_away, is_colour_bar, is_second_axis};

use crate::stats::disparity;

/// The score of a run that is an axis even with no partner.
const CLEAR: f64 = 5.4;
/// Two runs that score less than this together line up by chance.
const LEAST_FOR_A_PAIR: f64 = 5.5;
/// Bounds the pairing on pages that are full of aligned text. A panel yields about ten runs.
const MOST_RUNS: usize = 3000;
/// Trying a plot looks at every shape and text, so the search stops after this many have been refused.
const MOST_REFUSALS: usize = 100;

/// The plots of a scene, in reading order. `runs` come best first.
pub fn plots<'a>(scene: &Scene, strokes: &Strokes, runs: &'a [Run]) -> Vec<Plot<'a>> {
    let runs = &runs[..runs.len().min(MOST_RUNS)];
    let mut layout = Layout { scene, strokes, runs, used: HashSet::new(), plots: Vec::new() };
    layout.add_pairs();
    layout.add_lone_axes();
    let mut plots = layout.plots;
    plots.extend(plots.is_empty().then(|| plot::bare(scene)).flatten());
    let bottoms: Vec<f64> = plots.iter().map(|plot| plot.area.y1).collect();
    let rows_above = |plot: &Plot| bottoms.iter().filter(|bottom| **bottom < plot.area.center().y).count();
    plots.sort_by(|a, b| rows_above(a).cmp(&rows_above(b)).then(a.area.x0.total_cmp(&b.area.x0)));
    plots
}

/// The plots found so far, and the texts that their axes have taken.
struct Layout<'a, 's> {
    scene: &'s Scene,
    strokes: &'s Strokes,
    runs: &'a [Run],
    used: HashSet<usize>,
    plots: Vec<Plot<'a>>,
}

impl<'a> Layout<'a, '_> {
    fn is_free(&self, run: &Run) -> bool {
        run.texts().all(|text| !self.used.contains(&text))
    }

    fn clashes(&self, area: Rect, may_be_inset: bool) -> bool {
        self.plots.iter().any(|plot| {
            let (shared, smaller) = (plot.area.intersect(area).area(), plot.area.area().min(area.area()));
            let is_inset = may_be_inset && smaller < 0.45 * plot.area.area().max(area.area());
            shared > 0.4 * smaller && !is_inset
        })
    }

    /// Each row and column that could meet in a corner, best first.
    fn pairs(&self) -> Vec<(&'a Run, &'a Run)> {
        let of = |direction| self.runs.iter().filter(move |run| run.direction == direction);
        let mut pairs = Vec::new();
        for y in of(Direction::Vertical) {
            let penalty = if is_colour_bar(y, self.strokes) { 3.0 } else { 0.0 };
            for x in of(Direction::Horizontal).filter(|x| x.vouches_for(y) || y.vouches_for(x)) {
                if let Some((a, b)) = corner::misfit(x, y).zip(corner::misfit(y, x)) {
                    pairs.push((x.score + y.score - a - b - penalty - 2.0 * disparity(x.height, y.height), x, y));
                }
            }
        }
        pairs.retain(|pair| pair.0 > LEAST_FOR_A_PAIR);
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        pairs.into_iter().map(|(_, x, y)| (x, y)).collect()
    }

    fn add_pairs(&mut self) {
        let mut tries = MOST_REFUSALS;
        for (x, y) in self.pairs() {
            let shares_a_label = || x.texts().any(|text| y.texts().any(|other| other == text));
            if tries == 0 || !self.is_free(x) || !self.is_free(y) || shares_a_label() {
                continue;
            }
            let area = corner::area(x, y);
            let may_be_inset = [x, y].iter().all(|run| run.fits && run.spine.is_some());
            if area.size().min_side() < 2.0 * x.height || self.clashes(area, may_be_inset) {
                continue;
            }
            let plot = Plot::new(self.scene, Some(x), Some(y), area, x.height);
            if plot.is_table(self.scene) { tries -= 1 } else { self.add(plot, true) }
        }
    }

    /// Axes that share a neighbour's partner, or have none.
    fn add_lone_axes(&mut self) {
        let mut tries = MOST_REFUSALS;
        for run in self.runs.iter().filter(|run| run.score > 0.5) {
            if tries == 0 || !self.is_free(run) || is_colour_bar(run, self.strokes) {
                continue;
            }
            let plot = corner::lone(self.scene, self.strokes, run, &self.plots);
            let size = plot.area.size();
            let is_roomy = size.min_side() > 4.0 * run.height && size.max_side() < 3.5 * run.span().length();
            if self.is_axis_of(run, &plot) && is_roomy && !self.clashes(plot.area, false) && !plot.is_table(self.scene)
            {
                let may_have_second = plot.x.is_none() && run.inward > 0.0;
                self.add(plot, may_have_second);
            } else {
                tries -= 1;
            }
        }
    }

    /// Whether a lone run is an axis, by itself or by the marks beside it.
    fn is_axis_of(&self, run: &Run, plot: &Plot) -> bool {
        let is_long = |heights: f64| run.labelled().length() > heights * run.height;
        let is_scale = run.fits && (run.labels.len() > 3 || is_long(20.0));
        let names_line =
            run.direction == Direction::Horizontal && run.spine.is_some() && run.ticked() > 0.9 && is_long(25.0);
        let is_clear = match plot.marks.chart_type {
            _ if plot.runs().count() > 1 => true,
            Some(ChartType::Line) => is_scale || names_line,
            kind => is_scale && kind.is_some(),
        };
        let labels_cells = plot.marks.chart_type == Some(ChartType::Heatmap)
            && run.is_even()
            && run.labelled().length() > 0.1 * self.scene.bounds.width();
        // Percentages under bars that have no axis are their values.
        let are_values =
            !run.fits && run.is_numeric() && run.texts().all(|text| self.scene.texts[text].string.ends_with('%'));
        run.score > CLEAR && run.is_ruled() && is_clear || labels_cells || plot.marks.has_bars_at(run) && !are_values
    }

    fn add(&mut self, mut plot: Plot<'a>, may_have_second: bool) {
        self.used.extend(plot.runs().flat_map(Run::texts));
        let is_second =
            |run: &&Run| is_second_axis(run, &plot, self.strokes) && self.is_free(run) && !faces_away(run, self.runs);
        plot.y2 = self.runs.iter().filter(|_| may_have_second).find(is_second);
        self.used.extend(plot.y2.into_iter().flat_map(Run::texts));
        // The first axis is the one on the left.
        if plot.y.zip(plot.y2).is_some_and(|(first, second)| second.inward > first.inward) {
            (plot.y, plot.y2) = (plot.y2, plot.y);
        }
        self.plots.push(plot);
    }
}
