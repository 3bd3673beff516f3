//! A chart part of Office Open XML, as ECMA-376 defines it in part 1, section 21.2.

mod edits;
mod series;

use roxmltree::Node;

use super::archive::Archive;
use super::cells::Workbook;
use super::chart::{Group, NativeAxis, NativeChart, Stacking, plain};
use super::xml::{self, Element};
use crate::declared::NumberFormat;
use crate::model::{Appearance, Chart, Mark, SizedText};
use crate::read::ReadError;

const NO_VALUES: &str = "the chart's values are not stored in the file: open and save it in Excel";

/// The text of a title or a label, whether rich text or cached from a cell.
fn words<'a>(holder: Node<'a, 'a>) -> String {
    let paragraphs = holder.at("tx/rich").into_iter().flat_map(|rich| rich.all("p")).map(|it| it.text_in("t"));
    let lines: Vec<String> = paragraphs.chain(holder.at("tx").map(|it| it.text_in("v"))).collect();
    plain(&lines.join(" "))
}

/// The size in points that an element gives its text.
fn font_size<'a>(holder: Node<'a, 'a>) -> Option<f64> {
    let paths = ["tx/rich/p/r/rPr", "tx/rich/p/pPr/defRPr", "txPr/p/pPr/defRPr"];
    paths.iter().find_map(|path| xml::finite(holder.at(path)?.get("sz")?)).map(|hundredths| hundredths / 100.0)
}

fn appearance<'a>(space: Node<'a, 'a>) -> Appearance {
    let is_lettered = |it: &Node| it.local_name() == "legend" || it.local_name() == "dLbls" && it.is_on("showVal");
    let sizes = space.descendants().filter(is_lettered).filter_map(font_size);
    Appearance {
        title_size: space.at("chart/title").and_then(font_size),
        smallest_text: sizes.reduce(f64::min).map(|size| SizedText { size, ..SizedText::default() }),
        bubbles_by_width: space.setting("chart/plotArea/bubbleChart/sizeRepresents") == Some("w"),
        ..Appearance::default()
    }
}

/// `crossing` is the axis that this one crosses. Its `crossesAt` is a value on this axis: the baseline of the bars.
fn axis<'a>(element: Node<'a, 'a>, crossing: Option<Node<'a, 'a>>) -> NativeAxis {
    let format = element.at("numFmt").filter(|it| !matches!(it.get("sourceLinked"), Some("1" | "true")));
    NativeAxis {
        title: element.at("title").map(words).unwrap_or_default(),
        fixed: ["scaling/min", "scaling/max"].map(|end| element.number(end)),
        step: element.number("majorUnit"),
        origin: crossing.and_then(|it| it.number("crossesAt")).unwrap_or(0.0),
        is_log: element.at("scaling/logBase").is_some(),
        is_reversed: element.setting("scaling/orientation") == Some("maxMin"),
        is_deleted: element.is_on("delete"),
        has_labels: element.setting("tickLblPos") != Some("none"),
        label_size: font_size(element).or(font_size(element.document().root_element())),
        is_dated: match element.local_name() {
            "dateAx" => Some(true),
            "catAx" if !element.is_on("auto") => Some(false),
            _ => None,
        },
        format: format.and_then(|it| it.get("formatCode")).map(NumberFormat::of_code),
        to_zero: ["min", "max"].map(|end| edits::to_zero(element, end)),
        turn: edits::turn(element),
    }
}

/// The mark of a chart group such as `barChart`. `None` for radar and surface charts, which no rule is about.
fn mark_of(group: Node) -> Option<Mark> {
    Some(match group.tag_name().name().strip_suffix("Chart")?.trim_end_matches("3D") {
        "bar" => Mark::Bar,
        "area" => Mark::Area,
        "line" | "scatter" | "stock" => Mark::Line,
        "bubble" => Mark::Point,
        "pie" | "doughnut" | "ofPie" => Mark::Slice,
        _ => return None,
    })
}

/// The chart in one chart part. `workbook` supplies the cells that the part does not cache.
pub fn read(archive: &Archive, part: &str, mut workbook: Option<&mut Workbook>) -> Result<Chart, ReadError> {
    let text = archive.text(part)?;
    let document = xml::parse(part, &text)?;
    let space = document.root_element();
    let area = space.at("chart/plotArea").ok_or_else(|| ReadError::damaged("chart", "it has no plot area"))?;
    let axes: Vec<Node> =
        area.children().filter(|it| matches!(it.local_name(), "catAx" | "dateAx" | "valAx")).collect();
    let index_of = |id: Option<&str>| axes.iter().position(|axis| axis.setting("axId") == id);
    let mut chart = NativeChart {
        title: space.at("chart/title").map(words).unwrap_or_default(),
        axes: axes.iter().map(|it| axis(*it, index_of(it.setting("crossAx")).map(|at| axes[at]))).collect(),
        appearance: appearance(space),
        has_legend: space.at("chart/legend").is_some_and(|it| it.at("legendEntry").is_none()),
        ..NativeChart::default()
    };
    let mut lacks_values = false;
    for (element, mark) in area.children().filter_map(|it| Some((it, mark_of(it)?))) {
        let mut ids = element.all("axId").filter_map(|id| index_of(id.get("val")));
        let mut group = Group {
            stacking: match element.setting("grouping") {
                Some("stacked") => Stacking::Values,
                Some("percentStacked") => Stacking::Shares,
                _ => Stacking::None,
            },
            is_horizontal: element.setting("barDir") == Some("bar"),
            is_scatter: matches!(element.local_name(), "scatterChart" | "bubbleChart"),
            floats: element.local_name() == "stockChart",
            axes: ids.next().zip(ids.next()).map(Into::into),
            series: Vec::new(),
        };
        let mut all: Vec<Node> = element.all("ser").collect();
        all.sort_by_key(|it| it.number("order").map(|order| order as i64));
        // A pie draws only its first series.
        all.truncate(if mark == Mark::Slice && element.local_name() != "doughnutChart" { 1 } else { all.len() });
        for element in all {
            match series::read(element, mark, workbook.as_deref_mut())? {
                Some(series) => group.series.push(series),
                None => lacks_values = true,
            }
        }
        if element.local_name().ends_with("3DChart") {
            (chart.is_solid, chart.flatten) = (true, edits::flatten(element));
        }
        chart.groups.push(group);
    }
    if lacks_values {
        // Automatic axis bounds depend on every series, so drop all values rather than use some.
        chart.groups.iter_mut().flat_map(|it| &mut it.series).for_each(|series| series.values.items.clear());
    }
    let mut panels = if lacks_values && !chart.is_solid { Vec::new() } else { chart.into_panels() };
    for panel in &mut panels {
        panel.source.member = Some(archive.spelled(part).into());
        // Text boxes and arrows that lie over a chart would not move with its marks.
        panel.source.fixes.retain(|_| space.at("userShapes").is_none());
    }
    Ok(Chart { panels, unread: Vec::from_iter(lacks_values.then(|| NO_VALUES.into())) })
}
