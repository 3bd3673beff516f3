//! Pies and donuts: the wedges of a disc, each with its name and its printed value.

use kurbo::Point;

use super::free_text::FreeText;
use super::legend::Legend;
use crate::label::Stated;
use crate::model::{ChartType, DataPoint, Mark, Panel, Series};
use crate::scene::{Disc, Scene, Text, Wedge};
use crate::stats::median;

/// A label outside a pie starts within this fraction of the radius from its edge.
const REACH: f64 = 0.6;

/// The point that ties a label to its wedge: its centre if on the disc, or else its side nearest to the disc.
fn anchor(disc: &Disc, text: &Text) -> Point {
    if disc.offset(text.centre).hypot() < 1.0 {
        return text.centre;
    }
    let bounds = text.bounds();
    Point::new(disc.centre.x.clamp(bounds.x0, bounds.x1), text.centre.y)
}

/// Sorts labels by angle and gives each one's wedge. With one label per wedge, matches them in cyclic order, since
/// labels are often pushed aside.
fn wedges_of(disc: &Disc, labels: &mut [&Text]) -> Vec<Option<usize>> {
    let turn = |text: &Text| disc.turn_of(anchor(disc, text));
    labels.sort_by(|a, b| turn(a).total_cmp(&turn(b)));
    let count = disc.wedges.len();
    let miss = |text: &Text, wedge: usize| {
        let wedge = disc.wedges[wedge];
        wedge.distance(turn(text)).min(wedge.distance(disc.turn_of(text.centre)))
    };
    if labels.len() == count {
        let total = |shift: usize| (0..count).map(|at| miss(labels[at], (at + shift) % count)).sum::<f64>();
        let shift = (0..count).min_by(|&a, &b| total(a).total_cmp(&total(b))).unwrap_or(0);
        if total(shift) < 0.015 * count as f64 {
            return (0..count).map(|at| Some((at + shift) % count)).collect();
        }
    }
    labels.iter().map(|text| disc.wedges.iter().position(|wedge| wedge.distance(turn(text)) == 0.0)).collect()
}

/// The labels of each wedge, from the top down.
fn labels_by_wedge<'a>(disc: &Disc, mut labels: Vec<&'a Text>) -> Vec<Vec<&'a Text>> {
    let mut owned = vec![Vec::new(); disc.wedges.len()];
    for (wedge, text) in wedges_of(disc, &mut labels).into_iter().zip(labels) {
        wedge.into_iter().for_each(|wedge| owned[wedge].push(text));
    }
    owned.iter_mut().for_each(|texts| texts.sort_by(|a, b| a.centre.y.total_cmp(&b.centre.y)));
    owned
}

/// Matches a column of percentages beside the disc to the wedges by rank: the largest goes to the largest wedge.
fn listed<'a>(scene: &'a Scene, disc: &Disc) -> Option<Vec<Vec<&'a Text>>> {
    let beside = scene.texts.iter().filter(|text| (1.1..5.0).contains(&disc.offset(text.centre).hypot()));
    let percents = beside.filter_map(|text| Some((text, Stated::find(&text.string).filter(Stated::is_percent)?.value)));
    let mut percents: Vec<(&Text, f64)> = percents.collect();
    let is_column = |end: usize| {
        percents.iter().all(|it| (it.0.ends()[end].x - percents[0].0.ends()[end].x).abs() < 1.2 * it.0.height)
    };
    if percents.len() != disc.wedges.len() || percents.len() < 3 || !(is_column(0) || is_column(1)) {
        return None;
    }
    percents.sort_by(|a, b| a.1.total_cmp(&b.1));
    let rank =
        |at: usize| (0..percents.len()).filter(|&it| (disc.wedges[it].area, it) < (disc.wedges[at].area, at)).count();
    Some((0..percents.len()).map(|at| vec![percents[rank(at)].0]).collect())
}

/// The unclaimed texts on and around a disc, except titles and texts that are nearer to another disc.
fn labels<'a>(scene: &Scene, disc: &Disc, free_text: &FreeText<'a>) -> Vec<&'a Text> {
    let reach = |disc: &Disc, text: &Text| 1.0 + (disc.offset(anchor(disc, text)).hypot() - 1.0) * disc.aspect;
    let is_own = |text: &&Text| {
        let own = reach(disc, text);
        let is_central = disc.offset(text.centre).hypot() < disc.hole.max(0.15);
        own < 1.0 + REACH
            && !is_central
            && text.confidence > 0.15
            && scene.discs.iter().all(|it| reach(it, text) >= own)
    };
    let near: Vec<&Text> = free_text.free().filter(is_own).collect();
    let height = median(near.iter().map(|text| text.height));
    // A title or a source line may lie as near as the labels do.
    let is_caption = |text: &Text| {
        let beyond = (text.centre.y - disc.centre.y).abs() - disc.radius * disc.aspect.sqrt();
        beyond > 0.0 && (text.length > 1.3 * disc.radius || beyond > 4.0 * height || text.height > 1.5 * height)
    };
    near.into_iter().filter(|text| !is_caption(text)).collect()
}

