//! The one place that decides what kind of chart a plot between axes is.

use super::frame::Direction;
use super::marks::{Marks, Survey};
use super::plots::Plot;
use crate::model::ChartType;
use crate::scene::{PlotKind, Scene};

/// How many times likelier a kind is once geometry has found its marks.
const EVIDENCE: f64 = 8.0;

/// The marks of a kind, if geometry finds them.
fn found(survey: &Survey, kind: PlotKind) -> Option<Marks> {
    let bars = |direction| survey.bars(direction).or_else(|| survey.bars_as_one(direction));
    match kind {
        PlotKind::Bars => bars(Direction::Horizontal),
        PlotKind::HorizontalBars => bars(Direction::Vertical),
        PlotKind::Areas => survey.area(),
        PlotKind::Heatmap => survey.has_cells().then(|| Marks::of_type(ChartType::Heatmap)),
        _ => None,
    }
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

/// The layout network's likeliest kind, after geometry has had its say. If the network has not seen the plot, it is
/// the first that fits of a grid of colour, bars, a filled area, and marks that show by their places.
pub fn decide(scene: &Scene, plot: &Plot) -> Marks {
    let survey = Survey::new(scene, plot);
    let Some(seen) = plot.seen else {
        let rows = [PlotKind::Bars, PlotKind::HorizontalBars].into_iter().filter_map(|kind| found(&survey, kind));
        let bars = rows.max_by(|a, b| a.breadth().total_cmp(&b.breadth()));
        let is_cells = |bars: &Option<Marks>| {
            survey.is_tiled() || survey.has_cells() && bars.as_ref().is_none_or(|it| it.touch(plot.height))
        };
        return match is_cells(&bars) {
            true => Marks::of_type(ChartType::Heatmap),
            false => bars.or_else(|| survey.area()).unwrap_or_else(|| survey.unanchored()),
        };
    };
    let likeliest = seen.chance(seen.kind());
    let possible = PlotKind::ALL.into_iter().filter(|it| it.has_axes() && EVIDENCE * seen.chance(*it) >= likeliest);
    let weighed = possible.map(|kind| match found(&survey, kind) {
        Some(marks) => (EVIDENCE * seen.chance(kind), marks),
        None if matches!(kind, PlotKind::Bars | PlotKind::HorizontalBars) && survey.is_bare() && !seen.is_solid() => {
            (seen.chance(kind) / EVIDENCE, survey.unanchored())
        }
        None => (seen.chance(kind), Marks { chart_type: ChartType::of(kind), ..Marks::default() }),
    });
    weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1).unwrap_or_default()
}
