//! Axis lines, tick marks, gridlines and legend swatches, indexed for lookup beside labels.

use std::ops::Range;

use kurbo::Rect;

use super::candidate::PLACEMENT_SLACK;
use super::frame::Direction;
use crate::scene::{Form, Scene};
use crate::stats::between;

/// The edges of a block longer than this many text heights can be axis lines.
const PANEL_SIZE: f64 = 5.0;
/// In text heights: the shortest line sample in a legend, the smallest swatch, and the largest `(width, height)` of
/// either.
const SHORTEST_SAMPLE: f64 = 1.4;
const SMALLEST_SWATCH: f64 = 0.4;
const LARGEST_KEY: (f64, f64) = (7.0, 3.0);
/// The gap between a swatch and its label, in text heights.
const KEY_GAP: Range<f64> = -0.1..1.7;
/// A figure's border: `(least fraction of the figure that it spans, greatest fraction that it lies from the edge)`.
const BORDER: (f64, f64) = (0.93, 0.025);

/// The straight strokes of a scene and the edges of its blocks.
pub struct Strokes {
    /// Per direction, in its axis frame: the strokes parallel to it, sorted by y.
    along: [Vec<Rect>; 2],
    /// Per direction, in its axis frame: the strokes perpendicular to it, sorted by x.
    crossing: [Vec<Rect>; 2],
    /// Shapes that could be legend swatches, sorted from the top down.
    keys: Vec<Rect>,
}

impl Strokes {
    pub fn new(scene: &Scene) -> Self {
        let (mut rules, mut edges, mut keys) = (Vec::new(), Vec::new(), Vec::new());
        let height = crate::scene::usual_height(&scene.texts);
        for shape in &scene.shapes {
            let Rect { x0, y0, x1, y1 } = shape.bounds;
            match shape.form {
                Form::Rule => rules.push(shape.bounds),
                Form::Block | Form::Image if (x1 - x0).max(y1 - y0) > PANEL_SIZE * height => {
                    edges.extend(
                        [(x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)]
                            .map(|(a, b, c, d)| Rect::new(a, b, c, d)),
                    );
                }
                _ => {}
            }
            let line_sample = shape.form == Form::Rule && x1 - x0 > SHORTEST_SAMPLE * height && y1 - y0 < height;
            let swatch =
                !matches!(shape.form, Form::Rule | Form::Frame) && (x1 - x0).min(y1 - y0) > SMALLEST_SWATCH * height;
            if (line_sample || swatch) && x1 - x0 < LARGEST_KEY.0 * height && y1 - y0 < LARGEST_KEY.1 * height {
                keys.push(shape.bounds);
            }
        }
        keys.sort_by(|a, b| a.center().y.total_cmp(&b.center().y));
        let index = |direction: Direction, along: bool| {
            let page = direction.rect(scene.bounds);
            // The border of the whole figure is no axis line.
            let is_border = |it: &Rect| {
                it.width() > BORDER.0 * page.width()
                    && (it.y0 - page.y0).min(page.y1 - it.y1) < BORDER.1 * page.height()
            };
            let all = rules.iter().chain(edges.iter().filter(|_| along)).map(|it| direction.rect(*it));
            let mut kept: Vec<Rect> = all.filter(|it| (it.width() > it.height()) == along && !is_border(it)).collect();
            let key = |it: &Rect| if along { it.center().y } else { it.center().x };
            kept.sort_by(|a, b| key(a).total_cmp(&key(b)));
            kept
        };
        Self {
            along: Direction::BOTH.map(|it| index(it, true)),
            crossing: Direction::BOTH.map(|it| index(it, false)),
            keys,
        }
    }

    /// The strokes parallel to `direction` whose y in its frame is between `from` and `to`.
    pub fn along(&self, direction: Direction, from: f64, to: f64) -> &[Rect] {
        between(&self.along[direction as usize], |it| it.center().y, from, to)
    }

    /// The nearest tick mark or gridline within `slack` of `place` that reaches into the y range `from` to `to`.
    pub fn tick(&self, direction: Direction, place: f64, slack: f64, from: f64, to: f64) -> Option<Rect> {
        let near = between(&self.crossing[direction as usize], |it| it.center().x, place - slack, place + slack);
        let reaching = near.iter().filter(|it| it.y1 >= from.min(to) && it.y0 <= from.max(to));
        reaching.min_by(|a, b| (a.center().x - place).abs().total_cmp(&(b.center().x - place).abs())).copied()
    }

    /// Whether a legend swatch lies just left or right of a label.
    pub fn has_key(&self, label: Rect, height: f64) -> bool {
        let y = label.center().y;
        let beside = |gap: f64| KEY_GAP.contains(&(gap / height));
        let level = between(&self.keys, |it| it.center().y, y - PLACEMENT_SLACK * height, y + PLACEMENT_SLACK * height);
        level.iter().any(|key| beside(label.x0 - key.x1) || beside(key.x0 - label.x1))
    }
}
