//! Reads a chart as OpenDocument 1.3 defines it in part 3, chapter 11.

use std::collections::BTreeMap;

use roxmltree::Node;

use super::local_table::LocalTable;
use super::styles::Styles;
use crate::declared::NumberFormat;
use crate::model::{Appearance, Chart, Mark};
use crate::read::ReadError;
use crate::read::office::archive::Archive;
use crate::read::office::chart::{Cells, Group, NativeAxis, NativeChart, NativeSeries, Stacking};
use crate::read::office::xml::{self, Element};
use crate::scene::Colour;

const NO_VALUES: &str = "the chart's values are not stored with it: open and save it in LibreOffice";

fn title<'a>(holder: Node<'a, 'a>) -> String {
    let lines = holder.all("title").flat_map(|it| it.all("p")).map(|it| it.text_in("p"));
    lines.collect::<Vec<_>>().join(" ").trim().into()
}

fn class<'a>(element: Node<'a, 'a>) -> Option<&'a str> {
    element.get("class")?.rsplit(':').next()
}

struct ChartParts<'a> {
    styles: Styles<'a>,
    area: Node<'a, 'a>,
    axes: Vec<Node<'a, 'a>>,
    table: Option<LocalTable<'a>>,
}

impl<'a> ChartParts<'a> {
    fn axis(&self, element: Node<'a, 'a>) -> NativeAxis {
        let styles = &self.styles;
        let is_of_values = element.get("dimension") == Some("y");
        let crossing = self.axes.iter().find(|it| is_of_values && it.get("dimension") == Some("x"));
        let stale = ["interval-major", "interval-minor-divisor"];
        NativeAxis {
            title: title(element),
            fixed: ["minimum", "maximum"].map(|end| styles.number(element, end)),
            step: styles.number(element, "interval-major"),
            origin: crossing.and_then(|it| styles.number(*it, "axis-position")).unwrap_or(0.0),
            is_log: styles.is_on(element, "logarithmic"),
            is_reversed: styles.is_on(element, "reverse-direction"),
            is_deleted: false,
            label_size: styles.font_size(element),
            has_labels: styles.is_on(element, "display-label") && styles.get(element, "visible") != Some("false"),
            is_dated: element.get("axis-type").filter(|it| *it != "auto").map(|it| it == "date"),
            format: Some(styles.format(element)),
            to_zero: ["minimum", "maximum"].map(|end| styles.changed(element, (end, "0"), &stale)),
            turn: styles.changed(element, ("reverse-direction", "false"), &[]),
        }
    }

    fn cells(&self, range: Option<&str>, format: NumberFormat) -> Option<Cells> {
        range.map_or(Some(Cells::default()), |range| self.table.as_ref()?.cells(range, format))
    }

    /// `None` if the series' cells are unavailable. A scatter series with no x values uses the range `earlier`.
    fn series(&self, element: Node<'a, 'a>, mark: Mark, earlier: Option<&'a str>) -> Option<NativeSeries> {
        let styles = &self.styles;
        let domains: Vec<&str> = element.all("domain").filter_map(|it| it.get("cell-range-address")).collect();
        let categories = self.axes.iter().find_map(|axis| axis.at("categories")?.get("cell-range-address"));
        // In a bubble series the values are the sizes, and the two `chart:domain` elements are y and x.
        let values = if let [y, _] = domains[..] { Some(y) } else { element.get("values-cell-range-address") };
        let key_format = self.axes.first().map(|axis| styles.format(*axis)).unwrap_or_default();
        let (mut labels, mut index) = (BTreeMap::new(), 0usize);
        for point in element.all("data-point") {
            let is_field = |it: Node| it.get("custom-label-field-type").or(it.get("field-type")).is_some();
            let typed = point.at("data-label").filter(|it| !it.descendants().any(is_field)).map(|it| it.text_in("p"));
            labels.extend(typed.filter(|it| !it.is_empty() && !it.starts_with('[')).map(|text| (index, text)));
            index = index.saturating_add(point.get("repeated").and_then(|it| it.parse().ok()).unwrap_or(1));
        }
        // Automatic markers differ from series to series.
        let is_automatic = styles.get(element, "symbol-type") == Some("automatic");
        let style = ["stroke", "stroke-dash", "stroke-width", "symbol-name", "fill", "fill-hatch-name"]
            .map(|it| styles.get(element, it));
        let style = (style, values.filter(|_| is_automatic));
        let name = self.cells(element.get("label-cell-address"), NumberFormat::default()).unwrap_or_default();
        Some(NativeSeries {
            name: element
                .get("label-string")
                .map_or_else(|| name.text(0, &name.format), |it| it.trim_matches('"').into()),
            mark: if mark == Mark::Line && styles.get(element, "stroke") == Some("none") { Mark::Point } else { mark },
            colour: styles
                .get(element, if mark == Mark::Line { "stroke-color" } else { "fill-color" })
                .and_then(Colour::from_css),
            style: format!("{style:?}"),
            keys: self.cells(domains.last().copied().or(earlier).or(categories), key_format)?,
            values: self.cells(values, styles.format(element))?,
            labels,
            shows_values: styles.get(element, "data-label-number").is_some_and(|it| it.starts_with("value")),
            is_invisible: matches!(mark, Mark::Bar | Mark::Area) && styles.get(element, "fill") == Some("none"),
            has_invisible_marks: element.all("data-point").any(|it| styles.get(it, "fill") == Some("none")),
        })
    }

