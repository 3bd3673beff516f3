//! What kind of marks a plot holds.

use kurbo::Rect;

use super::bars::{self, Bars};
use super::frame::Direction;
use super::layout::Plot;
use super::model::ChartType;
use super::run::Run;
use crate::scene::{Colour, Form, Scene, Shape};

/// The marks of one plot.
#[derive(Debug, Default)]
pub struct Marks {
    pub chart_type: Option<ChartType>,
    /// Where bars or an area start, as a place along the value axis.
    pub baseline: Option<f64>,
    pub bars: Option<Bars>,
}

impl Marks {
    /// `on_scale` says whether the labels under upright bars are values at their true places.
    pub fn of_bars(bars: Bars, on_scale: bool) -> Self {
        let chart_type = match bars.direction {
            Direction::Vertical => ChartType::HorizontalBar,
            Direction::Horizontal if bars.touch() && bars.stacks.len() > 3 && on_scale => ChartType::Histogram,
            Direction::Horizontal => ChartType::Bar,
        };
        let baseline = Some(bars.baseline * bars.direction.usual_inward());
        Self { chart_type: Some(chart_type), baseline, bars: Some(bars) }
    }

    /// Whether the marks are solid, so that text may well lie on them.
    pub fn fill_area(&self) -> bool {
        self.baseline.is_some() || self.chart_type == Some(ChartType::Heatmap)
    }

    /// Whether the run names the bars.
    pub fn has_bars_at(&self, run: &Run) -> bool {
        let Some(bars) = self.bars.as_ref().filter(|bars| bars.direction == run.direction) else { return false };
        // The swatches of a legend stand at their labels too.
        bars.longest() > 4.5 * run.height
            && bars.stand_at(run)
            && (bars.baseline - run.edge).abs() < 4.0 * run.height + 0.07 * bars.longest()
    }
}

/// The tint of a plot that its bars cut into pieces: those hang from its top all the way across, and reach its
/// bottom between the bars.
fn ground(shapes: &[&Shape], plot: &Plot) -> Option<Colour> {
    let hanging =
        || shapes.iter().filter(|it| it.area() > 0.0 && (it.bounds.y0 - plot.area.y0).abs() < 0.6 * plot.height);
    let gaps: Vec<_> = hanging().filter(|it| it.bounds.height() > 0.93 * plot.area.height()).collect();
    let is_comb = |it: &Shape| it.bounds.width() > 0.93 * plot.area.width();
    let colour = gaps.first().filter(|it| gaps.len() >= 3 || is_comb(it))?.colour;
    let breadth: f64 = hanging().filter(|it| it.colour.distance(colour) <= 12).map(|it| it.bounds.width()).sum();
    let is_alone = hanging().all(|it| it.colour.distance(colour) <= 12 || it.bounds.width() < plot.height);
    (breadth > 0.8 * plot.area.width() && is_alone && plot.y.is_some_and(|y| y.is_numeric())).then_some(colour)
}

/// Whether colour fills the plot from edge to edge.
fn is_covered(shapes: &[&Shape], area: Rect) -> bool {
    // A white plot on a coloured page is all ink, as a picture is.
    let is_blank =
        |it: &&Shape| it.colour.is_pale() && matches!(it.form, Form::Patch(_)) && it.area() > 0.4 * area.area();
    let pictured = !shapes.iter().any(is_blank)
        && shapes.iter().any(|it| it.form == Form::Image && it.bounds.intersect(area).area() > 0.7 * area.area());
    let cells: Vec<_> =
        shapes.iter().filter(|it| it.form == Form::Block && it.bounds.area() < 0.3 * area.area()).collect();
    let colours: std::collections::HashSet<_> = cells.iter().map(|cell| cell.colour).collect();
    let painted: f64 = cells.iter().filter(|cell| !cell.colour.is_pale()).map(|cell| cell.area()).sum();
    pictured
        || colours.len() >= 4
            && painted > 0.6 * area.area()
            && cells.iter().map(|cell| cell.area()).sum::<f64>() > 0.88 * area.area()
}

/// Whether many cells of one size tile much of the plot, in more than one colour. Most of them may be pale.
fn is_tiled(shapes: &[&Shape], area: Rect) -> bool {
    let blocks = || shapes.iter().filter(|shape| shape.form == Form::Block);
    let usual = crate::scale::median(blocks().map(|block| block.area()));
    let cells: Vec<_> = blocks().filter(|block| (block.area() - usual).abs() < 0.02 * usual).collect();
    let covered = cells.iter().map(|cell| cell.bounds).reduce(|a, b| a.union(b)).unwrap_or_default().area();
    let coloured = cells.iter().any(|cell| cell.colour.distance(cells[0].colour) > 60);
    cells.len() >= 30 && coloured && covered > 0.4 * area.area() && cells.len() as f64 * usual > 0.97 * covered
}

