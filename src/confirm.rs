//! Rereads a panel that a rule fired on, to catch false positives. Findings are rare, so this may be slow.
//!
//! The layout network must find the same kind of plot in a crop of the panel. Each OCR label must read the same in a
//! wider crop at another scale.

use kurbo::Rect;
use serde::{Deserialize, Serialize};

use crate::label::Stated;
use crate::model::{ChartType, Label, Panel, Provenance};
use crate::read::raster::{OcrResult, letter_shapes};
use crate::read::{Content, ReadError, UprightFigure};
use crate::scene::{PlotArea, PlotKind, Scene, Text, hull};
use crate::stats::median;

/// The cap heights, in pixels, at which labels are reread. The second is for labels that fail at the first.
const REREADING_HEIGHTS: [f64; 2] = [12.0, 16.5];
/// Bounds the crop of a large panel with small text.
const MOST_PIXELS: f64 = 3e6;
/// How far the crops extend past the labels, in text heights.
const MARGIN: f64 = 3.0;
/// The layout network must give the first reading's chart kind and depth at least this probability.
const PLAUSIBLE: f64 = 0.2;
/// OCR results with less confidence are ignored as noise.
const SPECK: f64 = 0.2;
/// 3D marks extend past their measured plot by up to this share of its size. Bars with no axis may need as much margin
/// to be recognised as a chart.
const OVERHANG: f64 = 0.5;

/// The result of rereading a panel.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Review {
    /// The panel, with unconfirmed labels blanked.
    pub panel: Panel,
    /// A message that names one unconfirmed label, if there is any.
    pub correction: Option<String>,
    /// How the layout network and geometry disagree on it, if they do.
    pub alternative: Option<Alternative>,
}

/// Another way to see a panel. A finding must hold either way.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Alternative {
    /// The panel under this interpretation, or `None` if it is no chart at all.
    pub panel: Option<Panel>,
    /// The reason for the doubt, as shown to the user.
    pub reason: String,
}

/// Rereads a panel's OCR labels and reruns the layout network on it.
pub fn review(content: &Content, panel: &Panel) -> Result<Review, ReadError> {
    let mut review = Review { panel: panel.clone(), correction: None, alternative: None };
    let Some(region) = panel.region else { return Ok(review) };
    let figure = UprightFigure::new(content, panel.turn);
    let drawn: Vec<(Rect, f64)> = review.panel.labels_mut().filter_map(|label| label.drawn).collect();
    let height = if drawn.is_empty() {
        region.size().min_side() / REREADING_HEIGHTS[1]
    } else {
        median(drawn.iter().map(|it| it.1))
    };
    // The crop around the plot and the labels within `near` of it. A shared axis may be several panels away.
    let extent = |near: f64| {
        let labels = drawn.iter().map(|it| it.0).filter(|it| region.inflate(near, near).overlaps(*it));
        hull(labels.chain([region])).inflate(MARGIN * height, MARGIN * height)
    };
    let mut scene = Scene::default();
    if panel.provenance == Provenance::Ocr {
        let refuted;
        (scene.texts, refuted) = reread(&figure, extent(f64::MAX), height, &mut review.panel)?;
        review.correction = refuted.map(|label| format!("the label \"{label}\" reads otherwise at another scale"));
        crate::verify::stacks(&scene, &figure, &mut review.panel);
    } else {
        scene = figure.exact_scene();
    }
    // The layout network has no class for symbol charts. Their evidence is that the sizes follow the values.
    if panel.chart_type == Some(ChartType::Symbols) {
        return Ok(review);
    }
    let is_bare = panel.has_bars() && panel.axis(panel.value_axis()).is_none();
    // With no value axis to bound them, the network may see only some of the bars.
    let is_part = |plot: &&PlotArea| is_bare && region.contains(plot.bounds.center());
    let mut look = |overhang: f64| -> Result<Option<PlotArea>, ReadError> {
        let around = region.inflate(overhang * region.width(), overhang * region.height());
        figure.add_layout(&mut scene, extent(2.0 * MARGIN * height).union(around))?;
        Ok(scene.layout.as_ref().and_then(|it| it.plot_at(region).or_else(|| it.plots.iter().find(is_part))).copied())
    };
    let seen = match look(if panel.depth > 0.0 { OVERHANG } else { 0.0 })? {
        None if is_bare && panel.depth == 0.0 => look(OVERHANG)?,
        seen => seen,
    };
    review.alternative =
        alternative(&review.panel, seen.as_ref()).map(|(panel, reason)| Alternative { panel, reason: reason.into() });
    Ok(review)
}