/// Splits labels into values and slice names. If there are percentages, no other number is a value.
fn values_and_names<'a>(disc: &Disc, labels: Vec<&'a Text>) -> (Vec<&'a Text>, Vec<&'a Text>) {
    let (mut values, mut names): (Vec<&Text>, Vec<&Text>) =
        labels.into_iter().partition(|text| Stated::find(&text.string).is_some());
    let is_percent = |text: &&Text| Stated::find(&text.string).is_some_and(|it| it.is_percent());
    let is_year = |text: &&Text| crate::label::is_year(&text.string);
    let has_percents = values.iter().any(is_percent);
    let years_are_names = has_percents
        || values.iter().filter(|it| is_year(it)).count() >= disc.wedges.len() && values.len() > disc.wedges.len()
        || values.iter().all(is_year);
    names.extend(values.extract_if(.., |text| years_are_names && is_year(text)));
    values.retain(|text| is_percent(text) || !has_percents);
    (values, names)
}

fn slices(scene: &Scene, disc: &Disc, legend: &Legend, free_text: &FreeText) -> Vec<Series> {
    let (values, names) = values_and_names(disc, labels(scene, disc, free_text));
    let keys = legend.keys_of(&disc.wedges.iter().map(|wedge| wedge.colour).collect::<Vec<_>>());
    let (values, names) = match listed(scene, disc).filter(|_| keys.iter().any(Option::is_none) || !has_values(legend))
    {
        Some(listed) => (listed, vec![Vec::new(); keys.len()]),
        None => (labels_by_wedge(disc, values), labels_by_wedge(disc, names)),
    };
    let slice = |(at, wedge): (usize, &Wedge)| {
        let (values, names, key) = (&values[at], &names[at], keys[at]);
        let in_legend = key.filter(|key| has_values(legend) && key.label.stated().is_some());
        let label = match values[..] {
            [only] => Some(only.as_value()),
            [] => in_legend.map(|key| key.label.clone()),
            _ => None,
        };
        let words = label.as_ref().and_then(|it| it.stated()).map(|it| it.words).unwrap_or_default();
        // If a slice is named on the disc, ignore names outside it, which may be the last line of a title.
        let is_on_disc = |text: &Text| disc.offset(text.centre).hypot() < 1.0;
        let lines = names
            .iter()
            .filter(|text| is_on_disc(text) || !names.iter().any(|it| is_on_disc(it)))
            .map(|text| text.string.as_str())
            .chain([words.as_str()]);
        let own = lines.collect::<Vec<_>>().join(" ").trim().to_owned();
        let name = key.filter(|_| in_legend.is_none()).map_or(own, |key| key.label.text.clone());
        let point = DataPoint { label, ..DataPoint::new(0.0, wedge.start, wedge.start + wedge.area) };
        Series::new(Mark::Slice, name, scene.true_colour(wedge.colour), vec![point])
    };
    disc.wedges.iter().enumerate().map(slice).collect()
}

/// Whether the legend gives each slice's share, and not only its name.
fn has_values(legend: &Legend) -> bool {
    let is_share = |label: &str| Stated::find(label).is_some_and(|it| it.is_percent());
    legend.keys.iter().all(|key| is_share(&key.label.text))
}

/// The panel of a disc, or `None` if fewer than two slices have a name or a value.
pub fn panel(scene: &Scene, disc: &Disc, legend: &Legend, free_text: &mut FreeText) -> Option<Panel> {
    let mut series = slices(scene, disc, legend, free_text);
    // If all other slices have values, an unlabelled sliver is just the blurred edge between two of them.
    let is_blank = |slice: &Series| slice.name.is_empty() && slice.points[0].label.is_none();
    let is_sliver = |slice: &Series| is_blank(slice) && slice.points[0].to - slice.points[0].from < 0.02;
    if series.iter().all(|slice| slice.points[0].label.is_some() || is_sliver(slice)) {
        series.retain(|slice| !is_sliver(slice));
    }
    let is_told = |slice: &&Series| !is_blank(slice);
    let is_pie = series.iter().filter(is_told).count() > 1;
    let region = disc.bounds();
    let height = crate::scene::usual_height(&scene.texts);
    let mut title = free_text.title(region.inflate(disc.radius, 0.0), height);
    if series.iter().any(|it| it.name == title || it.points[0].label.as_ref().is_some_and(|label| label.text == title))
    {
        title.clear();
    }
    is_pie.then(|| Panel {
        chart_type: Some(ChartType::Pie),
        title,
        region: Some(region),
        tilted: disc.elongation > 1.3 || disc.aspect < 1.0,
        legend: legend.entries(scene),
        series,
        ..Panel::default()
    })
}
