//! Whether blocks stand side by side on one baseline, and what is stacked on each.

use kurbo::Rect;

use super::Bars;
use crate::chart::frame::{Direction, Span};
use crate::stats::{median, range};

/// Edges that are meant to coincide do so within this fraction of the text height.
pub const EDGE_SLACK: f64 = 0.3;
/// Noise can erode the base of a bar by this fraction of its length.
const FOOT_NOISE: f64 = 0.02;
/// A stack is a sliver if it is narrower than both `(this fraction of the median width, this many text heights)`.
const SLIVER: (f64, f64) = (0.15, 0.7);
/// `(relative tolerance on a bar's width, fraction of the total width that must be in bars within that tolerance)`.
const ALIKE: (f64, f64) = (0.25, 0.65);
/// Bar lengths vary by more than this many times the edge slack. Table cells do not.
const LEAST_VARIETY: f64 = 1.5;
/// The factor by which a further edge's total width must exceed the best so far: `(usually, over the outermost edge)`.
/// The second is above 2 because two blocks share each joint inside a stack.
const TO_BEAT: (f64, f64) = (1.05, 2.05);
/// A fraction of width small enough to ignore: in stray edges before a baseline, or between the sides of one stack.
const NEGLIGIBLE: f64 = 0.1;
/// The minimum fractions of a plot's area, height and width that its bars take. `MANY` bars need no minimum area.
const LEAST_AREA: f64 = 0.025;
const LEAST_HEIGHT: f64 = 0.15;
const LEAST_SPREAD: f64 = 0.2;
const MANY: usize = 8;

/// The bars that `blocks` make in a plot's `area`. Both are in the frame of `direction`.
pub fn standing(mut blocks: Vec<Rect>, area: Rect, direction: Direction, height: f64) -> Option<Bars> {
    let slack = EDGE_SLACK * height;
    blocks.sort_by(|a, b| a.x0.total_cmp(&b.x0).then(a.y0.total_cmp(&b.y0)));
    blocks.dedup_by(|a, b| (a.origin() - b.origin()).hypot() + (a.size() - b.size()).to_vec2().hypot() < slack);
    let baseline = common_edge(&blocks, direction, slack)?;
    let on_baseline = |block: &Rect| {
        (block.y0 - baseline).abs().min((block.y1 - baseline).abs()) <= slack.max(FOOT_NOISE * block.height())
    };
    let (feet, mut others): (Vec<Rect>, Vec<Rect>) = blocks.into_iter().partition(on_baseline);
    others.sort_by(|a, b| (a.center().y - baseline).abs().total_cmp(&(b.center().y - baseline).abs()));
    let mut stacks = stacked(feet.clone(), &mut others, slack);
    let width = usual_width(&stacks)?;
    stacks.retain(|stack| stack.width() > (SLIVER.0 * width).min(SLIVER.1 * height));
    let bars = Bars { direction, baseline, stacks };

    let like_a_bar = |block: &&Rect| (block.width() - width).abs() < ALIKE.0 * width + slack / 2.0;
    let usual = || bars.stacks.iter().filter(like_a_bar);
    let are_alike = usual().count() > 1 && usual().map(Rect::width).sum::<f64>() > ALIKE.1 * bars.breadth();
    // Boxes, Gantt bars and the steps of a waterfall float, though a few may share an edge.
    let float =
        2 * others.iter().filter(like_a_bar).filter(|block| block.height() > 2.0 * height).count() >= bars.stacks.len();
    let vary = [&feet, &bars.stacks]
        .map(|it| range(it.iter().map(Rect::height)))
        .iter()
        .any(|(least, most)| most - least > LEAST_VARIETY * slack);
    (bars.stacks.len() > 1 && (are_alike || bars.touch(height)) && vary && !float && are_sizeable(&bars, area))
        .then_some(bars)
}

/// The baseline: the y at which the greatest total width of blocks starts or ends. Ties go to the bottom or left.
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
            let is_outermost = passed < NEGLIGIBLE * breadth && end - start > 1;
            (best, to_beat) = (start..end, breadth * if is_outermost { TO_BEAT.1 } else { TO_BEAT.0 });
        }
        (breadth, passed) = (breadth - edges[start].1, passed + edges[start].1);
    }
    (best.len() > 1).then(|| median(edges[best].iter().map(|edge| edge.0)) * sign)
}

/// Stacks `blocks` (sorted outward from the baseline) on `feet` (sorted by x). Blocks that fit no stack stay in
/// `blocks`.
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
        let same = Span::along(*next).matches(Span::along(*kept), NEGLIGIBLE * kept.width());
        *kept = if same { kept.union(*next) } else { *kept };
        same
    });
    stacks
}

/// The median width, weighted by width so that JPEG slivers beside the bars do not move it.
fn usual_width(stacks: &[Rect]) -> Option<f64> {
    let mut widths: Vec<f64> = stacks.iter().map(Rect::width).collect();
    widths.sort_by(f64::total_cmp);
    let mut rest = widths.iter().sum::<f64>() / 2.0;
    widths.into_iter().find(|width| {
        rest -= width;
        rest <= 0.0
    })
}

/// Whether the bars take up enough of the plot. JPEG artefacts along a gridline make a few thin blocks too.
fn are_sizeable(bars: &Bars, area: Rect) -> bool {
    let spread = bars.stacks[bars.stacks.len() - 1].x1 - bars.stacks[0].x0;
    let are_weighty =
        bars.stacks.len() >= MANY || bars.stacks.iter().map(Rect::area).sum::<f64>() > LEAST_AREA * area.area();
    are_weighty && bars.longest() > LEAST_HEIGHT * area.height() && spread > LEAST_SPREAD * area.width()
}
