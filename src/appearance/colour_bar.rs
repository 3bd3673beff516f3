//! Colour bars: a row or a column of numbers, and beside it a strip whose colour changes along it and not across it.

use kurbo::{Affine, Point, Rect};

use super::nearest;
use crate::label::value_of;
use crate::model::{AxisName, ChartType, ColourScale, Panel};
use crate::read::UprightFigure;
use crate::read::raster::bitmap::blended;
use crate::scene::{Colour, Scene, Shape, Text, hull};
use crate::stats::median;

/// In text heights: how far from the numbers the strip is sought, and the step of that search.
const REACH: (f64, f64) = (2.6, 0.14);
/// In text heights: the widest strip, the shortest, and the widest gap between two of its numbers.
const WIDEST: f64 = 9.0;
const SHORTEST: f64 = 4.0;
const WIDEST_GAP: f64 = 25.0;
/// The region is resampled so that its numbers are this many pixels high.
const TEXT_PIXELS: f64 = 9.0;
/// Pixels of one colour differ by this much through noise.
const NOISE: u8 = 20;
/// The fewest distinct colours in a colour scale. `STOPS` is the number of samples that describe it.
const FEWEST_COLOURS: usize = 5;
const STOPS: usize = 17;
/// A picture with more free numbers is a table or an annotated grid.
const MOST_NUMBERS: usize = 300;

/// Exchanges x and y, so that a row can be treated as a column.
const TRANSPOSED: Affine = Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);

/// Groups numbers into roughly monotonic columns. With `frame` set to `TRANSPOSED`, the columns are rows.
fn columns<'a>(numbers: &[&'a Text], frame: Affine) -> Vec<Vec<&'a Text>> {
    let mut columns: Vec<Vec<&Text>> = Vec::new();
    let mut numbers = numbers.to_vec();
    numbers.sort_by(|a, b| (frame * a.centre).y.total_cmp(&(frame * b.centre).y));
    for text in numbers {
        let own = frame.transform_rect_bbox(text.bounds());
        let goes_on = |column: &&mut Vec<&Text>| {
            let last = frame.transform_rect_bbox(column[column.len() - 1].bounds());
            last.x0 < own.x1 && own.x0 < last.x1 && (0.0..WIDEST_GAP * text.height).contains(&(own.y0 - last.y1))
        };
        match columns.iter_mut().find(goes_on) {
            Some(column) => column.push(text),
            None => columns.push(vec![text]),
        }
    }
    columns.retain(|column| {
        let values: Vec<f64> = column.iter().filter_map(|text| value_of(&text.string)).collect();
        // OCR may drop minus signs, so allow the magnitudes to change direction once.
        let turns =
            values.windows(3).filter(|it| (it[1].abs() - it[0].abs()) * (it[2].abs() - it[1].abs()) < 0.0).count();
        values.len() > 1 && (turns <= 1 || values.is_sorted() || values.iter().rev().is_sorted())
    });
    columns
}

/// The range of a line of pixels that is a colour scale, if any: `labelled`, extended to the background at both ends.
fn scale_in(line: &[Colour], labelled: std::ops::Range<usize>, ground: Colour) -> Option<std::ops::Range<usize>> {
    let is_ink = |at: &usize| line[*at].distance(ground) > NOISE;
    let middle = labelled.start.midpoint(labelled.end);
    let start = (0..labelled.start).rev().take_while(is_ink).last().unwrap_or(labelled.start);
    let end = (labelled.end..line.len()).take_while(is_ink).last().map_or(labelled.end, |it| it + 1);
    // Trim the strip's outline from both ends.
    let inner = (start + 2).min(middle)..end.saturating_sub(2).max(middle);
    let mut steps: Vec<Colour> = line[inner.clone()].to_vec();
    steps.dedup_by(|next, kept| next.distance(*kept) <= NOISE);
    let is_new = |at: &usize| steps[..*at].iter().all(|it| it.distance(steps[*at]) > NOISE);
    let distinct = (0..steps.len()).filter(is_new).count();
    // Reject pictures, whose colours repeat, and legends, which have background between their swatches.
    let is_whole = 4 * inner.clone().filter(is_ink).count() > 3 * inner.len();
    // The colour bar of a yes-or-no variable has two vivid colours, and little else where they meet.
    let ends = [steps.first()?, steps.last()?];
    let in_ends = line[inner.clone()].iter().filter(|it| ends.iter().any(|end| end.distance(**it) <= NOISE)).count();
    let is_binary =
        (2..=4).contains(&steps.len()) && ends.iter().all(|it| it.has_hue()) && 20 * in_ends > 19 * inner.len();
    ((distinct >= FEWEST_COLOURS || is_binary) && 3 * distinct > 2 * steps.len() && is_whole).then_some(inner)
}

