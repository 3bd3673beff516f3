//! Bubbles and pictograms: one shape drawn at several sizes, each with a printed value.

use kurbo::Rect;

use crate::label::{Stated, is_year};
use crate::model::{AxisName, Chart, ChartType, DataPoint, Mark, Panel, Provenance, Series};
use crate::scene::{Form, Scene, Shape, Text, hull};
use crate::stats::{disparity, range};

/// A picture with this many numbers is not a row of symbols.
const MOST_VALUES: usize = 40;
/// In text heights: the greatest vertical gap from a value to its symbol, and the minimum size of the largest symbol.
const REACH: f64 = 10.0;
const LARGEST: f64 = 4.0;
/// A value is centred on its symbol to within this fraction of the symbol's width.
const CENTRED: f64 = 0.15;
/// The relative tolerance between copies of a shape, on aspect ratio and on the fraction of the box that they fill.
const ALIKE: f64 = 0.1;
/// The widest is at least this many times as wide as the narrowest.
const LEAST_VARIETY: f64 = 1.15;
/// The relative tolerance on width / value for sizes to be proportional to values. It is doubled for areas.
const IN_PROPORTION: f64 = 0.12;
/// A value with lower digit confidence is OCR noise.
const LEGIBLE: f64 = 0.5;

struct Symbol<'a> {
    shape: &'a Shape,
    text: &'a Text,
    stated: Stated,
}

/// The vertical gap between a shape and a text in text heights, if the text is centred on it and within `REACH`.
fn gap(shape: &Shape, text: &Text) -> Option<f64> {
    let it = shape.bounds;
    let gap = (it.y0 - text.centre.y).max(text.centre.y - it.y1).max(0.0) / text.height;
    ((text.centre.x - it.center().x).abs() < (CENTRED * it.width()).max(text.height) && gap < REACH).then_some(gap)
}

fn are_alike(a: &Shape, b: &Shape) -> bool {
    let fills = [a, b].map(|it| it.area() / it.bounds.area());
    // A small shape is a pixel off in either direction.
    let slack = ALIKE + 1.0 / a.bounds.size().min_side().min(b.bounds.size().min_side());
    disparity(a.bounds.aspect_ratio_width(), b.bounds.aspect_ratio_width()) < slack
        && (fills.contains(&0.0) || disparity(fills[0], fills[1]) < slack)
}

