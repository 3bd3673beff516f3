//! The caption of a figure on a document's page.

use std::sync::LazyLock;

use kurbo::Rect;
use regex::Regex;

use crate::scene::Text;

/// As in `Figure 3:`, `Fig. S2.` or `Abbildung 4.1 –`.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let words = "Figure|FIGURE|Figura|Figuur|Fig\\.?|FIG\\.?|Abbildung|Abb\\.|Chart|Exhibit|Рис\\.|Рисунок|图|図";
    Regex::new(&format!(r"^(?:{words}) ?[A-Z]?[0-9]+(?:[.-][0-9]+)* ?(?:[:.|–—-] *|$)")).expect("valid")
});

/// A caption without its "Figure 3:" prefix, whose number changes whenever a figure is added before it.
pub fn without_label(caption: &str) -> &str {
    &caption[LABEL.find(caption).map_or(0, |it| it.end())..]
}

/// The first lines of all captions.
pub fn all(texts: &[Text]) -> Vec<&Text> {
    texts
        .iter()
        .filter(|text| text.string.contains(|it: char| it.is_ascii_digit()) && LABEL.is_match(&text.string))
        .collect()
}

/// The nearest caption below a plot, or else above it. Horizontal distance costs more, since a caption to one side may
/// belong to the page's other column.
pub fn of(captions: &[&Text], area: Rect) -> String {
    const ASIDE_COST: f64 = 3.0;
    let cost = |text: &Text| {
        let own = text.bounds();
        let aside = (own.x0 - area.x1).max(area.x0 - own.x1).max(0.0);
        (own.y1 < area.y0, (own.y0 - area.y1).max(area.y0 - own.y1) + ASIDE_COST * aside)
    };
    let nearest = captions.iter().min_by(|a, b| cost(a).partial_cmp(&cost(b)).unwrap_or(std::cmp::Ordering::Equal));
    nearest.map(|text| text.string.clone()).unwrap_or_default()
}
