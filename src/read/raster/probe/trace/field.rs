//! A plot's pixels as differences from its background, without its text, gridlines and frame.

use kurbo::Vec2;

use super::palette::{Ink, strength};
use crate::read::raster::probe::PixelProbe;
use crate::scene::{Colour, TraceQuery};

/// Pixels this close to the background are noise, or the anti-aliased fringe of a stroke.
const FAINTEST: u8 = 26;
/// A grey row or column that is inked along this share of the plot is a gridline, dotted ones included.
const RULED: f32 = 0.3;

/// One inked pixel.
#[derive(Clone, Copy)]
pub struct InkPixel {
    pub x: usize,
    pub y: usize,
    pub ink: Ink,
    /// Whether it is about as strong as its strongest neighbour, and so shows its stroke's own colour.
    pub is_core: bool,
}

pub struct Field {
    pub origin: Vec2,
    pub width: usize,
    /// Sorted by column, then from the top down.
    pub specks: Vec<InkPixel>,
    ground: Colour,
}

pub fn is_grey(ink: Ink) -> bool {
    let (least, most) = (ink[0].min(ink[1]).min(ink[2]), ink[0].max(ink[1]).max(ink[2]));
    most - least < 0.22 * strength(ink) + 6.0
}

impl Field {
    pub fn new(pixels: &PixelProbe, search: &TraceQuery) -> Option<Self> {
        let page = crate::read::raster::bitmap::bounds(&pixels.image);
        // Markers at the ends of an axis stick out of the plot.
        let region = search.area.inflate(0.3 * search.height, 0.3 * search.height).round().intersect(page);
        let (width, height) = (region.width() as usize, region.height() as usize);
        if width.min(height) < 16 {
            return None;
        }
        let sample = |at: i32| {
            let (across, down) = (f64::from(at % 23) + 0.5, f64::from(at / 23) + 0.5);
            pixels.at(region.x0 + across * region.width() / 23.0, region.y0 + down * region.height() / 23.0)
        };
        let ground = Colour::middle(&mut (0..23 * 23).map(sample).collect::<Vec<_>>());
        let mut field = Self { origin: region.origin().to_vec2(), width, specks: Vec::new(), ground };

        let (left, top, stride) = (region.x0 as usize, region.y0 as usize, pixels.image.width() as usize);
        let all = pixels.image.as_raw().as_chunks::<3>().0;
        // With a blank border, so that every pixel has neighbours.
        let mut strengths = vec![0u8; (width + 2) * (height + 2)];
        let index = |x: usize, y: usize| (y + 1) * (width + 2) + x + 1;
        for y in 0..height {
            let row = strengths[index(0, y)..].iter_mut().zip(&all[(top + y) * stride + left..][..width]);
            row.for_each(|(strength, pixel)| *strength = Colour(*pixel).distance(ground));
        }
        for skipped in search.skip.iter().map(|it| it.expand().intersect(region) - field.origin) {
            for y in (skipped.y0 as usize..skipped.y1 as usize).filter(|_| skipped.width() > 0.0) {
                strengths[index(skipped.x0 as usize, y)..index(skipped.x1 as usize, y)].fill(0);
            }
        }
        for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            if strengths[index(x, y)] > FAINTEST {
                let ink = field.ink_of(Colour(all[(top + y) * stride + left + x]));
                field.specks.push(InkPixel { x, y, ink, is_core: false });
            }
        }

        let rows = field.rules(height, width, |speck| speck.y);
        let columns = field.rules(width, height, |speck| speck.x);
        let inner = search.area.inflate(-1.0, -1.0) - field.origin;
        // Tick marks may point inward.
        let unticked = inner.inflate(-0.75 * search.height, -0.75 * search.height);
        let bare = field.ink_of(pixels.paper);
        field.specks.retain(|speck| {
            let [is_outside, is_at_side] =
                [inner, unticked].map(|it| !it.contains((speck.x as f64 + 0.5, speck.y as f64 + 0.5)));
            let is_paper = strength([0, 1, 2].map(|it| speck.ink[it] - bare[it])) < FAINTEST.into();
            let is_rule = is_grey(speck.ink) && (is_at_side || strength(speck.ink) <= rows[speck.y] + columns[speck.x]);
            let is_kept = !(is_rule || is_outside && is_paper);
            strengths[index(speck.x, speck.y)] *= u8::from(is_kept);
            is_kept
        });
        for speck in &mut field.specks {
            let at = index(speck.x, speck.y);
            let around = [at - width - 2, at, at + width + 2]
                .map(|it| strengths[it - 1].max(strengths[it]).max(strengths[it + 1]));
            speck.is_core = f32::from(strengths[at]) >= 0.88 * f32::from(around[0].max(around[1]).max(around[2]));
        }
        field.specks.sort_by_key(|speck| speck.x);
        Some(field)
    }

    /// For each row or column, the strength up to which its grey pixels count as a gridline, or 0 if it has none.
    fn rules(&self, count: usize, length: usize, line_of: fn(&InkPixel) -> usize) -> Vec<f32> {
        let mut lines = vec![Vec::new(); count];
        for speck in self.specks.iter().filter(|speck| is_grey(speck.ink)) {
            lines[line_of(speck)].push(strength(speck.ink) as u8);
        }
        let level = |mut line: Vec<u8>| {
            let high = line.len() * 3 / 4;
            if (line.len() as f32) < RULED * length as f32 {
                0.0
            } else {
                f32::from(*line.select_nth_unstable(high).1) + 25.0
            }
        };
        let mut levels: Vec<f32> = lines.into_iter().map(level).collect();
        // Six such lines side by side are a grey mark, since no gridline is that thick.
        let wide: Vec<bool> = levels.windows(6).map(|six| six.iter().all(|level| *level > 0.0)).collect();
        (0..wide.len()).filter(|&at| wide[at]).for_each(|at| levels[at..at + 6].fill(0.0));
        levels
    }

    pub fn ink_of(&self, colour: Colour) -> Ink {
        [0, 1, 2].map(|channel| f32::from(colour.0[channel]) - f32::from(self.ground.0[channel]))
    }

    pub fn colour_of(&self, ink: Ink) -> Colour {
        Colour([0, 1, 2].map(|channel| (ink[channel] + f32::from(self.ground.0[channel])) as u8))
    }
}
