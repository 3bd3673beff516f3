//! The one place that decides what kind of chart a plot between axes is.

use super::frame::Direction;
use super::marks::{Marks, PlotShapes};
use super::plots::Plot;
use crate::model::ChartType;
use crate::scene::{PlotKind, Scene};

/// How many times likelier a kind is once geometry has found its marks.
const EVIDENCE: f64 = 8.0;

/// The marks of a kind, if geometry finds them.
fn found(survey: &PlotShapes, kind: PlotKind) -> Option<Marks> {
    let bars = |direction| survey.bars(direction).or_else(|| survey.bars_as_one(direction));
    match kind {
        PlotKind::Bars => bars(Direction::Horizontal),
        PlotKind::HorizontalBars => bars(Direction::Vertical),
        PlotKind::Areas => survey.area(),
        PlotKind::Heatmap => survey.is_covered().then(|| Marks::of_type(ChartType::Heatmap)),
        _ => None,
    }
}

/// Bars stand upright if their only scale is vertical and has a zero, however much their stacks look like rows.
fn upright(kind: PlotKind, plot: &Plot) -> PlotKind {
    let has_zero = plot.y.as_ref().is_some_and(|y| y.fits && y.labels.iter().any(|label| label.value == Some(0.0)));
    let is_alone =
        plot.x.as_ref().is_none_or(|x| x.labels.iter().all(|label| label.value != Some(0.0)) && !x.is_scale());
    if kind == PlotKind::HorizontalBars && has_zero && is_alone { PlotKind::Bars } else { kind }
}

impl ChartType {
    /// That of a kind of plot between axes.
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
    let survey = PlotShapes::new(scene, plot);
    let marks = likeliest(&survey, plot);
    // A screenshot may cut a chart off, so that its marks only seem to stand on the picture's edge.
    let is_at_edge = |foot: f64| scene.bounds.y1 + foot < plot.height && plot.x.is_none() && plot.y.is_some();
    let is_cut_off = marks.chart_type != Some(ChartType::HorizontalBar) && marks.baseline.is_some_and(is_at_edge);
    if is_cut_off { survey.unanchored() } else { marks }
}

/// The layout network's likeliest kind, after geometry has had its say. If the network has not seen the plot, it is
/// the first that fits of a grid of colour, bars, a filled area, and marks that show by their places. Equal
/// tiles, or a number in each cell, make a heat map whatever the network says.
fn likeliest(survey: &PlotShapes, plot: &Plot) -> Marks {
    if survey.is_tiled() {
        return Marks::of_type(ChartType::Heatmap);
    }
    let Some(seen) = plot.seen else {
        let rows = [PlotKind::Bars, PlotKind::HorizontalBars].into_iter().filter_map(|kind| found(survey, kind));
        let bars = rows.max_by(|a, b| a.breadth().total_cmp(&b.breadth()));
        return match survey.is_covered() && bars.as_ref().is_none_or(|it| it.touch(plot.height)) {
            true => Marks::of_type(ChartType::Heatmap),
            false => bars.or_else(|| survey.area()).unwrap_or_else(|| survey.unanchored()),
        };
    };
    let best = seen.chance(seen.kind());
    let possible = PlotKind::ALL.into_iter().filter(|it| it.has_axes() && EVIDENCE * seen.chance(*it) >= best);
    let weighed =
        possible.map(|kind| (seen.chance(kind), upright(kind, plot))).map(|(chance, kind)| match found(survey, kind) {
            Some(marks) => (EVIDENCE * chance, marks),
            None if matches!(kind, PlotKind::Bars | PlotKind::HorizontalBars)
                && survey.is_bare()
                && !seen.is_solid() =>
            {
                (chance / EVIDENCE, survey.unanchored())
            }
            None => (chance, Marks { chart_type: ChartType::of(kind), ..Marks::default() }),
        });
    weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1).unwrap_or_default()
}
