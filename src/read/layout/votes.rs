//! The layout network's coarse cells to plot areas. Each cell in a plot votes for that plot's box and kind.

use kurbo::{Point, Rect};

use super::probability;
use crate::read::raster::runtime::Planes;
use crate::scene::{PlotArea, overlap};

/// As in `training/layout.py`: the pixels to a cell, and the distance to a side at which the network gives 0.
const STRIDE: f64 = 8.0;
const USUAL_DISTANCE: f64 = 40.0;
/// The planes: being in a plot, the distances to its left, top, right and bottom, its looks, and its kinds.
const INSIDE: usize = 0;
const SIDES: usize = 1;
const DEPTH: usize = 5;
const STEPPED: usize = 6;
const KINDS: usize = 7;
/// Two votes with this intersection over union are for one plot.
const SAME_PLOT: f64 = 0.5;
/// The least share of a box's cells that must vote for it, and the least for one that lies in another plot.
const QUORUM: f64 = 0.35;
const INSET_QUORUM: f64 = 0.6;
/// An inset takes at most this share of its panel.
const LARGEST_INSET: f64 = 0.45;
/// Fewer cells than this are noise.
const FEWEST_VOTES: usize = 8;

struct Vote {
    cell: usize,
    /// That the cell is in a plot.
    chance: f64,
    /// To the left, top, right and bottom, each plus one stride.
    distances: [f64; 4],
    bounds: Rect,
}

impl Vote {
    fn of(coarse: &Planes, cell: usize) -> Self {
        let distances = [0, 1, 2, 3].map(|side| USUAL_DISTANCE * f64::from(coarse.plane(SIDES + side)[cell].exp()));
        let Point { x, y } = Point::new((cell % coarse.columns) as f64 + 0.5, (cell / coarse.columns) as f64 + 0.5);
        let [left, top, right, bottom] = distances.map(|it| (it - STRIDE).max(0.0));
        let bounds = Rect::new(STRIDE * x - left, STRIDE * y - top, STRIDE * x + right, STRIDE * y + bottom);
        Self { cell, chance: probability(coarse.plane(INSIDE)[cell]).into(), distances, bounds }
    }

    /// A sure cell in the middle of its plot sees all four sides best.
    fn authority(&self) -> f64 {
        let [left, top, right, bottom] = self.distances;
        self.chance * left.min(right) / left.max(right) * top.min(bottom) / top.max(bottom)
    }
}

/// The box that some votes agree on. The cells nearest to a side decide where it is.
fn consensus(votes: &[&Vote]) -> Rect {
    let [x0, y0, x1, y1] = [0, 1, 2, 3].map(|side| {
        let weight = |vote: &Vote| vote.chance / vote.distances[side].powi(3);
        let place = |it: Rect| [it.x0, it.y0, it.x1, it.y1][side];
        votes.iter().map(|it| weight(it) * place(it.bounds)).sum::<f64>() / votes.iter().map(|it| weight(it)).sum::<f64>()
    });
    Rect::new(x0, y0, x1, y1)
}

fn plot_of(coarse: &Planes, votes: &[&Vote]) -> PlotArea {
    let mean = |plane: usize| votes.iter().map(|it| coarse.plane(plane)[it.cell]).sum::<f32>() / votes.len() as f32;
    let (bounds, odds) = (consensus(votes), std::array::from_fn(|kind| f64::from(mean(KINDS + kind)).exp()));
    PlotArea {
        bounds,
        presence: (votes.iter().map(|it| it.chance).sum::<f64>() * STRIDE * STRIDE / bounds.area()).min(1.0),
        kinds: odds.map(|it| it / odds.iter().sum::<f64>()),
        depth: probability(mean(DEPTH)).into(),
        stepped: probability(mean(STEPPED)).into(),
    }
}

/// In the network's pixels, largest first.
pub fn plots(coarse: &Planes) -> Vec<PlotArea> {
    let inside = (0..coarse.rows * coarse.columns).filter(|cell| coarse.plane(INSIDE)[*cell] > 0.0);
    let mut all: Vec<Vote> = inside.map(|cell| Vote::of(coarse, cell)).collect();
    all.sort_by(|a, b| b.authority().total_cmp(&a.authority()));
    let (mut open, mut candidates): (Vec<&Vote>, _) = (all.iter().collect(), Vec::new());
    while let Some(&seed) = open.first() {
        let backs = |vote: &Vote, bounds: Rect| vote.cell == seed.cell || overlap(vote.bounds, bounds) > SAME_PLOT;
        let rough = consensus(&Vec::from_iter(open.iter().copied().filter(|vote| backs(vote, seed.bounds))));
        let votes: Vec<&Vote> = open.extract_if(.., |vote| backs(vote, rough)).collect();
        candidates.extend((votes.len() >= FEWEST_VOTES).then(|| plot_of(coarse, &votes)));
    }
    candidates.retain(|plot| plot.presence > QUORUM);
    candidates.sort_by(|a, b| b.presence.total_cmp(&a.presence));
    let mut plots: Vec<PlotArea> = Vec::new();
    for plot in candidates {
        let clashes = |other: &PlotArea| {
            let (small, large) = if plot.bounds.area() < other.bounds.area() { (&plot, other) } else { (other, &plot) };
            let is_inset = small.presence > INSET_QUORUM && small.bounds.area() < LARGEST_INSET * large.bounds.area();
            plot.bounds.intersect(other.bounds).area() > small.bounds.area() / 2.0 && !is_inset
        };
        if !plots.iter().any(clashes) {
            plots.push(plot);
        }
    }
    plots.sort_by(|a, b| b.bounds.area().total_cmp(&a.bounds.area()));
    plots
}
