//! Decodes the layout network's coarse output into plot areas, as in an anchor-free detector: each cell inside a plot
//! predicts that plot's bounding box and kind.

use kurbo::{Point, Rect, TranslateScale};

use super::probability;
use crate::read::raster::runtime::Planes;
use crate::scene::{LARGEST_INSET, Mask, PlotArea, overlap};

/// As in `training/layout.py`: input pixels per cell, and the unit of the predicted log distances.
const STRIDE: f64 = 8.0;
const USUAL_DISTANCE: f64 = 40.0;
/// Plane indices: inside a plot; the distances to its left, top, right and bottom; 3D; stepped colours; its kinds.
const INSIDE: usize = 0;
const SIDES: usize = 1;
const DEPTH: usize = 5;
const STEPPED: usize = 6;
const KINDS: usize = 7;
/// A cell more than this many pixels from every side of its plot is in the plot's core. Cores stay separate even where
/// plots touch or nest.
const RIM: f64 = 4.5;
/// Neighbours in one core vote for boxes with at least this intersection over union.
const SAME_PLOT: f64 = 0.55;
/// The least mean probability of being inside a plot, over a box, for the box to be kept.
const QUORUM: f64 = 0.5;
/// The least share of an inset's box that its core must cover.
const INSET_CORE: f64 = 0.35;
/// Fewer cells than this are noise.
const FEWEST_VOTES: usize = 4;

struct BoxVote {
    cell: usize,
    /// The probability that the cell is inside a plot.
    chance: f64,
    /// Pixels from the cell's centre to the plot's left, top, right and bottom, each plus one stride.
    distances: [f64; 4],
    bounds: Rect,
}

impl BoxVote {
    fn of(coarse: &Planes, cell: usize) -> Self {
        let distances = [0, 1, 2, 3].map(|side| USUAL_DISTANCE * f64::from(coarse.plane(SIDES + side)[cell].exp()));
        let Point { x, y } = Point::new((cell % coarse.columns) as f64 + 0.5, (cell / coarse.columns) as f64 + 0.5);
        let [left, top, right, bottom] = distances.map(|it| (it - STRIDE).max(0.0));
        let bounds = Rect::new(STRIDE * x - left, STRIDE * y - top, STRIDE * x + right, STRIDE * y + bottom);
        Self { cell, chance: probability(coarse.plane(INSIDE)[cell]).into(), distances, bounds }
    }

    fn is_core(&self) -> bool {
        self.chance > 0.5 && self.distances.iter().all(|distance| *distance > STRIDE + RIM)
    }
}

/// The weighted mean of the predicted boxes. For each side, the cells nearest to it weigh most.
fn consensus(votes: &[&BoxVote]) -> Rect {
    let [x0, y0, x1, y1] = [0, 1, 2, 3].map(|side| {
        let weight = |vote: &BoxVote| vote.chance / vote.distances[side].powi(3);
        let place = |it: Rect| [it.x0, it.y0, it.x1, it.y1][side];
        votes.iter().map(|it| weight(it) * place(it.bounds)).sum::<f64>()
            / votes.iter().map(|it| weight(it)).sum::<f64>()
    });
    Rect::new(x0, y0, x1, y1)
}

fn plot_of(coarse: &Planes, inside: &Mask, votes: &[&BoxVote]) -> PlotArea {
    let mean = |plane: usize| votes.iter().map(|it| coarse.plane(plane)[it.cell]).sum::<f32>() / votes.len() as f32;
    let (bounds, odds) = (consensus(votes), std::array::from_fn(|kind| f64::from(mean(KINDS + kind)).exp()));
    PlotArea {
        bounds,
        presence: inside.mean(bounds),
        kinds: odds.map(|it| it / odds.iter().sum::<f64>()),
        depth: probability(mean(DEPTH)).into(),
        stepped: probability(mean(STEPPED)).into(),
    }
}

/// The connected components of the core cells, in a grid of so many columns, largest first.
fn cores(votes: &[BoxVote], columns: usize) -> Vec<Vec<&BoxVote>> {
    let (mut open, mut cores): (Vec<bool>, Vec<Vec<&BoxVote>>) =
        (votes.iter().map(BoxVote::is_core).collect(), Vec::new());
    for seed in votes {
        let (mut core, mut next) = (Vec::from_iter(std::mem::take(&mut open[seed.cell]).then_some(seed)), 0);
        while let Some(&BoxVote { cell, bounds, .. }) = core.get(next).copied() {
            let beside = [cell.wrapping_sub(1), cell + 1].into_iter().filter(|it| it / columns == cell / columns);
            for other in beside.chain([cell.wrapping_sub(columns), cell + columns]).filter_map(|it| votes.get(it)) {
                if overlap(bounds, other.bounds) > SAME_PLOT && std::mem::take(&mut open[other.cell]) {
                    core.push(other);
                }
            }
            next += 1;
        }
        cores.extend((core.len() >= FEWEST_VOTES).then_some(core));
    }
    cores.sort_by_key(|core| std::cmp::Reverse(core.len()));
    cores
}

/// The plot areas in input pixels, largest core first. Non-maximum suppression drops overlapping ones, except insets.
pub fn plots(coarse: &Planes) -> Vec<PlotArea> {
    let votes: Vec<BoxVote> = (0..coarse.rows * coarse.columns).map(|cell| BoxVote::of(coarse, cell)).collect();
    let cells = votes.iter().map(|vote| vote.chance as f32).collect();
    let inside = Mask { columns: coarse.columns, cells, to_scene: TranslateScale::scale(STRIDE) };
    let mut plots: Vec<PlotArea> = Vec::new();
    for core in cores(&votes, coarse.columns) {
        let plot = plot_of(coarse, &inside, &core);
        let (area, covered) = (plot.bounds.area(), core.len() as f64 * STRIDE * STRIDE);
        let clashes = |larger: &PlotArea| {
            let is_inset = area < LARGEST_INSET * larger.bounds.area() && covered > INSET_CORE * area;
            plot.bounds.intersect(larger.bounds).area() > area / 2.0 && !is_inset
        };
        if plot.presence > QUORUM && !plots.iter().any(clashes) {
            plots.push(plot);
        }
    }
    plots
}