/// The layout network's classes that are compatible with a chart type, in that confusing them changes no finding.
fn kinds_of(chart_type: ChartType) -> &'static [PlotKind] {
    match chart_type {
        ChartType::Bar | ChartType::Histogram => &[PlotKind::Bars],
        ChartType::HorizontalBar => &[PlotKind::HorizontalBars],
        ChartType::RangeBar => &[PlotKind::Ranges, PlotKind::Bars, PlotKind::HorizontalBars, PlotKind::Points],
        ChartType::Line | ChartType::Scatter => &[PlotKind::Lines, PlotKind::Points, PlotKind::Areas],
        ChartType::Area => &[PlotKind::Areas],
        ChartType::Heatmap => &[PlotKind::Heatmap, PlotKind::Map, PlotKind::Bars, PlotKind::HorizontalBars],
        ChartType::Map => &[PlotKind::Map, PlotKind::Heatmap],
        ChartType::Pie => &[PlotKind::Pie],
        ChartType::Symbols => &PlotKind::ALL,
    }
}

/// How the panel differs according to the plot that the layout network has `seen`, and why. `None` if they agree.
fn alternative(panel: &Panel, seen: Option<&PlotArea>) -> Option<(Option<Panel>, &'static str)> {
    let ruled = panel.axes.iter().filter(|axis| axis.placement.as_ref().is_some_and(|it| it.ruled)).count();
    let is_plain = ruled > 1 && panel.depth == 0.0 && panel.has_bars() && !panel.series.is_empty();
    // The network can mistake hollow bars for other marks, so trust a vector file's exact rectangles over it.
    let are_hollow = |seen: &&PlotArea| {
        let is_other_marks = seen.kind().has_axes() && seen.kind() != PlotKind::Heatmap && !seen.is_solid();
        is_plain && panel.provenance == Provenance::Exact && is_other_marks
    };
    let Some(seen) = seen.filter(|it| !are_hollow(it)) else {
        // Measured bars between two ruled axes need no second opinion, and nor do the slices of a pie.
        let is_pie = panel.chart_type == Some(ChartType::Pie) && !panel.series.is_empty();
        return (!is_plain && !is_pie).then_some((None, "a closer look finds no plot there"));
    };
    let retyped = |chart_type| Some(Panel { chart_type, baseline: None, series: Vec::new(), ..panel.clone() });
    let chance = |it: ChartType| kinds_of(it).iter().map(|kind| seen.chance(*kind)).sum::<f64>();
    let has_lengths = panel.has_bars() || panel.chart_type == Some(ChartType::Area);
    match (panel.depth > 0.0, seen.is_solid()) {
        (true, false) if seen.depth < PLAUSIBLE => Some((None, "its marks look flat on a closer look")),
        (false, true) => Some((Some(Panel { tilted: true, ..panel.clone() }), "its marks may have depth")),
        // If the panel has two axes, ignore a predicted kind that has none, such as a pie.
        (false, false)
            if panel.chart_type.is_some_and(|it| chance(it) < PLAUSIBLE)
                && (seen.kind().has_axes() || panel.axes.len() < 2) =>
        {
            Some((
                retyped(ChartType::of(seen.kind())).filter(|_| seen.has_axes()),
                "a closer look sees another kind of chart",
            ))
        }
        // 3D bars can seldom be measured, but they hardly ever float.
        (true, true) if panel.has_bars() && starts_far_from_zero(panel) => None,
        _ => (has_lengths && panel.baseline.is_none())
            .then(|| (retyped(Some(ChartType::RangeBar)), "its marks could not be measured")),
    }
}

