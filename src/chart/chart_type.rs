//! The one place that decides what kind of chart a plot between axes is.

use super::frame::Direction;
use super::marks::{Marks, PlotShapes};
use super::plots::Plot;
use crate::model::ChartType;
use crate::scene::{PlotKind, Scene};

/// How many times likelier a kind is once geometry has found its marks.
const EVIDENCE: f64 = 8.0;

/// The marks of a kind, if geometry finds them.
fn found(shapes: &PlotShapes, kind: PlotKind) -> Option<Marks> {
    let bars = |direction| shapes.bars(direction).or_else(|| shapes.bars_as_one(direction));
    match kind {
        PlotKind::Bars => bars(Direction::Horizontal),
        PlotKind::HorizontalBars => bars(Direction::Vertical),
        PlotKind::Areas => shapes.area(),
        PlotKind::Heatmap => shapes.is_covered().then(|| Marks::of_type(ChartType::Heatmap)),
        _ => None,
    }
}

/// Corrects horizontal bars to vertical if the only scale is a y axis with a zero. Stacked segments can look like rows.
fn upright(kind: PlotKind, plot: &Plot) -> PlotKind {
    let has_zero = plot.y.as_ref().is_some_and(|y| y.fits && y.labels.iter().any(|label| label.value == Some(0.0)));
    let is_alone =
        plot.x.as_ref().is_none_or(|x| x.labels.iter().all(|label| label.value != Some(0.0)) && !x.is_scale());
    if kind == PlotKind::HorizontalBars && has_zero && is_alone { PlotKind::Bars } else { kind }
}

impl ChartType {
    /// The chart type of a kind of plot, or `None` for kinds without axes.
    pub(crate) fn of(kind: PlotKind) -> Option<Self> {
        Some(match kind {
            PlotKind::Bars => Self::Bar,
            PlotKind::HorizontalBars => Self::HorizontalBar,
            PlotKind::Ranges => Self::RangeBar,
            PlotKind::Lines => Self::Line,
            PlotKind::Areas => Self::Area,
            PlotKind::Points => Self::Scatter,
            PlotKind::Heatmap => Self::Heatmap,
            PlotKind::Pie | PlotKind::Map | PlotKind::Space | PlotKind::Other => return None,
        })
    }
}

/// The type of a plot, with the marks that go with it.
pub fn decide(scene: &Scene, plot: &Plot) -> Marks {
    let shapes = PlotShapes::new(scene, plot);
    let marks = likeliest(&shapes, plot);
    // A cropped screenshot makes marks seem to have a baseline at the picture's bottom edge.
    let is_at_edge = |foot: f64| scene.bounds.y1 + foot < plot.height && plot.x.is_none() && plot.y.is_some();
    let is_cut_off = marks.chart_type != Some(ChartType::HorizontalBar) && marks.baseline.is_some_and(is_at_edge);
    if is_cut_off { shapes.unanchored() } else { marks }
}

/// The layout network's likeliest kind, reweighted by which marks geometry finds. Without a prediction, the first that
/// fits of heatmap, bars, area, and marks with no baseline. Equal tiles, or a number in each cell, always make a
/// heatmap.
fn likeliest(shapes: &PlotShapes, plot: &Plot) -> Marks {
    if shapes.is_tiled() {
        return Marks::of_type(ChartType::Heatmap);
    }
    let Some(seen) = plot.seen else {
        let rows = [PlotKind::Bars, PlotKind::HorizontalBars].into_iter().filter_map(|kind| found(shapes, kind));
        let bars = rows.max_by(|a, b| a.breadth().total_cmp(&b.breadth()));
        return match shapes.is_covered() && bars.as_ref().is_none_or(|it| it.touch(plot.height)) {
            true => Marks::of_type(ChartType::Heatmap),
            false => bars.or_else(|| shapes.area()).unwrap_or_else(|| shapes.unanchored()),
        };
    };
    let best = seen.chance(seen.kind());
    let possible = PlotKind::ALL.into_iter().filter(|it| it.has_axes() && EVIDENCE * seen.chance(*it) >= best);
    let weighed =
        possible.map(|kind| (seen.chance(kind), upright(kind, plot))).map(|(chance, kind)| match found(shapes, kind) {
            Some(marks) => (EVIDENCE * chance, marks),
            None if matches!(kind, PlotKind::Bars | PlotKind::HorizontalBars)
                && shapes.is_bare()
                && !seen.is_solid() =>
            {
                (chance / EVIDENCE, shapes.unanchored())
            }
            None => (chance, Marks { chart_type: ChartType::of(kind), ..Marks::default() }),
        });
    weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1).unwrap_or_default()
}
