//! One trace: its columns, and the marks that it draws.

use std::sync::LazyLock;

use regex::Regex;

use crate::declared::{DeclaredPlot, Domain, Guide, Layer, Point};
use crate::model::Mark;
use crate::read::embedded;
use crate::read::spec::Json;
use crate::read::spec::scalar::Scalar;

/// The trace types that are drawn on an x and a y axis.
const CARTESIAN: &str = "scatter scattergl bar histogram box violin waterfall funnel ohlc candlestick heatmap heatmapgl \
    contour image histogram2d histogram2dcontour";

pub struct PlotlyTrace<'a> {
    pub json: Json<'a>,
    pub kind: &'a str,
    pub index: usize,
    /// The ids of its two axes, such as `x` and `y2`.
    pub axes: [&'a str; 2],
    /// Its x and its y values.
    pub columns: [Vec<Scalar>; 2],
    pub is_horizontal: bool,
}

/// Text without Plotly's HTML-like tags.
pub fn plain(text: &str) -> String {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"</?(?:br|b|i|em|sup|sub|span|a)\b[^<>]*>").expect("valid"));
    let spaced = TAG.replace_all(text, |tag: &regex::Captures| if tag[0].starts_with("<br") { " " } else { "" });
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The text of a title, which may be a string or an object with `text`.
pub fn title(json: Json) -> String {
    plain(json.get("text").or(json).text().unwrap_or_default())
}

/// Decodes a typed array (`dtype` and `bdata`), whose numbers are little-endian in Base64.
fn unpacked(json: Json) -> Option<Vec<f64>> {
    fn each<const N: usize>(bytes: &[u8], number: impl Fn([u8; N]) -> f64) -> Option<Vec<f64>> {
        Some(bytes.as_chunks().0.iter().copied().map(number).collect())
    }
    let bytes = embedded::decoded(json.get("bdata").text()?).ok()?;
    match json.get("dtype").text()? {
        "f8" | "float64" => each(&bytes, f64::from_le_bytes),
        "f4" | "float32" => each(&bytes, |it| f32::from_le_bytes(it).to_string().parse().unwrap_or(f64::NAN)),
        "i4" | "int32" => each(&bytes, |it| i32::from_le_bytes(it).into()),
        "u4" | "uint32" => each(&bytes, |it| u32::from_le_bytes(it).into()),
        "i2" | "int16" => each(&bytes, |it| i16::from_le_bytes(it).into()),
        "u2" | "uint16" => each(&bytes, |it| u16::from_le_bytes(it).into()),
        "i1" | "int8" => each(&bytes, |it| i8::from_le_bytes(it).into()),
        "u1" | "u1c" | "uint8" | "uint8c" => each(&bytes, |it| u8::from_le_bytes(it).into()),
        _ => None,
    }
}

/// The values of a plain or typed array. Two-level categories are joined, and a scalar gives a column of one value.
pub fn column(json: Json) -> Vec<Scalar> {
    let items: Vec<Json> = json.items().collect();
    match (unpacked(json), &items[..]) {
        (Some(numbers), _) => {
            numbers.into_iter().map(|it| if it.is_finite() { Scalar::Number(it) } else { Scalar::Missing }).collect()
        }
        (_, [outer, inner]) if outer.is_array() && inner.is_array() => {
            let name = |(a, b): (Json, Json)| {
                Scalar::Text(format!("{} {}", Scalar::from(a).label(), Scalar::from(b).label()).into())
            };
            outer.items().zip(inner.items()).map(name).collect()
        }
        _ if json.is_array() => items.into_iter().map(Scalar::from).collect(),
        _ => Vec::from_iter(Some(Scalar::from(json)).filter(|it| *it != Scalar::Missing)),
    }
}

/// Looks up an attribute by point index. It may be one value for all points, or an array with one for each.
pub fn each(json: Json) -> impl Fn(usize) -> Option<Scalar> + use<> {
    let (values, is_for_each) = (column(json), json.is_array() || json.is_object());
    move |index| values.get(if is_for_each { index } else { 0 }).cloned()
}

impl<'a> PlotlyTrace<'a> {
    pub fn new(index: usize, json: Json<'a>) -> Self {
        let kind = json.get("type").text().unwrap_or("scatter");
        let mut columns = [column(json.get("x")), column(json.get("y").or(json.get("close")))];
        let is_horizontal = json.get("orientation").text().map(|it| it == "h").unwrap_or_else(|| match kind {
            "histogram" => columns[0].is_empty(),
            "bar" | "box" | "violin" | "waterfall" => columns[1].is_empty(),
            _ => kind == "funnel",
        });
        let count = columns[0].len().max(columns[1].len());
        for (name, values) in ["x", "y"].into_iter().zip(&mut columns).filter(|it| it.1.is_empty()) {
            let (first, step) = (json.get(&format!("{name}0")), json.get(&format!("d{name}")).number());
            *values = match kind {
                _ if json.get(&format!("{name}src")).exists() => Vec::new(),
                "box" | "violin" => vec![Scalar::from(first.or(json.get("name"))); count],
                "scatter" | "scattergl" | "bar" | "waterfall" => (0..count)
                    .map(|at| Scalar::Number(first.number().unwrap_or(0.0) + at as f64 * step.unwrap_or(1.0)))
                    .collect(),
                _ => Vec::new(),
            };
        }
        let axes = [("xaxis", "x"), ("yaxis", "y")].map(|(key, first)| {
            json.get(key).text().filter(|id| id.starts_with(first) && id[1..] != *"1").unwrap_or(first)
        });
        Self { json, kind, index, axes, columns, is_horizontal }
    }

