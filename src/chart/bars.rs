//! Blocks that stand side by side on one baseline.

use kurbo::Rect;

use super::frame::{Direction, Span};
use super::layout::Plot;
use super::run::Run;
use crate::scale::median;
use crate::scene::{Form, Scene, Shape};

/// Edges that are meant to coincide do so within this share of the labels' height.
const EDGE_SLACK: f64 = 0.3;

/// A row of bars, in the frame of its category axis.
#[derive(Debug, Clone)]
pub struct Bars {
    /// The way that the category axis runs.
    pub direction: Direction,
    /// The frame's y at which the bars start.
    pub baseline: f64,
    /// Each bar with all that is stacked on it, in order.
    pub stacks: Vec<Rect>,
}

impl Bars {
    /// How much of the category axis the bars take up.
    pub fn breadth(&self) -> f64 {
        self.stacks.iter().map(Rect::width).sum()
    }

    pub fn longest(&self) -> f64 {
        self.stacks.iter().map(Rect::height).fold(0.0, f64::max)
    }

    /// Whether the bars leave next to no room between them.
    pub fn touch(&self) -> bool {
        let gaps: Vec<f64> = self.stacks.windows(2).map(|pair| pair[1].x0 - pair[0].x1).collect();
        let width = median(self.stacks.iter().map(Rect::width));
        4 * gaps.iter().filter(|gap| **gap < 0.06 * width + 1.5).count() > 3 * gaps.len()
    }

    /// Whether the baseline is at one end of the plot, whose `area` is in the bars' frame.
    pub fn stand_at_edge(&self, area: Rect, height: f64) -> bool {
        (self.baseline - area.y0).min(area.y1 - self.baseline) < 1.5 * height + 0.05 * area.height()
    }

    /// Whether most labels of the run stand at the foot of a bar, or of a group of bars.
    pub fn stand_at(&self, run: &Run) -> bool {
        4 * run.labels.iter().filter(|label| self.reach(label.place, run.height)).count() > 3 * run.labels.len()
    }

    fn reach(&self, place: f64, slack: f64) -> bool {
        self.stacks.iter().any(|stack| Span::along(*stack).distance(place) <= slack)
    }

    /// Whether the bars stand at the labels, with room between one label's bars and the next's.
    fn are_grouped_by(&self, run: &Run) -> bool {
        self.stand_at(run)
            && run.labels.windows(2).all(|pair| !self.reach(pair[0].place.midpoint(pair[1].place), 0.02 * run.gap))
    }

    /// The frame's y at which a stack ends.
    pub fn end(&self, stack: Rect) -> f64 {
        if self.baseline - stack.y0 > stack.y1 - self.baseline { stack.y0 } else { stack.y1 }
    }
}

/// The bars among the shapes of a plot, if its blocks are bars.
pub fn find(scene: &Scene, shapes: &[&Shape], plot: &Plot, direction: Direction) -> Option<Bars> {
    let (area, height) = (direction.rect(plot.area), plot.height);
    let of = |is_wanted: fn(&Shape) -> bool| {
        let blocks = shapes.iter().filter(|shape| is_wanted(shape)).map(|shape| direction.rect(shape.bounds));
        standing(blocks.filter(|it| it.width() < 0.6 * area.width()).collect(), area, direction, height)
    };
    let filled = of(|shape| shape.form == Form::Block && !shape.colour.is_pale());
    // The cells of a grid and the pulses of a stepped line have such outlines too.
    let categories = if direction == Direction::Horizontal { plot.x } else { plot.y };
    let is_sure =
        |bars: &Bars| bars.stand_at_edge(area, height) && categories.is_some_and(|run| bars.are_grouped_by(run));
    let outlined = of(|shape| shape.form == Form::Frame).filter(is_sure);
    let is_better = |outlined: &Bars| filled.as_ref().is_none_or(|filled| outlined.breadth() > 1.3 * filled.breadth());
    let found = outlined.filter(is_better).or(filled);
    let is_whole =
        |bars: &Bars| categories.is_some_and(|run| run.labels.iter().all(|it| bars.reach(it.place, 0.3 * run.gap)));
    let may_be_bars = scene.looks.is_some_and(|it| it.1.bars > 0.1)
        || shapes.iter().filter(|it| it.form == Form::Block && !it.colour.is_pale()).count() > 3;
    if !may_be_bars || categories.is_none() || found.as_ref().is_some_and(is_whole) {
        return found;
    }
    let solids = scene.closer.skyline(plot.area, direction == Direction::Horizontal, height);
    let solid = standing(solids.iter().map(|shape| direction.rect(shape.bounds)).collect(), area, direction, height);
    let is_named = |bars: &Bars| categories.is_some_and(|run| bars.stacks.len() == run.labels.len() && !bars.touch());
    solid
        .filter(|it| is_sure(it) || is_named(it) && is_whole(it) && it.stand_at_edge(area, height))
        .filter(|solid| found.as_ref().is_none_or(|it| solid.breadth() > 1.05 * it.breadth()))
        .or(found)
}

