//! Colour bars that go in steps.

use kurbo::Rect;

use super::{Key, Legend};
use crate::chart::frame::Span;
use crate::chart::run::{Label, Run};
use crate::scene::{Form, Scene, Shape, hull};

/// A strip of flat colours whose joints bear the numbers of a run, as a legend of ranges.
pub fn bar(scene: &Scene, run: &Run) -> Option<Legend> {
    if !(4..=12).contains(&run.labels.len()) || !run.is_numeric() {
        return None;
    }
    let is_near = |it: &Rect| {
        it.height() < 4.5 * run.height && (it.y0 - run.edge).abs().min((it.y1 - run.edge).abs()) < 2.0 * run.height
    };
    let blocks = scene.shapes.iter().filter(|it| it.form == Form::Block && is_near(&run.direction.rect(it.bounds)));
    let blocks: Vec<&Shape> = blocks.collect();
    let step = |pair: &[Label]| {
        let span = Span { start: pair[0].place, end: pair[1].place };
        let shape =
            blocks.iter().find(|it| Span::along(run.direction.rect(it.bounds)).matches(span, 0.2 * span.length()))?;
        let [low, high] = [0, 1].map(|end| &scene.texts[pair[end].lines[0]]);
        let label = [low, high].map(|it| it.string.trim_start_matches(['<', '>', '≤', '≥'])).join(" to ");
        Some(Key { label, shape: (*shape).clone(), text: None, confidence: low.confidence.min(high.confidence) })
    };
    let keys: Vec<Key> = run.labels.windows(2).filter_map(step).collect();
    let legend = Legend { bounds: hull(keys.iter().map(|key| key.shape.bounds)), keys };
    (legend.colour_count() >= 3 && legend.keys.len() + 2 >= run.labels.len()).then_some(legend)
}