    pub fn is_cartesian(&self) -> bool {
        CARTESIAN.split_whitespace().any(|it| it == self.kind)
    }

    /// Whether the drawn data is in the file: not behind a reference such as `xsrc`, and not changed by `transforms`.
    pub fn has_data(&self) -> bool {
        let is_elsewhere = |name: &str| self.json.get(&format!("{name}src")).exists() && !self.json.get(name).exists();
        !["x", "y", "values"].into_iter().any(is_elsewhere) && self.json.get("transforms").items().next().is_none()
    }

    pub fn name(&self) -> String {
        self.json.get("name").text().map(plain).unwrap_or_default()
    }

    /// `is_first` says that the trace is the first in its subplot, where a `tonexty` fill reaches to zero.
    pub fn mark(&self, is_first: bool) -> Mark {
        let (fill, is_stacked) =
            (self.json.get("fill").text(), self.json.get("stackgroup").text().is_some_and(|it| !it.is_empty()));
        let has_line = self.json.get("mode").text().is_none_or(|it| it.contains("lines"))
            && self.json.at("line.width").number() != Some(0.0);
        match (self.kind, fill) {
            ("bar" | "histogram", _) => Mark::Bar,
            ("scatter" | "scattergl", Some("tozeroy")) => Mark::Area,
            ("scatter" | "scattergl", Some("tonexty") | None) if is_stacked || is_first && fill.is_some() => Mark::Area,
            ("scatter" | "scattergl", _) if has_line && fill != Some("toself") => Mark::Line,
            _ => Mark::Point,
        }
    }

    /// Looks up the text printed on each bar by point index. Text with line breaks is taken for hover text and skipped.
    pub fn labels(&self) -> impl Fn(usize) -> Option<String> + use<> {
        let (position, template) = (each(self.json.get("textposition")), self.json.get("texttemplate").text());
        let (text, is_printed) =
            (each(self.json.get("text")), self.kind == "bar" && matches!(template, None | Some("" | "%{text}")));
        move |index| {
            let is_hidden = !is_printed || position(index) == Some(Scalar::Text("none".into()));
            text(index)
                .filter(|_| !is_hidden)
                .map(|it| it.label())
                .filter(|it| !it.contains("<br"))
                .map(|it| plain(&it))
        }
    }

    /// The plot of a pie trace. Plotly sums the values of a repeated label, and draws no slice for a negative sum.
    pub fn pie(&self) -> DeclaredPlot {
        let (labels, values, text) =
            (column(self.json.get("labels")), column(self.json.get("values")), each(self.json.get("text")));
        let template = self.json.get("texttemplate").text().unwrap_or_default();
        let prints_text = self.json.get("textinfo").text().is_none_or(|it| it.contains("text")) && template.is_empty()
            || template.contains("%{text}");
        let (mut names, mut points) = (super::axis::Categories::default(), Vec::<Point>::new());
        for index in 0..labels.len().max(values.len()) {
            let Some(value) = values.get(index).map_or(values.is_empty().then_some(1.0), Scalar::number) else {
                continue;
            };
            let slice = names.index(labels.get(index).unwrap_or(&Scalar::Number(index as f64)));
            points.extend((slice == points.len()).then(|| Point::new(slice as f64, 0.0)));
            points[slice].value += value;
            let as_share = template.contains("%{value}%").then(|| format!("{}%", points[slice].value));
            let typed = text(index).filter(|_| prints_text).map(|it| plain(&it.label())).filter(|it| it.contains('%'));
            points[slice].label = as_share.or(typed);
        }
        points.retain(|point| point.value > 0.0);
        if self.json.get("sort").truth() != Some(false) {
            points.sort_by(|a, b| b.value.total_cmp(&a.value));
        }
        let layers = vec![Layer::new(Mark::Slice, String::new(), 0, None, points)];
        DeclaredPlot { keys: Some(Guide::new(Domain::Categories(names.labels()))), layers, ..DeclaredPlot::default() }
    }

    /// The bin edges of a stepped `colorscale`, in which each inner stop is listed twice. Empty for any other scale.
    pub fn colour_steps(&self, layout: Json<'a>) -> Vec<f64> {
        let own = if self.json.at("marker.color").exists() { self.json.get("marker") } else { self.json };
        let settings = own.get("coloraxis").text().map_or(own, |name| layout.get(name));
        let mut stops: Vec<f64> =
            settings.get("colorscale").items().filter_map(|it| it.items().next()?.number()).collect();
        let is_stepped =
            stops.len() >= 4 && stops[1..stops.len() - 1].chunks(2).all(|pair| pair.len() == 2 && pair[0] == pair[1]);
        // A colour bar with `ticktext` shows categories, not bins.
        if !is_stepped || settings.at("colorbar.ticktext").exists() {
            return Vec::new();
        }
        stops.dedup();
        let values = own.get("z").or(own.get("color"));
        let rows = values.items().filter(|it| it.is_array()).flat_map(column);
        let data = crate::declared::extent(rows.chain(column(values)).filter_map(|it| it.number()), false);
        let ends = [0, 1].map(|end| {
            let bound = settings.get(["zmin", "zmax"][end]).or(settings.get(["cmin", "cmax"][end]));
            bound.number().or(data.map(|it| it[end]))
        });
        ends[0]
            .zip(ends[1])
            .map(|(low, high)| stops.iter().map(|stop| low + stop * (high - low)).collect())
            .unwrap_or_default()
    }
}
