//! The wedges inside a round outline.

use image::RgbImage;

use super::outline::Outline;
use crate::read::raster::bitmap::blended;
use crate::scene::{Colour, Disc, Wedge};

/// The `Colour::distance` that noise causes within one fill. A radial gradient may cause twice as much.
const NOISE: u8 = 13;
/// The colour at an angle is the median of this many samples along the radius, which ignores text and leader lines.
const RINGS: usize = 9;
const MOST_WEDGES: usize = 60;

/// The disc inside an outline, if two or more wedges of flat colour fill a ring there.
pub fn within(image: &RgbImage, outline: &Outline, paper: Colour) -> Option<Disc> {
    let at = |turn: f64, share: f64| blended(image, outline.centre + outline.spoke(turn) * share);
    let rim = 1.0 - (3.0 / outline.radius).max(0.05);
    let goes_on = |share: &f64| {
        let turns = (0..48).map(|step| f64::from(step) / 48.0);
        turns
            .filter(|&turn| {
                at(turn, *share).distance(at(turn, share + 0.04)) <= NOISE
                    && at(turn, *share).distance(at(turn, rim - 0.03)) < 60
            })
            .count()
            > 22
    };
    let inner = (1..40).map(|step| rim - 0.02 - 0.02 * f64::from(step)).take_while(goes_on).last()?;
    let (hole, inner) = (if inner < 0.25 { 0.0 } else { inner }, inner.max(0.4));

    // The number of angles to sample: about one per pixel of the circumference.
    let count = ((6.0 * outline.radius) as usize).clamp(240, 1200);
    let mut flat = 0;
    let colour_at = |step: usize| {
        let spoke = outline.spoke(step as f64 / count as f64);
        let share = |ring: usize| inner + (rim - inner) * (ring as f64 + 0.5) / RINGS as f64;
        let mut along: [Colour; RINGS] =
            std::array::from_fn(|ring| blended(image, outline.centre + spoke * share(ring)));
        let colour = Colour::middle(&mut along);
        flat += along.iter().filter(|it| it.distance(colour) <= 2 * NOISE).count();
        colour
    };
    let around: Vec<Colour> = (0..count).map(colour_at).collect();
    let mut wedges = cut(&around)?;
    let is_flat = flat as f64 > 0.72 * (count * RINGS) as f64;
    close_gaps(&mut wedges, at(0.5, 1.0 + 6.0 / outline.radius), paper);
    let swept = |start: f64, share: f64| {
        (0..32).map(|step| outline.spoke(start + share * (f64::from(step) + 0.5) / 32.0).hypot2() * share).sum::<f64>()
    };
    for wedge in &mut wedges {
        (wedge.colour, wedge.area) = (wedge.colour.on_white(paper), swept(wedge.start, wedge.share) / swept(0.0, 1.0));
    }
    // Order the wedges clockwise from the top, allowing the first to start slightly before it.
    wedges.sort_by(|a, b| ((a.start + 0.01) % 1.0).total_cmp(&((b.start + 0.01) % 1.0)));
    (is_flat && (2..=MOST_WEDGES).contains(&wedges.len())).then(|| Disc {
        centre: outline.centre,
        radius: outline.radius,
        hole,
        aspect: 1.0,
        elongation: outline.elongation(),
        wedges,
    })
}

/// Splits the colours sampled around a ring into wedges, cutting in the middle of each change of colour. `None` if the
/// colour is steady around too little of the ring, or never changes.
fn cut(around: &[Colour]) -> Option<Vec<Wedge>> {
    let count = around.len();
    let is_steady =
        |at: usize| [1, 3].iter().all(|step| around[(at + count - step) % count].distance(around[at % count]) <= NOISE);
    let first = (0..count).find(|&at| !is_steady(at))?;
    let steps: Vec<usize> = (first..first + count).collect();
    let steady = steps.chunk_by(|a, b| is_steady(*a) == is_steady(*b)).filter(|it| is_steady(it[0]) && it.len() >= 2);
    let steady: Vec<&[usize]> = steady.collect();
    // A stretch is known to be steady only three steps after it starts.
    let start = |index: usize| {
        let before = steady[(index + steady.len() - 1) % steady.len()];
        let end = before[before.len() - 1] as f64 - if index == 0 { count as f64 } else { 0.0 };
        end.midpoint(steady[index][0] as f64 - 3.0) / count as f64
    };
    let wedge = |index: usize| {
        let end = if index + 1 < steady.len() { start(index + 1) } else { start(0) + 1.0 };
        let colour = Colour::middle(&mut steady[index].iter().map(|at| around[at % count]).collect::<Vec<_>>());
        Wedge { start: start(index).rem_euclid(1.0), share: end - start(index), area: 0.0, colour }
    };
    let covered = steady.iter().map(|it| it.len() + 3).sum::<usize>();
    (5 * covered > 3 * count).then(|| (0..steady.len()).map(wedge).collect())
}

/// Removes thin wedges that are only background or a border, giving half of each to either neighbour.
fn close_gaps(wedges: &mut Vec<Wedge>, ground: Colour, paper: Colour) {
    const WIDEST_GAP: f64 = 0.035;
    let thin = |wedge: &Wedge| wedge.share < WIDEST_GAP;
    let borders = |colour: Colour| wedges.iter().filter(|it| thin(it) && it.colour.distance(colour) < 40).count();
    let is_gap = |wedge: &Wedge| {
        let is_bare = [ground, paper].iter().any(|it| it.distance(wedge.colour) <= 2 * NOISE);
        thin(wedge) && (is_bare || wedge.share < 0.012 && 3 * borders(wedge.colour) >= wedges.len().max(4))
    };
    let gaps: Vec<bool> = wedges.iter().map(is_gap).collect();
    for at in (0..gaps.len()).rev().filter(|&at| gaps[at]) {
        let half = wedges.remove(at).share / 2.0;
        if let count @ 1.. = wedges.len() {
            wedges[(at + count - 1) % count].share += half;
            let next = &mut wedges[at % count];
            (next.start, next.share) = ((next.start - half).rem_euclid(1.0), next.share + half);
        }
    }
}