/// The level at which the most breadth of blocks starts or ends. Of two alike, the one nearer the usual axis.
fn common_edge(blocks: &[Rect], direction: Direction, slack: f64) -> Option<f64> {
    let sign = direction.usual_inward();
    let mut edges: Vec<(f64, f64)> =
        blocks.iter().flat_map(|it| [(it.y0 * sign, it.width()), (it.y1 * sign, it.width())]).collect();
    edges.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut best, mut end, mut breadth) = ((0.0, 0..0), 0, 0.0);
    for start in 0..edges.len() {
        while end < edges.len() && edges[end].0 - edges[start].0 <= slack {
            breadth += edges[end].1;
            end += 1;
        }
        // Where equal stacks meet, two blocks share each edge, and the baseline must still win.
        if breadth > best.0 * if best.1.start == 0 && best.1.len() > 1 { 2.05 } else { 1.05 } {
            best = (breadth, start..end);
        }
        breadth -= edges[start].1;
    }
    (best.1.len() >= 2).then(|| median(edges[best.1].iter().map(|edge| edge.0)) * sign)
}

fn standing(mut blocks: Vec<Rect>, area: Rect, direction: Direction, height: f64) -> Option<Bars> {
    let slack = EDGE_SLACK * height;
    blocks.sort_by(|a, b| a.x0.total_cmp(&b.x0).then(a.y0.total_cmp(&b.y0)));
    blocks.dedup_by(|a, b| (a.origin() - b.origin()).hypot() + (a.size() - b.size()).to_vec2().hypot() < slack);
    let baseline = common_edge(&blocks, direction, slack)?;
    // Noise eats into the foot of a long bar.
    let on_baseline =
        |block: &Rect| (block.y0 - baseline).abs().min((block.y1 - baseline).abs()) <= slack.max(0.02 * block.height());
    let (feet, mut others): (Vec<Rect>, Vec<Rect>) = blocks.into_iter().partition(on_baseline);
    let lengths = |bars: &[Rect]| {
        bars.iter().map(Rect::height).fold((f64::MAX, 0.0f64), |(least, most), it| (least.min(it), most.max(it)))
    };
    let differ = |bars: &[Rect]| lengths(bars).1 - lengths(bars).0 > 1.5 * slack;

    let mut stacks = feet.clone();
    others.sort_by(|a, b| (a.center().y - baseline).abs().total_cmp(&(b.center().y - baseline).abs()));
    others.retain(|block| {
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

    // JPEG noise leaves slivers beside the bars, so the usual width is that of the middle of their breadth.
    let mut widths: Vec<f64> = stacks.iter().map(Rect::width).collect();
    widths.sort_by(f64::total_cmp);
    let mut rest = widths.iter().sum::<f64>() / 2.0;
    let width = widths.into_iter().find(|width| {
        rest -= width;
        rest <= 0.0
    })?;
    stacks.retain(|stack| stack.width() > (0.15 * width).min(0.7 * height));
    let bars = Bars { direction, baseline, stacks };
    let like_a_bar = |block: &&Rect| (block.width() - width).abs() < 0.25 * width + 0.5 * slack;
    let alike = bars.stacks.iter().filter(like_a_bar).map(Rect::width).sum::<f64>() > 0.65 * bars.breadth()
        && bars.stacks.iter().filter(like_a_bar).count() > 1;
    // Boxes, Gantt bars and the steps of a waterfall float, though a few may share an edge.
    let floating = others.iter().filter(like_a_bar).filter(|block| block.height() > 2.0 * height).count();
    let spread = bars.stacks.last()?.x1 - bars.stacks[0].x0;
    // The smears of JPEG along a gridline make a few thin blocks too.
    let weighty = bars.stacks.len() > 7 || bars.stacks.iter().map(Rect::area).sum::<f64>() > 0.025 * area.area();
    let sizeable = weighty && bars.longest() > 0.15 * area.height() && spread > 0.2 * area.width();
    let varied = differ(&feet) || differ(&bars.stacks);
    (bars.stacks.len() >= 2 && (alike || bars.touch()) && varied && sizeable && 2 * floating < bars.stacks.len())
        .then_some(bars)
}
