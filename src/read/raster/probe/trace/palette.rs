//! Colour clustering: finds the few inks that a plot is drawn in, and assigns each pixel to one.

use super::field::{Field, is_grey};
use crate::read::raster::components::PixelRun;

/// A colour minus the background, per channel. A pixel that a stroke partly covers has that share of the stroke's ink.
pub type Ink = [f32; 3];

const MOST_INKS: usize = 12;
/// One small marker has about this many pixels of its full colour.
const FEWEST_PIXELS: usize = 10;
/// The `unlikeness` that anti-aliasing and noise cause among pixels of one ink.
const STRAY: f32 = 0.21;

pub fn strength(ink: Ink) -> f32 {
    ink[0].abs().max(ink[1].abs()).max(ink[2].abs())
}

fn dot(a: Ink, b: Ink) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The share of `ink` that a pixel shows, and how far its hue is from the ink's, roughly as an angle.
pub fn blend(pixel: Ink, ink: Ink) -> (f32, f32) {
    let (along, own) = (dot(pixel, ink), dot(pixel, pixel));
    let cover = along / dot(ink, ink).max(1.0);
    (cover, if cover > 0.0 { ((own - cover * along).max(0.0) / (own + 900.0)).sqrt() } else { 1.0 })
}

/// The distance from a pixel to an ink. Being paler costs little, since anti-aliasing makes thin strokes pale.
pub fn unlikeness(pixel: Ink, ink: Ink) -> f32 {
    let (cover, hue) = blend(pixel, ink);
    hue + 0.3 * (0.9 - cover).max(0.0) + 0.4 * (cover - 1.1).max(0.0)
}

/// The ink in the plot that matches a legend key, which may be stronger or weaker: a thin key is blended with the
/// `paper`, and a mark may be translucent.
pub fn at_full_strength(field: &Field, key: Ink, paper: Ink) -> Ink {
    let cores = || field.specks.iter().filter(|speck| speck.is_core).step_by(field.specks.len() / 4000 + 1);
    let scaled = |by: f32| [0, 1, 2].map(|channel| paper[channel] + by * (key[channel] - paper[channel]));
    let support = |ink: Ink| cores().filter(|speck| unlikeness(speck.ink, ink) < 0.5 * STRAY).count();
    // Another series may be a darker shade of the same hue, so keep the key's colour if enough pixels match it.
    let is_supported = support(key) >= FEWEST_PIXELS.max(cores().count() / 25);
    if is_supported {
        key
    } else {
        [0.7, 2.2, 1.8, 1.4, 1.0].map(scaled).into_iter().max_by_key(|it| support(*it)).unwrap_or(key)
    }
}

/// The commonest inks that are not `known`.
pub fn find(field: &Field, known: &[Ink]) -> Vec<Ink> {
    let cores = field.specks.iter().filter(|speck| speck.is_core).map(|speck| speck.ink);
    let mut cores: Vec<Ink> = cores.step_by(field.specks.len() / 20_000 + 1).collect();
    // If some marks are known, drop greys, which are their outlines, and their hues, which are their blended edges.
    cores.retain(|core| known.iter().all(|ink| blend(*core, *ink).1 > STRAY && !is_grey(*core)));
    let (mut inks, fewest) = (Vec::new(), FEWEST_PIXELS.max(cores.len() / 40) * if known.is_empty() { 1 } else { 4 });
    while cores.len() >= fewest && inks.len() < MOST_INKS {
        let probes = || cores.iter().step_by(cores.len() / 200 + 1);
        // Strong pixels are the ones that show a thin stroke's true colour.
        let support = |ink: &&Ink| {
            let alike = probes().filter(|it| unlikeness(**it, **ink) < 0.5 * STRAY).count();
            (alike as f32 * strength(**ink).sqrt()) as u32
        };
        let ink = *probes().step_by(4).max_by_key(support).expect("not empty");
        let before = cores.len();
        cores.retain(|core| unlikeness(*core, ink) > STRAY);
        if before - cores.len() < fewest {
            break;
        }
        inks.push(ink);
    }
    inks
}

/// For each ink, the runs of pixels that it mostly covers. The runs are transposed: their `y` is the column.
pub fn separate(field: &Field, inks: &[Ink], known: &[Ink]) -> Vec<Vec<PixelRun>> {
    let mut all: Vec<Vec<PixelRun>> = vec![Vec::new(); inks.len()];
    let nearest = |pixel: Ink| {
        let costs = inks.iter().chain(known).map(|ink| unlikeness(pixel, *ink)).enumerate();
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|it| it.0 < inks.len() && it.1 < 2.0 * STRAY).map(|it| it.0)
    };
    // The anti-aliased edge of a dark stroke looks like a paler ink, so assign core pixels first and grow from them.
    for upright in field.specks.chunk_by(|a, b| a.x == b.x && a.y + 1 == b.y) {
        let mut owners: Vec<Option<usize>> = upright.iter().map(|it| nearest(it.ink).filter(|_| it.is_core)).collect();
        let steps = (1..upright.len()).map(|at| (at, at - 1)).chain((1..upright.len()).rev().map(|at| (at - 1, at)));
        for (at, from) in steps {
            let spreads = |owner: &usize| {
                let (cover, hue) = blend(upright[at].ink, inks[*owner]);
                cover > 0.45 && hue < STRAY
            };
            owners[at] = owners[at].or(owners[from].filter(spreads));
        }
        for (speck, owner) in upright.iter().zip(owners) {
            let Some(runs) = owner.map(|owner| &mut all[owner]) else { continue };
            match runs.last_mut() {
                Some(run) if run.y == speck.x && run.end == speck.y => run.end += 1,
                _ => runs.push(PixelRun { y: speck.x, start: speck.y, end: speck.y + 1 }),
            }
        }
    }
    all
}
