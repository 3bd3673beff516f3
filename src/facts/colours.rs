//! Facts about a panel's colours: those of its series, of its legend, and of its colour scale.

use schemars::JsonSchema;
use serde::Serialize;

use crate::label::value_of;
use crate::model::{ColourScale, Entry, Panel, Provenance, Series};
use crate::scene::Colour;

/// Colours with less Oklch chroma than this are too dull to count as a hue.
const VIVID: f64 = 0.12;
/// Each hue's name and the Oklch angle, in degrees, at which it ends.
const HUES: [(&str, f64); 8] = [
    ("red", 42.0),
    ("orange", 80.0),
    ("yellow", 122.0),
    ("green", 175.0),
    ("cyan", 235.0),
    ("blue", 285.0),
    ("purple", 350.0),
    ("red", 360.0),
];
/// Colours that are closer than this in Oklab are hard to tell apart for any reader.
const ALIKE_FOR_ALL: f64 = 0.1;
/// Caps the pairwise comparison of legend entries, and the length of the result of `distinct`.
const MOST_ENTRIES: usize = 100;

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct ColourFacts {
    /// The distinct colours of the panel's marks, as in `#1f77b4`, except those that a source file leaves to its theme.
    colours: Vec<String>,
    /// The labels of the first two legend entries whose keys (swatches) have the same colour and
    /// style, or an empty list.
    same_keys: Vec<String>,
    /// How many legend entries have the same colour and style as an earlier entry.
    same_key_count: u32,
    /// The number of entries after which the legend's colours repeat in the same order, or 0 if they do not.
    legend_cycle: u32,
    /// How many measured series have the colour of `same_keys`. In a raster image, lines of one
    /// colour count as one series.
    same_key_series: u32,
    /// The labels of the two legend entries that look most alike to a colour-blind reader, among those that share a
    /// style but clearly differ in colour to others.
    confusable_keys: Vec<String>,
    /// The Oklab distance between the colours of `confusable_keys` for a colour-blind reader: 0.02 is just noticeable.
    /// It is 1 if there is no such pair.
    confusable_distance: f64,
    /// The colour vision deficiency under which `confusable_keys` look most alike.
    #[schemars(extend("enum" = ["deuteranopia", "protanopia", "none"]))]
    deficiency: &'static str,
    /// The colours of the colour bar or colour map, sampled at even steps, or an empty list.
    colour_scale: Vec<String>,
    /// The name of the colour map in lower case, if a source file gives a name instead of colours.
    colour_scale_name: String,
    /// The vivid hues that the colour scale passes through, in order, out of `red`, `orange`, `yellow`, `green`,
    /// `cyan`, `blue` and `purple`.
    colour_scale_hues: Vec<String>,
    /// The colour scale's total change in lightness against its main direction, with black to white as 1. It is 0 for a
    /// scale that only gets lighter or only darker.
    colour_scale_reversal: f64,
    /// Whether the colour scale ends in about the colour that it starts with.
    colour_scale_cyclic: bool,
    /// The text beside the colour bar, in lower case.
    colour_scale_text: String,
    /// The largest absolute value among the numbers beside the colour bar, or 0.
    colour_scale_max: f64,
}

impl Series {
    /// The distinct colours of the series' marks. Empty if a theme decides the colour.
    pub fn colours(&self) -> Vec<Colour> {
        let own = self.points.iter().map(|point| point.colour.unwrap_or(self.colour));
        distinct(own.chain(self.points.is_empty().then_some(self.colour)).filter(|_| !self.is_themed))
    }
}

pub fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        kept.extend((kept.len() < MOST_ENTRIES && !kept.contains(&item)).then_some(item));
    }
    kept
}

/// The pairs of legend entries that have different labels but the same dashes, markers and hatching.
fn in_one_style(panel: &Panel) -> impl Iterator<Item = [&Entry; 2]> {
    let named = panel.legend.iter().filter(|it| it.style.is_some() && it.label.quotable().is_some());
    let named: Vec<&Entry> = named.take(MOST_ENTRIES).collect();
    let pairs: Vec<[&Entry; 2]> =
        (0..named.len()).flat_map(|b| (0..b).map(move |a| [a, b])).map(|it| it.map(|at| named[at])).collect();
    pairs.into_iter().filter(|[a, b]| a.style == b.style && a.label.text != b.label.text)
}

