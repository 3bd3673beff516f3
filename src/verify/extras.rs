//! What a plot shows beside its series: marks that were missed, error bars, reference lines and annotations.

use kurbo::Rect;

use crate::model::{ChartType, Mark, Panel};
use crate::scene::{Form, Scene, Shape, Text};
use crate::stats::{between, disparity, median};

/// An unclaimed block may be a missed bar if its width is within this share of the median bar's.
const SAME_WIDTH: f64 = 0.2;
/// A line or a fill counts as an extra only if it spans this share of the plot's width.
const SPANNING: f64 = 0.4;
/// The `Colour::distance` by which a thin line may be paler than its legend key.
const SAME_COLOUR: u8 = 60;

pub fn find(scene: &Scene, panel: &mut Panel) {
    let (plot, height) = (panel.region.unwrap_or_default(), panel.text_height(scene));
    let inner = plot.inflate(-0.5 * height, -0.5 * height);
    let labels: Vec<Rect> = panel.labels_mut().filter_map(|label| Some(label.drawn?.0)).collect();
    let keys: Vec<Rect> = panel.legend.iter().filter_map(|entry| entry.key).collect();
    let is_own = |it: &&Shape| {
        inner.contains(it.bounds.center()) && !it.colour.is_pale() && !keys.iter().any(|key| key.overlaps(it.bounds))
    };
    let shapes = || scene.shapes.iter().filter(is_own);

    // Transpose horizontal bars, so that the tests below can assume vertical ones.
    let is_upright = panel.chart_type != Some(ChartType::HorizontalBar);
    let framed = |it: Rect| if is_upright { it } else { Rect::new(it.y0, it.x0, it.y1, it.x1) };
    let points = panel.series.iter().flat_map(|it| &it.points);
    let mut bars: Vec<Rect> = points.filter_map(|it| panel.box_of(it)).map(framed).collect();
    bars.sort_by(|a, b| a.x0.total_cmp(&b.x0));
    let width = median(bars.iter().map(Rect::width));
    let beside = |it: Rect| between(&bars, |bar| bar.x0, it.x0 - 2.0 * width, it.x1).iter();
    let is_missed = |it: Rect| {
        disparity(it.width(), width) < SAME_WIDTH
            && it.height() > height
            && beside(it).map(|bar| bar.intersect(it).area()).sum::<f64>() < 0.5 * it.area()
    };
    let is_error_bar = |it: Rect| {
        it.height() > it.width()
            && beside(it).any(|bar| {
                (bar.center().x - it.center().x).abs() < 0.1 * width
                    && it.height() < bar.height()
                    && [bar.y0, bar.y1].iter().any(|end| (it.y0 - height / 4.0..it.y1 + height / 4.0).contains(end))
            })
    };
    let is_unknown = |it: &Shape| {
        let colour = scene.true_colour(it.colour);
        it.bounds.width() > SPANNING * plot.width()
            && panel.series.iter().all(|own| own.mark == Mark::Bar || own.colour.distance(colour) > SAME_COLOUR)
    };
    let is_remark = |text: &&Text| {
        inner.contains(text.centre)
            && text.confidence > 0.5
            && text.string.chars().count() > 2
            && !labels.iter().any(|it| it.contains(text.centre))
            && !panel.series.iter().any(|it| it.name.contains(&text.string))
            && !panel.title.contains(&text.string)
    };
    let extras = [
        (
            "error bars",
            2 * shapes().filter(|it| it.form == Form::Rule && is_error_bar(framed(it.bounds))).count()
                > bars.len().max(2),
        ),
        (
            "further lines",
            shapes()
                .any(|it| (it.form == Form::Line || it.form == Form::Rule && it.colour.has_hue()) && is_unknown(it)),
        ),
        ("shaded regions", bars.is_empty() && shapes().any(|it| matches!(it.form, Form::Patch(_)) && is_unknown(it))),
        ("annotations", scene.texts.iter().any(|it| is_remark(&it))),
    ];
    panel.verification.has_other_marks =
        !bars.is_empty() && shapes().any(|it| it.form == Form::Block && is_missed(framed(it.bounds)));
    panel.verification.extras = extras.into_iter().filter(|it| it.1).map(|it| it.0.to_owned()).collect();
}