    /// The series, grouped by chart type and value axis. `None` if the cells of any series are unavailable.
    fn groups(&self, usual_class: &'a str) -> Option<Vec<Group>> {
        let named = |name: &str| self.axes.iter().position(|axis| axis.get("name") == Some(name));
        let along = |dimension: &str| self.axes.iter().position(|axis| axis.get("dimension") == Some(dimension));
        let (mut groups, mut x_values) = (BTreeMap::new(), None);
        for element in self.area.all("series") {
            let class = class(element).unwrap_or(usual_class);
            let mark = match class {
                "bar" => Mark::Bar,
                "area" => Mark::Area,
                "line" | "scatter" | "stock" => Mark::Line,
                "bubble" => Mark::Point,
                "circle" | "ring" => Mark::Slice,
                _ => continue,
            };
            let value_axis = element.get("attached-axis").and_then(named).or(along("y"));
            let is_on = |name: &str| class == usual_class && self.styles.is_on(self.area, name);
            let group = groups.entry((value_axis, class)).or_insert_with(|| Group {
                stacking: match (is_on("percentage"), is_on("stacked")) {
                    (true, _) => Stacking::Shares,
                    (false, true) => Stacking::Values,
                    (false, false) => Stacking::None,
                },
                is_horizontal: mark != Mark::Slice && self.styles.is_on(self.area, "vertical"),
                is_scatter: matches!(class, "scatter" | "bubble"),
                floats: class == "stock",
                axes: along("x").zip(value_axis).filter(|_| mark != Mark::Slice).map(Into::into),
                series: Vec::new(),
            });
            // A pie draws only its first series. In a ring chart, the first series is the outermost ring.
            if mark != Mark::Slice || group.series.is_empty() {
                group.series.push(self.series(element, mark, x_values)?);
            }
            x_values = x_values.or(element.all("domain").last().and_then(|it| it.get("cell-range-address")));
        }
        Some(groups.into_values().collect())
    }
}

/// The chart in an archive member, or `None` if the member is another kind of object, such as a formula.
pub fn read(archive: &Archive, member: &str) -> Result<Option<Chart>, ReadError> {
    // Skip formulas before parsing: an empty one has no content.xml, and others may have a DTD, which is refused.
    let text = if archive.has(member) { archive.text(member)? } else { String::new() };
    if !text.contains(":plot-area") {
        return Ok(None);
    }
    let document = xml::parse(member, &text)?;
    let top = document.root_element();
    let Some((element, area)) = top.at("body/chart/chart").and_then(|it| Some((it, it.at("plot-area")?))) else {
        return Ok(None);
    };
    let styles = Styles::of(top);
    let is_by_rows = styles.get(area, "series-source") == Some("rows");
    let table = element.at("table").map(|table| LocalTable::new(table, is_by_rows));
    let parts = ChartParts { styles, area, axes: area.all("axis").collect(), table };
    let Some(groups) = parts.groups(class(element).unwrap_or_default()) else {
        return Ok(Some(Chart::unread(NO_VALUES)));
    };
    let chart = NativeChart {
        title: title(element),
        appearance: Appearance {
            subtitle: element.at("subtitle").map(|it| it.text_in("p")).unwrap_or_default(),
            title_size: element.at("title").and_then(|it| parts.styles.font_size(it)),
            ..Appearance::default()
        },
        has_legend: element.at("legend").is_some(),
        is_solid: parts.styles.is_on(area, "three-dimensional") && !groups.is_empty(),
        flatten: parts.styles.changed(area, ("three-dimensional", "false"), &["deep"]),
        axes: parts.axes.iter().map(|axis| parts.axis(*axis)).collect(),
        groups,
    };
    // Shapes that are drawn over a chart would not move with its marks.
    let has_shapes = element.children().any(|it| it.tag_name().namespace().is_some_and(|it| it.contains(":drawing:")));
    let mut panels = chart.into_panels();
    for panel in &mut panels {
        panel.source.member = Some(member.into());
        panel.source.fixes.retain(|_| !has_shapes);
    }
    Ok(Some(Chart { panels, unread: Vec::new() }))
}
