//! Facts about a panel's text: what it says, how large it is, and whether it can be read.

use schemars::JsonSchema;
use serde::Serialize;

use crate::model::{Axis, FlawedLabel, Panel, Provenance};
use crate::scene::UNREAD_WORD;

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct TextFacts {
    /// Whether its title was read. It is `unread` if something stands there that was not, and in a bare axis table.
    #[schemars(extend("enum" = ["read", "unread", "absent"]))]
    title_status: &'static str,
    /// The line under its title, in lower case.
    subtitle: String,
    /// The first line of its figure's caption in a document, in lower case.
    caption: String,
    /// Each line of text in and around it, titles included, but for the labels of ticks, marks and legends. In lower case.
    texts: Vec<String>,
    /// The font size of its title in points, at the size that the file states for the figure, or 0 if that is not known.
    title_size: f64,
    /// The same of its smallest text. From pixels, a size may be off by a tenth.
    smallest_text_size: f64,
    /// What that text says, if that is known.
    smallest_text: String,
    /// The tick labels that lose digits to the figure's edge, or to an ellipsis.
    cut_off_labels: Vec<String>,
    /// The tick labels that run into the next. One that cannot be read for it is empty.
    overlapping_labels: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct AxisTextFacts {
    /// Whether its title was read. It is `unread` if something stands there that was not, and in a bare axis table.
    #[schemars(extend("enum" = ["read", "unread", "absent"]))]
    title_status: &'static str,
    /// The font size of its labels in points, or 0 if that is not known.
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

/// The lines of a panel's text in lower case. A source has its titles apart from the rest.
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