/// The pairs of legend entries that have different labels but the same colour and style.
pub fn same_keys(panel: &Panel) -> impl Iterator<Item = [&Entry; 2]> {
    let noise = if panel.provenance == Provenance::Ocr { 0.025 } else { 0.0 };
    // In a screenshot, the grey icons of a toolbar pass for keys.
    let is_key = move |entry: &Entry| noise == 0.0 || entry.colour.has_hue();
    in_one_style(panel).filter(move |[a, b]| is_key(a) && a.colour.seen_distance(b.colour) <= noise)
}

/// The pair of legend entries that look most alike to a colour-blind reader, with their distance and the deficiency.
pub fn confusable_keys(panel: &Panel) -> Option<([&Entry; 2], (f64, &'static str))> {
    let clear = in_one_style(panel).filter(|[a, b]| a.colour.seen_distance(b.colour) > ALIKE_FOR_ALL);
    clear.map(|[a, b]| ([a, b], a.colour.deficient_distance(b.colour))).min_by(|a, b| a.1.0.total_cmp(&b.1.0))
}

fn hues(colours: &[Colour]) -> Vec<String> {
    let vivid = colours.iter().map(|it| it.lightness_chroma_hue()).filter(|it| it[1] >= VIVID);
    let mut names: Vec<String> =
        vivid.filter_map(|it| Some(HUES.iter().find(|hue| it[2] <= hue.1)?.0.into())).collect();
    names.dedup();
    names
}

fn reversal(colours: &[Colour]) -> f64 {
    let steps = colours.windows(2).map(|pair| pair[1].lightness_chroma_hue()[0] - pair[0].lightness_chroma_hue()[0]);
    let (rise, fall) = steps.fold((0.0, 0.0), |(rise, fall), step| (rise + step.max(0.0), fall + (-step).max(0.0)));
    crate::stats::in_hundredths(f64::min(rise, fall))
}

pub fn measure(panel: &Panel) -> ColourFacts {
    let labels = |pair: [&Entry; 2]| Vec::from(pair.map(|it| it.label.text.clone()));
    let (confusable, none) = (confusable_keys(panel), ColourScale::default());
    let ColourScale { colours, name, texts, .. } = panel.appearance.colour_scale.as_ref().unwrap_or(&none);
    let (legend, repeated) = (&panel.legend, same_keys(panel).next().map(|pair| pair[0].colour));
    let repeats_after = |count: &usize| legend.iter().zip(&legend[*count..]).all(|(a, b)| a.colour.is_same(b.colour));
    ColourFacts {
        colours: distinct(panel.series.iter().flat_map(Series::colours)).into_iter().map(String::from).collect(),
        same_keys: same_keys(panel).next().map(labels).unwrap_or_default(),
        same_key_count: distinct(same_keys(panel).map(|pair| &pair[1].label.text)).len() as u32,
        legend_cycle: (1..legend.len().min(MOST_ENTRIES)).find(repeats_after).unwrap_or(0) as u32,
        same_key_series: panel.series.iter().filter(|it| repeated.is_some_and(|own| own.is_same(it.colour))).count()
            as u32,
        confusable_keys: confusable.map(|it| labels(it.0)).unwrap_or_default(),
        confusable_distance: confusable.map_or(1.0, |it| (it.1.0 * 1e3).round() / 1e3),
        deficiency: confusable.map_or("none", |it| it.1.1),
        colour_scale: colours.iter().copied().map(String::from).collect(),
        colour_scale_name: name.to_lowercase(),
        colour_scale_hues: hues(colours),
        colour_scale_reversal: reversal(colours),
        colour_scale_cyclic: matches!(colours[..], [first, _, .., last] if first.seen_distance(last) < 2.0 * ALIKE_FOR_ALL),
        colour_scale_text: texts.join(" ").to_lowercase(),
        colour_scale_max: texts.iter().filter_map(|it| value_of(it)).map(f64::abs).fold(0.0, f64::max),
    }
}