/// Whether the value axis starts so many steps from zero that labels missed by OCR cannot explain it.
fn starts_far_from_zero(panel: &Panel) -> bool {
    const STEPS: f64 = 3.0;
    let ticks = panel.axis(panel.value_axis()).into_iter().flat_map(|axis| axis.legible());
    let mut values = ticks.filter_map(|tick| crate::label::value_of(&tick.label.text));
    values.next().zip(values.next()).is_some_and(|(first, second)| first > STEPS * (second - first).abs())
}

/// Reruns OCR and blanks the labels that it does not confirm. Returns the text found at the first scale, and one
/// blanked label, preferably with a digit.
fn reread(
    figure: &UprightFigure,
    region: Rect,
    height: f64,
    panel: &mut Panel,
) -> Result<(Vec<Text>, Option<String>), ReadError> {
    let mut open: Vec<&mut Label> = panel.labels_mut().filter(|it| it.drawn.is_some() && !it.text.is_empty()).collect();
    let mut first = None;
    for wanted in REREADING_HEIGHTS {
        let labelled = hull(open.iter().filter_map(|it| Some(it.drawn?.0))).inflate(MARGIN * height, MARGIN * height);
        let region = if first.is_none() { region } else { labelled };
        let (image, back) = figure.pixels(region, (wanted / height).min((MOST_PIXELS / region.area()).sqrt()));
        let mut lettered = OcrResult::plainly(&image)?;
        let mut texts = std::mem::take(&mut lettered.texts);
        texts.retain(|text| text.confidence > SPECK);
        texts.iter_mut().for_each(|text| text.transform(back));
        // The detector sometimes misses a lone `1` or `0` at every scale, so recognise such labels' boxes directly.
        let unseen = open.iter().filter_map(|it| it.drawn).filter(|it| reading(it.0, &texts).is_empty());
        let boxes = unseen.map(|(bounds, height)| Text::in_box(back.inverse() * bounds, height / back.scale)).collect();
        let mut others = lettered.read_boxes(boxes)?;
        others.iter_mut().for_each(|text| text.transform(back));
        texts.extend(others);
        open.retain(|label| label.drawn.is_none_or(|(bounds, _)| !is_borne_out(&label.text, &reading(bounds, &texts))));
        first.get_or_insert(texts);
        if open.is_empty() {
            break;
        }
    }
    let refuted =
        open.iter().max_by_key(|label| label.text.contains(|it: char| it.is_ascii_digit())).map(|it| it.text.clone());
    open.into_iter().for_each(|label| (label.text, label.confidence) = (String::new(), 0.0));
    Ok((first.unwrap_or_default(), refuted))
}

/// The words that stand in a box or reach into it, in reading order.
fn reading(bounds: Rect, texts: &[Text]) -> Vec<&str> {
    let is_there = |text: &&Text| bounds.contains(text.centre) || text.contains(bounds.center());
    let mut there: Vec<&Text> = texts.iter().filter(is_there).collect();
    there.sort_by_key(|text| {
        let offset = (text.centre - bounds.center()) / text.height;
        (text.direction().cross(offset).round() as i64, text.direction().dot(offset) as i64)
    });
    there.into_iter().map(|text| text.string.as_str()).collect()
}

/// Whether a label is one of the lines that were read in its place, or all of them together.
///
/// Ignores what OCR cannot read reliably: case, spaces, the kind of dash, `o` against `0`, and `l` or `i` against `1`.
fn is_borne_out(label: &str, lines: &[&str]) -> bool {
    let plain = |text: &str| -> String {
        letter_shapes(text)
            .to_lowercase()
            .replace(['−', '–'], "-")
            .replace('o', "0")
            .replace(['l', 'i'], "1")
            .split_whitespace()
            .collect()
    };
    // For a label that mixes a value with words, compare only the value.
    let value = |text: &str| Stated::find(text).filter(|it| !it.words.is_empty()).map(|it| (it.value, it.suffix));
    let is_same = |line: &str| plain(line) == plain(label) || value(label).is_some_and(|it| Some(it) == value(line));
    is_same(&lines.join(" ")) || lines.iter().copied().any(is_same)
}