/// The colour bar beside the numbers whose box, in `frame`, is `labels`. `way` is -1 for their left, 1 for their right.
fn beside(figure: &UprightFigure, frame: Affine, labels: Rect, way: f64, height: f64) -> Option<ColourScale> {
    let edge = if way < 0.0 { labels.x0 } else { labels.x1 };
    let room = Rect::new(edge, labels.y0, edge + way * (WIDEST + REACH.0) * height, labels.y1).abs();
    let room = room.inflate(0.0, labels.height().min(WIDEST_GAP * height));
    let (image, back) = figure.pixels(frame.transform_rect_bbox(room), TEXT_PIXELS / height);
    let (to_pixels, pitch) = (back.inverse(), height / TEXT_PIXELS);
    let line = |aside: f64| -> Vec<Colour> {
        let places = (0..(room.height() / pitch) as usize).map(|at| room.y0 + at as f64 * pitch);
        places.map(|y| blended(&image, to_pixels * (frame * Point::new(edge + way * aside * height, y)))).collect()
    };
    let row = |y: f64| ((y - room.y0) / pitch) as usize;
    let (labelled, ground) =
        (row(labels.y0 + height / 2.0)..row(labels.y1 - height / 2.0), Colour::middle(&mut line(0.1)));
    (2..=(REACH.0 / REACH.1) as u32).map(|step| f64::from(step) * REACH.1).find_map(|aside| {
        let colours = line(aside);
        let own = scale_in(&colours, labelled.clone(), ground)?;
        let likeness = |other: Vec<Colour>| own.clone().filter(|&at| other[at].distance(colours[at]) <= NOISE).count();
        // The colours must repeat one step further out but not `WIDEST` further, unlike at the edge of a heat map.
        let is_strip =
            10 * likeness(line(aside + REACH.1)) > 9 * own.len() && 2 * likeness(line(aside + WIDEST)) < own.len();
        let stop = |at: usize| colours[own.start + at * (own.len() - 1) / (STOPS - 1)];
        let mut stops: Vec<Colour> = (0..STOPS).map(stop).collect();
        if frame == Affine::IDENTITY {
            stops.reverse();
        }
        let [top, bottom] = [own.start, own.end].map(|at| room.y0 + at as f64 * pitch);
        let bar = Rect::new(edge + way * aside * height, top, edge + way * (aside + 1.5) * height, bottom).abs();
        is_strip.then(|| ColourScale {
            colours: stops,
            region: Some(frame.transform_rect_bbox(bar)),
            ..ColourScale::default()
        })
    })
}

/// Whether a vector drawing has a narrow fill beside the numbers. If not, rendering the region can be skipped.
fn has_strip(scene: &Scene, frame: Affine, labels: Rect, way: f64, height: f64) -> bool {
    let edge = if way < 0.0 { labels.x0 } else { labels.x1 };
    let near = Rect::new(edge, labels.y0, edge + way * REACH.0 * height, labels.y1).abs();
    let painted = |it: &&Shape| it.form == crate::scene::Form::Image || !it.colour.is_pale() && !it.is_point();
    let boxes = scene.shapes.iter().filter(painted).map(|it| frame.transform_rect_bbox(it.bounds));
    let narrow = boxes.filter(|it| (2.0 * REACH.1..WIDEST).contains(&(it.width() / height)) && it.overlaps(near));
    narrow.map(|it| it.intersect(near).height()).sum::<f64>() > 0.7 * labels.height()
}

/// Drops a Y2 axis whose labels belong to a colour bar, since a thin one looks like an axis line. Bar and area charts
/// keep the axis, since a stack can look like a colour bar.
pub fn take_labels(scale: &ColourScale, panel: &mut Panel) {
    let (Some(bar), false) = (scale.region, panel.has_bars() || panel.chart_type == Some(ChartType::Area)) else {
        return;
    };
    let is_beside = |labels: Rect| {
        bar.inflate(labels.width() + bar.width(), 0.0).overlaps(labels) && bar.height() > labels.height() / 2.0
    };
    let count = panel.axes.len();
    panel
        .axes
        .retain(|axis| axis.name != AxisName::Y2 || !axis.placement.as_ref().is_some_and(|it| is_beside(it.region)));
    if panel.axes.len() < count {
        panel.series.iter_mut().for_each(|series| series.axis = None);
    }
}

/// Each colour bar, with the index of the panel that it is nearest to.
pub fn find(scene: &Scene, figure: &UprightFigure, panels: &[Panel]) -> Vec<(usize, ColourScale)> {
    let plots: Vec<Rect> = panels.iter().map(|panel| panel.region.unwrap_or_default()).collect();
    // Exclude the labels of real axes. Those of a Y2 or a lone axis stay, as they may be a colour bar's.
    let axes =
        panels.iter().filter(|it| it.axes.len() > 1).flat_map(|it| &it.axes).filter(|it| it.name != AxisName::Y2);
    let mut taken: Vec<Rect> = axes.filter_map(|axis| Some(axis.placement.as_ref()?.region)).collect();
    // Exclude the values printed on bars and pies, since a strip through those changes colour too.
    taken.extend(
        panels.iter().filter(|it| it.has_bars() || it.chart_type == Some(ChartType::Pie)).filter_map(|it| it.region),
    );
    let is_free = |text: &&Text| taken.iter().all(|it| !it.contains(text.centre)) && value_of(&text.string).is_some();
    let numbers: Vec<&Text> = scene.texts.iter().filter(|_| !panels.is_empty()).filter(is_free).collect();
    let frames = [Affine::IDENTITY, TRANSPOSED].into_iter().filter(|_| numbers.len() < MOST_NUMBERS);
    let bar = |(frame, column): (Affine, Vec<&Text>)| {
        let height = median(column.iter().map(|text| text.height));
        let labels = frame.transform_rect_bbox(hull(column.iter().map(|text| text.bounds())));
        let is_likely = |way: &f64| {
            labels.height() > SHORTEST * height
                && (!column[0].is_exact() || has_strip(scene, frame, labels, *way, height))
        };
        let scale =
            [-1.0, 1.0].into_iter().filter(is_likely).find_map(|way| beside(figure, frame, labels, way, height))?;
        let room = scale.region?.union(frame.transform_rect_bbox(labels)).inflate(REACH.0 * height, REACH.0 * height);
        let texts = scene.texts.iter().filter(|it| room.contains(it.centre)).map(|it| it.string.clone()).collect();
        Some((nearest(&plots, scale.region?)?.0, ColourScale { texts, ..scale }))
    };
    frames.flat_map(|frame| columns(&numbers, frame).into_iter().map(move |it| (frame, it))).filter_map(bar).collect()
}
