//! One series (`c:ser`) of a chart part, read from the part's cached cell values where it has them.

use std::collections::BTreeMap;

use roxmltree::Node;

use super::words;
use crate::declared::NumberFormat;
use crate::model::Mark;
use crate::read::ReadError;
use crate::read::office::cells::Workbook;
use crate::read::office::chart::{Cell, Cells, NativeSeries};
use crate::read::office::xml::{Element, finite};
use crate::scene::Colour;

fn points<'a>(cache: Node<'a, 'a>) -> impl Iterator<Item = (usize, &'a str)> {
    cache.all("pt").filter_map(|point| Some((point.get("idx")?.parse().ok()?, point.at("v")?.text()?)))
}

/// Flattens multi-level categories: each name is prefixed with the names of the groups that contain it.
fn nested<'a>(cache: Node<'a, 'a>) -> BTreeMap<usize, Cell> {
    let levels: Vec<BTreeMap<usize, &str>> = cache.all("lvl").map(|level| points(level).collect()).collect();
    let name = |index: &usize| {
        let names = levels.iter().rev().filter_map(|level| Some(*level.range(..=index).next_back()?.1));
        (*index, Cell::Text(names.collect::<Vec<_>>().join(" ")))
    };
    levels.iter().take(1).flat_map(BTreeMap::keys).map(name).collect()
}

/// The cells of an element such as `c:val` or `c:cat`. `None` if they are neither cached nor found in the workbook.
fn cells<'a>(source: Option<Node<'a, 'a>>, workbook: Option<&mut Workbook>) -> Result<Option<Cells>, ReadError> {
    let Some(holder) = source.and_then(|it| it.first_element_child()) else { return Ok(Some(Cells::default())) };
    let is_copy = |it: &Node| it.tag_name().name().ends_with("Cache") || it.tag_name().name().ends_with("Lit");
    let copy = holder.children().chain([holder]).find(is_copy);
    // A cache with a `ptCount` but no points means that the cells are empty, not that they are missing.
    let Some(copy) = copy.filter(|it| it.children().any(|it| matches!(it.local_name(), "pt" | "lvl" | "ptCount")))
    else {
        let found = workbook.map(|it| it.cells(&holder.text_in("f"))).transpose()?.flatten();
        // Formulas that were never calculated look like empty cells.
        return Ok(found.filter(|it| !it.items.is_empty()));
    };
    let cell = |(index, text): (usize, &str)| match finite(text) {
        Some(number) if copy.local_name().starts_with("num") => (index, Cell::Number(number)),
        _ => (index, Cell::Text(text.into())),
    };
    let items = if copy.at("lvl").is_some() { nested(copy) } else { points(copy).map(cell).collect() };
    Ok(Some(Cells {
        items,
        format: NumberFormat::of_code(copy.at("formatCode").and_then(|it| it.text()).unwrap_or_default()),
    }))
}

/// `None` if the series' values or categories are unavailable.
pub fn read<'a>(
    series: Node<'a, 'a>,
    mark: Mark,
    mut workbook: Option<&mut Workbook>,
) -> Result<Option<NativeSeries>, ReadError> {
    let mut of = |names: [&str; 2]| cells(names.iter().find_map(|name| series.at(name)), workbook.as_deref_mut());
    let Some((keys, values)) = of(["cat", "xVal"])?.zip(of(["val", "yVal"])?) else { return Ok(None) };
    let name = match words(series) {
        name if name.is_empty() => of(["tx"; 2])?.map(|it| it.text(0, &it.format)).unwrap_or_default(),
        name => name,
    };
    let labels = series.at("dLbls").or(series.parent().and_then(|group| group.at("dLbls")));
    // A data label with a field (`a:fld`) is generated from the data, so it is not custom text.
    let is_typed =
        |label: &Node| label.at("tx").is_some() && !label.descendants().any(|it| it.tag_name().name() == "fld");
    let typed = labels.into_iter().flat_map(|it| it.all("dLbl")).filter(is_typed).filter(|it| !it.is_on("delete"));
    let has_no_stroke = series.at("spPr/ln/noFill").is_some();
    let has_no_fill = |it: Node| it.at("spPr/noFill").is_some() && it.at("spPr/ln/solidFill").is_none();
    // The children of a colour element tint it or make it translucent, so its `val` is not the colour drawn.
    let fill = series.at(if mark == Mark::Line { "spPr/ln/solidFill/srgbClr" } else { "spPr/solidFill/srgbClr" });
    let colour = fill.filter(|it| it.first_element_child().is_none()).and_then(|it| it.get("val"));
    // Automatic markers differ from series to series, so the series' index stands in for an unset symbol.
    let marker = series.setting("marker/symbol").or(series.setting("idx").filter(|_| mark == Mark::Line));
    let style = [
        series.setting("spPr/ln/prstDash"),
        series.at("spPr/ln").and_then(|it| it.get("w")),
        marker,
        series.setting("marker/spPr/solidFill/srgbClr"),
    ];
    Ok(Some(NativeSeries {
        name,
        mark: if mark == Mark::Line && has_no_stroke { Mark::Point } else { mark },
        colour: colour.and_then(|digits| Colour::from_css(&format!("#{digits}"))),
        style: format!("{style:?}"),
        keys,
        values,
        labels: typed.filter_map(|label| Some((label.number("idx")? as usize, words(label)))).collect(),
        shows_values: labels.is_some_and(|it| it.is_on("showVal")),
        is_invisible: matches!(mark, Mark::Bar | Mark::Area) && has_no_fill(series),
        has_invisible_marks: series.all("dPt").any(has_no_fill),
    }))
}
