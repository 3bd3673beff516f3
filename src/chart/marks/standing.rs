//! Whether blocks stand side by side on one baseline, and what is stacked on each.

use kurbo::Rect;

use super::Bars;
use crate::chart::frame::{Direction, Span};
use crate::stats::{median, range};

/// Edges that are meant to coincide do so within this share of the labels' height.
pub const EDGE_SLACK: f64 = 0.3;

/// The bars that `blocks` make in a plot's `area`. Both are in the frame of `direction`.
pub fn standing(mut blocks: Vec<Rect>, area: Rect, direction: Direction, height: f64) -> Option<Bars> {
    let slack = EDGE_SLACK * height;
    blocks.sort_by(|a, b| a.x0.total_cmp(&b.x0).then(a.y0.total_cmp(&b.y0)));
    blocks.dedup_by(|a, b| (a.origin() - b.origin()).hypot() + (a.size() - b.size()).to_vec2().hypot() < slack);
    let baseline = common_edge(&blocks, direction, slack)?;
    // Noise eats into the foot of a long bar.
    let on_baseline =
        |block: &Rect| (block.y0 - baseline).abs().min((block.y1 - baseline).abs()) <= slack.max(0.02 * block.height());
    let (feet, mut others): (Vec<Rect>, Vec<Rect>) = blocks.into_iter().partition(on_baseline);
    others.sort_by(|a, b| (a.center().y - baseline).abs().total_cmp(&(b.center().y - baseline).abs()));
    let mut stacks = stacked(feet.clone(), &mut others, slack);
    let width = usual_width(&stacks)?;
    stacks.retain(|stack| stack.width() > (0.15 * width).min(0.7 * height));
    let bars = Bars { direction, baseline, stacks };

    let like_a_bar = |block: &&Rect| (block.width() - width).abs() < 0.25 * width + 0.5 * slack;
    let usual = || bars.stacks.iter().filter(like_a_bar);
    let are_alike = usual().count() > 1 && usual().map(Rect::width).sum::<f64>() > 0.65 * bars.breadth();
    // Boxes, Gantt bars and the steps of a waterfall float, though a few may share an edge.
    let float =
        2 * others.iter().filter(like_a_bar).filter(|block| block.height() > 2.0 * height).count() >= bars.stacks.len();
    let vary = [&feet, &bars.stacks]
        .map(|it| range(it.iter().map(Rect::height)))
        .iter()
        .any(|(least, most)| most - least > 1.5 * slack);
    (bars.stacks.len() >= 2 && (are_alike || bars.touch(height)) && vary && !float && are_sizeable(&bars, area))
        .then_some(bars)
}

/// The level at which the most breadth of blocks starts or ends. Of two alike, the one nearer the usual axis.
fn common_edge(blocks: &[Rect], direction: Direction, slack: f64) -> Option<f64> {
    let sign = direction.usual_inward();
    let mut edges: Vec<(f64, f64)> =
        blocks.iter().flat_map(|it| [(it.y0 * sign, it.width()), (it.y1 * sign, it.width())]).collect();
    edges.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut best, mut to_beat) = (0..0, 0.0);
    let (mut end, mut breadth, mut passed) = (0, 0.0, 0.0);
    for start in 0..edges.len() {
        while end < edges.len() && edges[end].0 - edges[start].0 <= slack {
            breadth += edges[end].1;
            end += 1;
        }
        if breadth > to_beat {
            // Where equal stacks meet, two blocks share each edge, and the outermost level must still win.
            let is_outermost = passed < 0.1 * breadth && end - start > 1;
            (best, to_beat) = (start..end, breadth * if is_outermost { 2.05 } else { 1.05 });
        }
        (breadth, passed) = (breadth - edges[start].1, passed + edges[start].1);
    }
    (best.len() >= 2).then(|| median(edges[best].iter().map(|edge| edge.0)) * sign)
}

/// Piles blocks on the `feet`, which are in order. `blocks` come nearest first, and keep those that stand on nothing.
fn stacked(feet: Vec<Rect>, blocks: &mut Vec<Rect>, slack: f64) -> Vec<Rect> {
    let mut stacks = feet;
    blocks.retain(|block| {
        let first = stacks.partition_point(|stack| stack.x0 < block.x0 - slack);
        let mut beneath = stacks[first..].iter_mut().take_while(|stack| stack.x0 <= block.x0 + slack);
        let stack =
            beneath.find(|it| (it.x1 - block.x1).abs() <= slack && it.inflate(0.0, 2.0 * slack).overlaps(*block));
        stack.map(|stack| (stack.y0, stack.y1) = (stack.y0.min(block.y0), stack.y1.max(block.y1))).is_none()
    });
    stacks.dedup_by(|next, kept| {
        let same = Span::along(*next).matches(Span::along(*kept), 0.1 * kept.width());
        *kept = if same { kept.union(*next) } else { *kept };
        same
    });
    stacks
}

/// The width at the middle of all their breadth, which the slivers that JPEG leaves beside bars do not move.
fn usual_width(stacks: &[Rect]) -> Option<f64> {
    let mut widths: Vec<f64> = stacks.iter().map(Rect::width).collect();
    widths.sort_by(f64::total_cmp);
    let mut rest = widths.iter().sum::<f64>() / 2.0;
    widths.into_iter().find(|width| {
        rest -= width;
        rest <= 0.0
    })
}

/// Whether they take up enough of the plot. The smears of JPEG along a gridline make a few thin blocks too.
fn are_sizeable(bars: &Bars, area: Rect) -> bool {
    let spread = bars.stacks[bars.stacks.len() - 1].x1 - bars.stacks[0].x0;
    let are_weighty = bars.stacks.len() > 7 || bars.stacks.iter().map(Rect::area).sum::<f64>() > 0.025 * area.area();
    are_weighty && bars.longest() > 0.15 * area.height() && spread > 0.2 * area.width()
}