/// The copies of the shape `of`, no larger than it, that each have a value, from left to right.
fn copies<'a>(of: &Shape, shapes: &[&'a Shape], values: &[&'a Text]) -> Vec<Symbol<'a>> {
    let mut pairs: Vec<(f64, &Shape, &Text)> = Vec::new();
    for shape in shapes.iter().filter(|it| are_alike(of, it) && it.bounds.area() <= of.bounds.area()) {
        pairs.extend(values.iter().filter_map(|text| Some((gap(shape, text)?, *shape, *text))));
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut symbols: Vec<Symbol> = Vec::new();
    for (_, shape, text) in pairs {
        let is_apart = |it: &Symbol| !std::ptr::eq(it.text, text) && !it.shape.bounds.contains(shape.bounds.center());
        let stated = Stated::find(&text.string).filter(|_| symbols.iter().all(is_apart));
        symbols.extend(stated.map(|stated| Symbol { shape, text, stated }));
    }
    symbols.sort_by(|a, b| a.shape.bounds.x0.total_cmp(&b.shape.bounds.x0));
    symbols
}

/// Whether the sizes are evidently meant to show the values: by area, by width, or at least in their order.
fn show_values(symbols: &[Symbol]) -> bool {
    let width = |it: &Symbol| it.shape.bounds.width();
    let follows = |power: i32| {
        let (least, most) = range(symbols.iter().map(|it| width(it).powi(power) / it.stated.value));
        disparity(least, most) < IN_PROPORTION * f64::from(power)
    };
    let (narrowest, widest) = range(symbols.iter().map(width));
    let are_steps = symbols.iter().all(|it| it.stated.suffix.is_empty() && it.stated.value <= symbols.len() as f64);
    let has_unit =
        symbols.iter().all(|it| it.text.string.contains(['%', '$', '€', '£']) || !it.stated.suffix.is_empty());
    let in_order =
        symbols.iter().all(|a| symbols.iter().all(|b| a.stated.value <= b.stated.value || width(a) > width(b)));
    // Thin bars of similar length pass for copies of one shape, but they differ in one direction only.
    let (lowest, tallest) = range(symbols.iter().map(|it| it.shape.bounds.height()));
    widest > LEAST_VARIETY * narrowest
        && tallest > LEAST_VARIETY.sqrt() * lowest
        && !are_steps
        && symbols.iter().any(|it| it.shape.bounds.size().max_side() > LARGEST * it.text.height)
        && (symbols.len() > 2 || has_unit)
        && (follows(1) || follows(2) || has_unit && in_order && symbols.len() > 2)
}

fn panel(scene: &Scene, symbols: &[Symbol]) -> Panel {
    let series = |Symbol { shape, text, .. }: &Symbol| {
        let words =
            scene.texts.iter().filter(|it| it.string.contains(char::is_alphabetic) && !std::ptr::eq(*it, *text));
        let near = words.filter(|it| gap(shape, it).is_some()).map(|it| (it.centre.distance(text.centre), it));
        let name = near.filter(|it| it.0 < LARGEST * text.height).min_by(|a, b| a.0.total_cmp(&b.0));
        let size = DataPoint::new(shape.bounds.center().x, 0.0, shape.bounds.area());
        let points = vec![DataPoint { label: Some(text.as_value()), ..size }];
        Series::new(
            Mark::Symbol,
            name.map(|it| it.1.string.clone()).unwrap_or_default(),
            scene.true_colour(shape.colour),
            points,
        )
    };
    Panel {
        chart_type: Some(ChartType::Symbols),
        series: symbols.iter().map(series).collect(),
        region: Some(hull(symbols.iter().map(|it| it.shape.bounds.union(it.text.bounds())))),
        provenance: if symbols[0].text.is_exact() { Provenance::Exact } else { Provenance::Ocr },
        ..Panel::default()
    }
}

/// Adds a panel of symbols, replacing any reading of them as points. Does nothing if a panel has a y axis or a colour
/// scale.
pub fn add(scene: &Scene, chart: &mut Chart) {
    let is_value = |text: &&Text| {
        text.digit_confidence > LEGIBLE
            && Stated::find(&text.string).is_some_and(|it| it.value > 0.0 && !is_year(&text.string))
    };
    let values: Vec<&Text> = scene.texts.iter().filter(is_value).take(MOST_VALUES).collect();
    let is_settled = |it: &Panel| it.axis(AxisName::Y1).is_some() || it.is_coloured_by_value();
    if !(2..MOST_VALUES).contains(&values.len()) || chart.panels.iter().any(is_settled) {
        return;
    }
    let may_be_symbol = |it: &&Shape| {
        matches!(it.form, Form::Patch(_) | Form::Dot | Form::Block | Form::Image)
            && (!it.colour.is_pale() || it.form == Form::Image)
            && 3.0 * it.bounds.area() < scene.bounds.area()
            && values.iter().any(|text| gap(it, text).is_some() && it.bounds.size().min_side() > text.height / 2.0)
    };
    let mut shapes: Vec<&Shape> = scene.shapes.iter().filter(may_be_symbol).collect();
    shapes.sort_by(|a, b| b.bounds.area().total_cmp(&a.bounds.area()));
    shapes.truncate(2 * MOST_VALUES);
    let rows = shapes.iter().take(MOST_VALUES / 4).map(|largest| copies(largest, &shapes, &values));
    let Some(symbols) = rows.filter(|it| it.len() > 1 && show_values(it)).min_by_key(|it| usize::MAX - it.len()) else {
        return;
    };
    let panel = panel(scene, &symbols);
    let is_apart = |other: Option<Rect>| other.zip(panel.region).is_none_or(|(other, own)| !other.overlaps(own));
    if chart.panels.iter().all(|it| is_apart(it.region) || it.series.iter().all(|it| it.mark == Mark::Point)) {
        chart.panels.retain(|it| is_apart(it.region));
        chart.unread.retain(|it| is_apart(it.region));
        chart.panels.push(panel);
    }
}
