//! Finds bars by scanning out from a plot's baseline until the background shows, which does not need a flat fill.

use kurbo::Rect;

use super::PixelProbe;
use crate::scene::{Colour, Form, Shape};
use crate::stats::median;

/// The least `Colour::distance` between a bar and the background.
const CONTRAST: u8 = 30;
/// A bar continues across gaps of this many pixels, such as gridlines or the spaces in hatching.
const BRIDGE: usize = 4;

/// The filled run in one scan line. `across` is the line's index; `foot` and `end` are pixels from the plot's side.
#[derive(Clone, Copy)]
struct PixelColumn {
    across: usize,
    foot: usize,
    end: usize,
    colour: Colour,
}

/// The bars that stand on the bottom of `area` if `upright`, or else on its left. `height` is that of the text.
pub fn find(pixels: &PixelProbe, area: Rect, upright: bool, height: f64) -> Vec<Shape> {
    let [breadth, depth] =
        if upright { [area.width(), area.height()] } else { [area.height(), area.width()] }.map(|it| it as usize);
    if breadth.min(depth) < 20 {
        return Vec::new();
    }
    let at = |across: usize, along: usize| match upright {
        true => pixels.at(area.x0 + across as f64, area.y1 - 0.5 - along as f64),
        false => pixels.at(area.x0 + along as f64, area.y0 + across as f64),
    };
    // The background may be a gradient, so sample it from both margins at each distance from the baseline.
    let margins = |along: usize| {
        let near =
            |across: usize| [0, 3, 6].map(|step| at(across, (along + step).saturating_sub(3).clamp(3, depth - 4)));
        [4, breadth - 5].map(|across| Colour::middle(&mut near(across)))
    };
    let grounds: Vec<[Colour; 2]> = (0..depth).map(margins).collect();
    let highest_foot = (3.0 * height + 0.06 * depth as f64) as usize;
    let column = |across: usize| {
        let is_solid =
            |along: usize| along < depth && grounds[along].iter().all(|it| it.distance(at(across, along)) > CONTRAST);
        let starts = |along: &usize| (0..BRIDGE).all(|step| is_solid(along + step));
        let foot = (0..highest_foot).find(starts)?;
        let mut end = foot;
        while let Some(next) =
            is_solid(end + 1).then_some(end + 1).or_else(|| (end + 2..=end + 1 + BRIDGE).find(starts))
        {
            end = next;
        }
        Some(PixelColumn { across, foot, end: end + 1, colour: at(across, (foot + BRIDGE).min(end)) })
    };
    let columns: Vec<PixelColumn> = (0..breadth).filter_map(column).collect();

    let mut bars: Vec<Vec<PixelColumn>> = Vec::new();
    let level = |part: &[PixelColumn]| median(part.iter().map(|it| it.end as f64));
    for part in columns
        .chunk_by(|a, b| a.across + 1 == b.across && a.colour.distance(b.colour) < CONTRAST)
        .filter(|it| it.len() > 2)
    {
        match bars.last_mut() {
            Some(bar)
                if part[0].across - bar[bar.len() - 1].across <= BRIDGE
                    && (level(bar) - level(part)).abs() < 0.3 * height
                    && bar[bar.len() - 2].colour.distance(part[1].colour) < CONTRAST =>
            {
                bar.extend(part)
            }
            _ => bars.push(part.to_vec()),
        }
    }
    let shape = |bar: &Vec<PixelColumn>| {
        let (foot, end) = (median(bar.iter().map(|it| it.foot as f64)), level(bar));
        let (from, to) = (bar[0].across as f64, bar[bar.len() - 1].across as f64 + 1.0);
        let is_level =
            5 * bar.iter().filter(|it| (it.end as f64 - end).abs() < 2.0 + 0.12 * (to - from)).count() >= 3 * bar.len();
        let bounds = match upright {
            true => Rect::new(area.x0 + from, area.y1 - end, area.x0 + to, area.y1 - foot),
            false => Rect::new(area.x0 + foot, area.y0 + from, area.x0 + end, area.y0 + to),
        };
        let colour = bar[bar.len() / 2].colour.on_white(pixels.paper);
        (is_level && to - from > 0.6 * height).then_some(Shape { bounds, colour, form: Form::Block })
    };
    bars.iter().filter_map(shape).collect()
}
