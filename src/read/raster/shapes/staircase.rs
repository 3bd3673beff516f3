//! Splits a staircase-shaped region into bars. Touching bars of one colour, as in a histogram, form a single region.

use kurbo::Rect;

use super::regions::SIDE;
use crate::stats::median;

/// The bars of a region, if it is a staircase. `extents` holds each column's top and bottom, starting at x = `first`.
pub fn steps(extents: &[(f64, f64)], first: f64) -> Option<Vec<Rect>> {
    let mut steps: Vec<Rect> = Vec::new();
    for (x, &(from, to)) in (0..).map(|at| first + f64::from(at)).zip(extents) {
        match steps.last_mut() {
            Some(step) if (step.y0 - from).abs() <= 2.0 && (step.y1 - to).abs() <= 2.0 => step.x1 = x + 1.0,
            _ => steps.push(Rect::new(x, from, x + 1.0, to)),
        }
    }
    steps.retain(|step| step.width() >= SIDE as f64);
    let level = steps.iter().map(Rect::width).sum::<f64>() > 0.85 * extents.len() as f64;
    let rise =
        median(steps.windows(2).map(|pair| (pair[0].y0 - pair[1].y0).abs().max((pair[0].y1 - pair[1].y1).abs())));
    let stand_on = |side: fn(&Rect) -> f64| {
        let foot = median(steps.iter().map(side));
        steps.iter().all(|step| (step.y0 - foot).abs().min((step.y1 - foot).abs()) <= 2.5)
    };
    // An error bar or a marker on a single bar is a sliver, not a second bar.
    let widest = steps.iter().map(Rect::width).fold(0.0, f64::max);
    let several = steps.len() > 3 || steps.iter().all(|step| step.width() > 0.3 * widest);
    (steps.len() >= 2 && level && several && rise > 4.0 && (stand_on(|it| it.y1) || stand_on(|it| it.y0)))
        .then_some(steps)
}
