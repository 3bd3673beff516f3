//! Finds rectangles of four lines. They reveal panels that the layout network merged, and insets that it missed.

use kurbo::Rect;

use crate::chart::frame::{Direction, Span};
use crate::chart::strokes::Strokes;
use crate::scene::overlap;

/// The minimum side of a frame, in text heights.
const SHORTEST: f64 = 2.5;
/// The tolerance at a corner, in text heights. It allows for a tick mark there.
const CORNER: f64 = 0.9;
/// Only this many of the longest horizontal lines are tried as a frame's bottom or top.
const MOST_FEET: usize = 200;
/// Boxes with this intersection over union are one frame.
pub const SAME_FRAME: f64 = 0.75;

/// The frames in a region. A bar or a shaded band is not one, since the line under it extends past its sides.
pub fn find(strokes: &Strokes, region: Rect, height: f64) -> Vec<Rect> {
    let slack = CORNER * height;
    let mut level: Vec<Rect> = strokes.along(Direction::Horizontal, region.y0, region.y1).to_vec();
    level.retain(|line| line.width() > SHORTEST * height && region.contains(line.center()));
    level.sort_by(|a, b| b.width().total_cmp(&a.width()));
    level.truncate(MOST_FEET);
    let upright = |x: f64| {
        let across = Direction::Vertical.rect(Rect::new(x - slack, 0.0, x + slack, 0.0));
        strokes.along(Direction::Vertical, across.y0, across.y1).iter().map(|line| Direction::Vertical.on_page(*line))
    };
    let mut frames: Vec<Rect> = Vec::new();
    for foot in &level {
        let (span, bottom) = (Span::along(*foot), foot.center().y);
        let is_longer = |line: &Rect| {
            (line.center().y - bottom).abs() < height / 2.0
                && line.width() > foot.width() + 2.0 * slack
                && Span::along(*line).distance(span.middle()) == 0.0
        };
        let meets = |it: &Rect| (it.y1 - bottom).abs() < slack && span.distance(it.center().x) < height / 4.0;
        let side = |x: f64| upright(x).filter(meets).max_by(|a, b| a.height().total_cmp(&b.height()));
        let Some((left, right)) = side(foot.x0).zip(side(foot.x1)) else { continue };
        // A side may merge with a label or a mark above it, so trust the shorter side.
        let top = left.y0.max(right.y0);
        let is_lid = |line: &&Rect| (line.center().y - top).abs() < slack && Span::along(**line).matches(span, slack);
        let Some(lid) = level.iter().find(is_lid) else { continue };
        let frame = Rect::new(left.center().x, lid.center().y, right.center().x, bottom);
        let is_new = frames.iter().all(|known| overlap(*known, frame) < SAME_FRAME);
        frames.extend((frame.height() > SHORTEST * height && is_new && !level.iter().any(is_longer)).then_some(frame));
    }
    frames
}
