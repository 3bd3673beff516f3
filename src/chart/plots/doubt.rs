//! Decides whether geometry has explained a vector drawing, or the layout network must be run on it.

use kurbo::Rect;

use crate::model::Chart;
use crate::scene::{Form, Scene, Shape};

/// Outlined letters, markers and arrowheads are smaller than this fraction of the page's longer side.
const SIZEABLE: f64 = 0.04;
/// A chart has at least this many marks.
const FEWEST_MARKS: usize = 2;
/// A single block may be a bar chart if the drawing has at least this many gridlines or tick marks.
const FEWEST_RULES: usize = 5;
/// A mark thinner than this fraction of the page's shorter side may be a legend swatch.
const THINNEST: f64 = 0.035;

fn is_irregular(shape: &Shape) -> bool {
    matches!(shape.form, Form::Patch(_)) && !shape.is_point()
}

/// Whether a drawing has marks that `chart` does not account for. Irregular fills are normal in line and scatter plots,
/// but elsewhere they may be a pie, a map, or the sides of 3D bars.
pub fn needs_layout(scene: &Scene, chart: &Chart) -> bool {
    let areas: Vec<(Rect, bool)> = chart.panels.iter().filter_map(|it| Some((it.region?, it.has_bars()))).collect();
    let plot_of = |shape: &Shape| areas.iter().find(|(area, _)| area.contains(shape.bounds.center()));
    let is_mark = |shape: &&Shape| match shape.form {
        Form::Block | Form::Patch(_) => !shape.colour.is_pale(),
        Form::Line | Form::Dot | Form::Frame | Form::Image => true,
        Form::Rule => false,
    };
    let marks = || scene.shapes.iter().filter(is_mark);
    if areas.is_empty() {
        let is_lone_bar = marks().any(|it| it.form == Form::Block)
            && scene.shapes.iter().filter(|it| it.form == Form::Rule).nth(FEWEST_RULES - 1).is_some();
        return is_lone_bar || marks().nth(FEWEST_MARKS - 1).is_some() || marks().any(|it| it.form == Form::Line);
    }
    let sizeable = || marks().filter(|it| it.bounds.size().max_side() > SIZEABLE * scene.bounds.size().max_side());
    let irregular = sizeable().filter(|it| is_irregular(it) && plot_of(it).is_none_or(|(_, has_bars)| *has_bars));
    let is_astray = |it: &&Shape| {
        let is_beside = areas.iter().all(|(area, _)| !area.overlaps(it.bounds));
        is_beside && it.form != Form::Frame && it.bounds.size().min_side() > THINNEST * scene.bounds.size().min_side()
    };
    let has_only_points = |area: Rect| {
        let own = || marks().filter(|it| area.contains(it.bounds.center()));
        own().next().is_some() && own().all(Shape::is_point)
    };
    let mut untyped = chart.panels.iter().filter(|it| it.chart_type.is_none()).filter_map(|it| it.region);
    !chart.unread.is_empty()
        || untyped.any(|area| !has_only_points(area))
        || irregular.count() >= FEWEST_MARKS
        || sizeable().filter(is_astray).count() >= FEWEST_MARKS
}
