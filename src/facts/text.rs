//! Facts about a panel's text: its content, font size and legibility.

use schemars::JsonSchema;
use serde::Serialize;

use crate::model::{Axis, FlawedLabel, Panel, Provenance};
use crate::scene::UNREAD_WORD;

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct TextFacts {
    /// Whether the panel's title was read. `unread` means that something is there but could not be read, or that a bare
    /// axis table gives no title.
    #[schemars(extend("enum" = ["read", "unread", "absent"]))]
    title_status: &'static str,
    /// The line under the panel's title, in lower case.
    subtitle: String,
    /// The first line of the figure's caption in a document, in lower case.
    caption: String,
    /// Each line of text in and around the panel, in lower case. Includes titles, but not tick, data or legend labels.
    texts: Vec<String>,
    /// The font size of the panel's title in points, at the figure size that the file states, or 0 if unknown.
    title_size: f64,
    /// The font size of the panel's smallest text in points, or 0 if unknown. In a raster image it may be off by 10%.
    smallest_text_size: f64,
    /// The content of the panel's smallest text, if known.
    smallest_text: String,
    /// The tick labels whose digits are cut off by the figure's edge or by an ellipsis.
    cut_off_labels: Vec<String>,
    /// The tick labels that overlap a neighbour. One that the overlap makes unreadable is an empty string.
    overlapping_labels: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct AxisTextFacts {
    /// Whether the axis title was read. `unread` means that something is there but could not be read, or that a bare
    /// axis table gives no title.
    #[schemars(extend("enum" = ["read", "unread", "absent"]))]
    title_status: &'static str,
    /// The font size of the tick labels in points, or 0 if unknown.
    label_size: f64,
}

fn status(title: &str, is_there: bool, panel: &Panel) -> &'static str {
    match title {
        "" if !is_there && panel.provenance != Provenance::Table => "absent",
        _ if title.is_empty() || title.contains(UNREAD_WORD) => "unread",
        _ => "read",
    }
}

/// Whether an application has shortened a number or a date, as in `1,25…`.
fn is_elided(label: &str) -> bool {
    let rest = label.strip_suffix('…').or(label.strip_suffix("...")).unwrap_or_default();
    rest.contains(|it: char| it.is_ascii_digit()) && !rest.contains(char::is_alphabetic)
}

/// The lines of a panel's text in lower case. Only for pictures does `appearance.texts` already include the titles.
pub fn texts(panel: &Panel) -> Vec<String> {
    let titles = [&panel.title, &panel.appearance.subtitle].into_iter().chain(panel.axes.iter().map(|it| &it.title));
    let apart = titles.filter(|it| !it.is_empty() && !panel.is_drawn());
    apart.chain(&panel.appearance.texts).map(|it| it.to_lowercase()).collect()
}

pub fn measure(panel: &Panel) -> TextFacts {
    let (looks, said) = (&panel.appearance, |it: &FlawedLabel| it.text.clone());
    let ticks = panel.axes.iter().flat_map(|axis| &axis.ticks).map(|tick| &tick.label.text);
    TextFacts {
        title_status: status(&panel.title, looks.has_unread_title, panel),
        subtitle: looks.subtitle.to_lowercase(),
        caption: panel.caption.to_lowercase(),
        texts: texts(panel),
        title_size: looks.title_size.unwrap_or(0.0),
        smallest_text_size: looks.smallest_text.as_ref().map_or(0.0, |it| it.size),
        smallest_text: looks.smallest_text.as_ref().map(|it| it.text.clone()).unwrap_or_default(),
        cut_off_labels: looks.cut_off.iter().map(said).chain(ticks.filter(|it| is_elided(it)).cloned()).collect(),
        overlapping_labels: looks.overlapping.iter().map(said).collect(),
    }
}

pub fn of_axis(axis: &Axis, panel: &Panel) -> AxisTextFacts {
    AxisTextFacts {
        title_status: status(&axis.title, panel.appearance.unread_titles.contains(&axis.name), panel),
        label_size: panel.appearance.label_sizes.get(&axis.name).copied().unwrap_or(0.0),
    }
}