/// The level foot of a filled area that stands on the bottom of the plot, or hangs from its top where the values grow
/// downward. An error band has no level foot.
fn area_foot(shapes: &[&Shape], plot: &Plot) -> Option<f64> {
    let hangs = plot.y.is_some_and(|y| {
        y.is_numeric() && y.labels.iter().find_map(|it| it.value) > y.labels.iter().rev().find_map(|it| it.value)
    });
    let (near, far) = if hangs { (plot.area.y0, plot.area.y1) } else { (plot.area.y1, plot.area.y0) };
    shapes.iter().find_map(|shape| {
        let Form::Patch(silhouette) = &shape.form else { return None };
        // Each column's foot, and its other end.
        let columns =
            || silhouette.columns.iter().map(|&(top, bottom)| if hangs { (top, bottom) } else { (bottom, top) });
        let foot = crate::scale::median(columns().map(|column| column.0));
        let level = columns().filter(|column| (column.0 - foot).abs() < 0.25 * plot.height).count();
        let unlined = if plot.x.is_some_and(|x| x.spine.is_none()) { 2.0 * plot.height } else { 0.0 };
        let stands = (near - foot).abs() < 0.06 * plot.area.height() + unlined;
        // The panel's own background reaches its other end almost everywhere that marks do not hide it.
        let spanning = columns().filter(|column| (column.1 - far).abs() < 0.5 * plot.height).count();
        let sizeable = shape.bounds.width() > 0.6 * plot.area.width() && silhouette.area > 0.04 * plot.area.area();
        let count = silhouette.columns.len();
        // The paper around a panel, and the panel itself, can have such an outline too.
        let solid = silhouette.area
            > 0.8 * columns().map(|it| (it.0 - it.1).abs()).sum::<f64>() * shape.bounds.width() / count as f64;
        let within = shape.bounds.width() < plot.area.width() + 2.0 * plot.height;
        (solid
            && within
            && !shape.colour.is_pale()
            && 10 * level > 9 * count
            && stands
            && sizeable
            && 2 * spanning < count)
            .then_some(-foot)
    })
}

pub fn find(scene: &Scene, plot: &Plot) -> Marks {
    let room =
        plot.area.inflate(0.03 * plot.area.width() + 2.0 * plot.height, 0.1 * plot.area.height() + 2.0 * plot.height);
    let mostly_inside = |shape: &&Shape| {
        shape.form != Form::Rule
            && room.contains(shape.bounds.center())
            && room.intersect(shape.bounds).area() >= 0.7 * shape.bounds.area()
    };
    let mut shapes: Vec<&Shape> = scene.shapes.iter().filter(mostly_inside).collect();
    if let Some(ground) = ground(&shapes, plot) {
        shapes.retain(|shape| shape.area() == 0.0 || shape.colour.distance(ground) > 12);
    }
    let typed = |chart_type| Marks { chart_type: Some(chart_type), ..Marks::default() };

    let measurable = |direction: &Direction| {
        if *direction == Direction::Horizontal { plot.y } else { plot.x }.is_none_or(Run::is_numeric)
    };
    let rows = Direction::BOTH.into_iter().filter(measurable).filter_map(|it| bars::find(scene, &shapes, plot, it));
    let bars = rows.max_by(|a, b| a.breadth().total_cmp(&b.breadth()));
    if is_tiled(&shapes, plot.area) || is_covered(&shapes, plot.area) && bars.as_ref().is_none_or(Bars::touch) {
        return typed(ChartType::Heatmap);
    }
    if let Some(mut bars) = bars {
        // Bars that start inside the plot, on an axis that has no zero, show distances from some reference.
        let values = if bars.direction == Direction::Horizontal { plot.y } else { plot.x };
        let positive =
            values.is_some_and(|run| run.labels.iter().all(|label| label.value.is_none_or(|value| value > 0.0)));
        let start = bars.baseline * bars.direction.usual_inward();
        let is_among_labels =
            values.is_some_and(|run| (start - run.labelled().start).min(run.labelled().end - start) > 0.6 * run.height);
        if positive && is_among_labels && !bars.stand_at_edge(bars.direction.rect(plot.area), plot.height) {
            return typed(ChartType::RangeBar);
        }
        if positive {
            // What grows the other way is the ground of the labels.
            let (baseline, outward) = (
                bars.baseline,
                bars.stacks.iter().map(|it| it.area() * (it.center().y - bars.baseline).signum()).sum::<f64>(),
            );
            bars.stacks.retain(|stack| (stack.center().y - baseline) * outward > 0.0);
        }
        return Marks::of_bars(bars, plot.x.is_some_and(|x| x.fits));
    }
    if let Some(foot) = area_foot(&shapes, plot) {
        return Marks { baseline: Some(foot), ..typed(ChartType::Area) };
    }
    let inner = plot.area.inflate(-0.3 * plot.height, -0.3 * plot.height);
    let of =
        |form: Form| shapes.iter().filter(move |shape| shape.form == form && inner.contains(shape.bounds.center()));
    let size = |shape: &&Shape| shape.bounds.width().max(shape.bounds.height());
    let floats = |shape: &&&Shape| {
        !shape.colour.is_pale() && size(shape) > 3.0 * plot.height && shape.bounds.area() < 0.2 * plot.area.area()
    };
    if of(Form::Line).map(size).sum::<f64>() > 0.4 * plot.area.width().min(plot.area.height()) {
        typed(ChartType::Line)
    } else if of(Form::Block).filter(floats).count() >= 2 {
        typed(ChartType::RangeBar)
    } else if of(Form::Dot).count() >= 3 {
        typed(ChartType::Scatter)
    } else {
        Marks::default()
    }
}
