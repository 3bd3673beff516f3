//! The roles that plotting tools give their text in SVG: matplotlib by ids, and others by classes.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::scene::Role;

/// The id prefixes of matplotlib's groups. The ticks of a colour bar have the same ids as those of an axis.
const IDS: [(&str, Role); 3] = [("xtick_", Role::Tick(None)), ("ytick_", Role::Tick(None)), ("legend_", Role::Legend)];
/// Regular expressions for the CSS classes of Vega, Plotly and Highcharts.
const CLASSES: [(&str, Role); 5] = [
    ("role-axis-label|[xy][0-9]*tick|highcharts-axis-labels", Role::Tick(None)),
    ("role-axis-title|g-[xy][0-9]*title", Role::AxisTitle),
    ("role-legend|legend|highcharts-legend", Role::Legend),
    ("role-title|g-gtitle", Role::Title),
    ("barlayer|highcharts-data-labels", Role::Value),
];
/// The prefix of the id that `name_classes` gives to a group. An index into `CLASSES` follows it.
const ID_PREFIX: &str = "chartlint-role-";

/// The SVG with an id on each group whose class is known, since the SVG parser drops classes but keeps ids.
pub fn name_classes(svg: &str) -> Cow<'_, str> {
    static GROUP: LazyLock<Regex> = LazyLock::new(|| {
        let classes = CLASSES.map(|it| format!("({})", it.0)).join("|");
        Regex::new(&format!(r#"<g class="(?:[a-z -]* )?(?:{classes})[ "][^<>]*>"#)).expect("valid")
    });
    if !["\"marks\"", "role-axis", "main-svg", "highcharts-"].iter().any(|sign| svg.contains(sign)) {
        return svg.into();
    }
    GROUP.replace_all(svg, |tag: &Captures| match (1..tag.len()).position(|class| tag.get(class).is_some()) {
        Some(class) if !tag[0].contains("id=") => format!(r#"<g id="{ID_PREFIX}{class}"{}"#, &tag[0]["<g".len()..]),
        _ => tag[0].to_owned(),
    })
}

/// The role of the text in a group with that id.
pub fn of_id(id: &str) -> Option<Role> {
    let by_class = || CLASSES.get(id.strip_prefix(ID_PREFIX)?.parse::<usize>().ok()?);
    IDS.iter().find(|it| id.starts_with(it.0)).or_else(by_class).map(|it| it.1)
}
