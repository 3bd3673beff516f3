//! A Vega-Lite unit specification (one mark with its encoding), and the layers that it draws.

use std::collections::{BTreeMap, HashMap};

use super::channel::Channel;
use super::table::{DataColumn, DataTable, firsts};
use crate::declared::{self, Layer, Point, extent, nice_step, outward};
use crate::model::{ChartType, Mark};
use crate::read::spec::Json;
use crate::read::spec::scalar::Scalar;

/// The channels that split the rows into series.
const SERIES: [&str; 7] = ["color", "fill", "stroke", "detail", "strokeDash", "xOffset", "yOffset"];

/// Turns a channel's value into a number.
type Placing<'a> = dyn Fn(&Scalar) -> Option<f64> + 'a;

#[derive(Clone)]
pub struct Unit<'a> {
    pub mark: Json<'a>,
    pub channels: BTreeMap<&'a str, Channel<'a>>,
    /// The data after transforms, and before the encoding's aggregates.
    pub table: DataTable,
    /// The values of each channel whose data is available, after the encoding's aggregates.
    pub columns: HashMap<&'a str, DataColumn>,
    /// The ids of the x and y scales. Units with the same id share that scale.
    pub scales: [usize; 2],
    /// The major version of Vega-Lite that it is written for.
    pub version: u32,
}

/// The values of each channel. If one is an aggregate, the others group the rows.
fn encoded<'a>(channels: &BTreeMap<&'a str, Channel<'a>>, table: &DataTable) -> HashMap<&'a str, DataColumn> {
    let (summaries, keys): (Vec<_>, Vec<_>) =
        channels.iter().filter(|it| it.1.has_data()).partition(|it| it.1.aggregate().is_some());
    let known: HashMap<&str, DataColumn> =
        keys.iter().filter_map(|(name, it)| Some((**name, it.values(table)?))).collect();
    let hints = channels.get("tooltip").into_iter().flat_map(|it| &it.definitions).flat_map(|it| it.items());
    let hints = hints
        .filter(|it| !it.get("aggregate").is_on())
        .map(|it| Channel { definitions: vec![it], field: it.get("field").text() });
    let hints: Option<Vec<DataColumn>> = hints.map(|it| it.values(table)).collect();
    let Some(hints) = hints.filter(|_| known.len() == keys.len() && table.rows.is_some() && !summaries.is_empty())
    else {
        return known;
    };
    let groups = table.groups(&known.values().cloned().chain(hints).collect::<Vec<_>>());
    let summaries =
        summaries.iter().filter_map(|(name, it)| Some((**name, table.summarised(&groups, it.aggregate()?, it.field)?)));
    known.iter().map(|(name, column)| (*name, firsts(column, &groups))).chain(summaries).collect()
}

impl<'a> Unit<'a> {
    pub fn new(
        mark: Json<'a>,
        channels: BTreeMap<&'a str, Channel<'a>>,
        table: DataTable,
        scales: [usize; 2],
        version: u32,
    ) -> Self {
        Self { mark, columns: encoded(&channels, &table), channels, table, scales, version }
    }

    pub fn kind(&self) -> &'a str {
        self.mark.get("type").or(self.mark).text().unwrap_or_default()
    }

    /// Whether the mark type, and the field types of `x` and `y`, are ones that Vega-Lite defines.
    pub fn is_valid(&self) -> bool {
        const MARKS: &str =
            "arc area bar boxplot circle errorband errorbar geoshape image line point rect rule square text tick trail";
        let is_known = |it: &Channel| matches!(it.kind(), "quantitative" | "temporal" | "ordinal" | "nominal");
        MARKS.split(' ').any(|it| it == self.kind())
            && ["x", "y"].into_iter().filter_map(|it| self.channel(it)).all(is_known)
    }

    /// The channel with this name, if it encodes data rather than a constant.
    pub fn channel(&self, name: &str) -> Option<&Channel<'a>> {
        self.channels.get(name).filter(|it| it.has_data())
    }

    /// `None` for marks that are not read as a series, such as text, rules, error bars and bands.
    pub fn mark(&self) -> Option<Mark> {
        let is_band = self.channels.contains_key("y2") || self.channels.contains_key("x2");
        Some(match self.kind() {
            "bar" => Mark::Bar,
            "area" if !is_band => Mark::Area,
            "line" | "trail" => Mark::Line,
            "point" | "circle" | "square" | "tick" | "boxplot" => Mark::Point,
            "arc" => Mark::Slice,
            _ => return None,
        })
    }

    pub fn is_horizontal(&self) -> bool {
        let (x, y) = (self.channel("x"), self.channel("y"));
        let is_oriented = matches!(self.kind(), "bar" | "area" | "line" | "boxplot");
        match (x.is_some_and(Channel::is_amount), y) {
            (true, Some(y)) if y.is_amount() => {
                let only_x_is_summed = x.and_then(Channel::aggregate).is_some() && y.aggregate().is_none();
                is_oriented && self.mark.get("orient").text().map_or(only_x_is_summed, |it| it == "horizontal")
            }
            (true, y) => is_oriented || y.is_none_or(Channel::is_discrete),
            (false, y) => {
                y.is_some_and(Channel::is_discrete) && x.is_some_and(|it| !it.is_discrete()) && self.kind() != "rect"
            }
        }
    }

    /// The chart type, where the mark alone does not imply it. `names` are the key channel and the value channel.
    pub fn chart_type(&self, names: [&str; 2]) -> Option<ChartType> {
        let far_end = self.channels.get(format!("{}2", names[1]).as_str());
        let floats = far_end.is_some_and(|it| it.get("datum").number() != Some(0.0))
            || self.stacking(names[1]) == Some("center");
        let is_binned = self.channel(names[0]).is_some_and(|it| it.get("bin").is_on() || self.channel("x2").is_some());
        match self.kind() {
            "geoshape" => Some(ChartType::Map),
            "rect" if self.channel("x").is_some() && self.channel("y").is_some() => Some(ChartType::Heatmap),
            "boxplot" => Some(ChartType::RangeBar),
            "bar" if floats || !self.channel(names[1]).is_some_and(Channel::is_amount) => Some(ChartType::RangeBar),
            "bar" if is_binned && names[0] == "x" => Some(ChartType::Histogram),
            "area" if floats => Some(ChartType::Line),
            _ => None,
        }
    }

    fn series_channels(&self) -> impl Iterator<Item = &'static str> {
        SERIES
            .into_iter()
            .filter(|name| self.channel(name).is_some_and(|it| it.aggregate().is_none() && !it.is_amount()))
    }

    /// `zero`, `normalize` or `center`, if the marks are stacked along this channel. From version 5, bars and areas
    /// stack even with no channel that splits them into series, unless they are aggregated.
    pub fn stacking(&self, name: &str) -> Option<&'a str> {
        let channel = self
            .channel(name)
            .filter(|it| it.is_amount() && it.get("scale.type").text().is_none_or(|it| it == "linear"))?;
        let is_offset = |name: &str| {
            ["xOffset", "yOffset"]
                .iter()
                .filter_map(|it| self.channel(it))
                .any(|it| it.field == self.channels[name].field)
        };
        let is_parted = SERIES
            .into_iter()
            .any(|name| self.channel(name).is_some_and(|it| it.aggregate().is_none()) && !is_offset(name));
        let is_aggregated = self.channels.values().any(|it| it.aggregate().is_some());
        let is_usual = matches!(self.mark(), Some(Mark::Bar | Mark::Area))
            && !self.channels.contains_key(format!("{name}2").as_str());
        let own = channel.get("stack");
        let is_asked = if own.exists() { own.is_on() } else { is_usual && (is_parted || self.version >= 5) };
        (is_asked && (is_parted || !is_aggregated)).then(|| own.text().unwrap_or("zero"))
    }

    /// One point per row, or `None` if the data is unavailable. `names` are the key channel and the value channel, and
    /// `places` convert their values to numbers.
    pub fn points(&self, names: [&str; 2], places: [&Placing; 2]) -> Option<Vec<Option<Point>>> {
        let values = self.columns.get(names[1]).filter(|_| !self.table.has_extra_rows)?;
        let keys = if self.channel(names[0]).is_some() { Some(self.columns.get(names[0])?) } else { None };
        let [far_key, far_value] = names.map(|name| self.columns.get(format!("{name}2").as_str()));
        let point = |row: usize| {
            let (key, value) = (keys.map_or(Some(0.0), |it| places[0](&it[row]))?, places[1](&values[row])?);
            let width = far_key.and_then(|it| places[0](&it[row])).map(|end| end - key);
            let base = far_value.and_then(|it| places[1](&it[row]));
            Some(Point {
                key: key + width.unwrap_or(0.0) / 2.0,
                value: value - base.unwrap_or(0.0),
                base,
                width,
                ..Point::default()
            })
        };
        Some((0..values.len()).map(point).collect())
    }

    /// Splits `points` into series, stacked or side by side. `first` is the index of the first series in its plot.
    pub fn layers(&self, points: &[Option<Point>], value_channel: &str, first: usize) -> Vec<Layer> {
        let mark = self.mark().unwrap_or(Mark::Point);
        let parting: Vec<(&str, &DataColumn)> = self
            .series_channels()
            .filter(|_| mark != Mark::Slice)
            .filter_map(|it| Some((it, self.columns.get(it)?)))
            .collect();
        let keys: Vec<DataColumn> = parting.iter().map(|it| it.1.clone()).collect();
        let mut groups = DataTable { rows: Some(points.len()), ..DataTable::default() }.groups(&keys);
        groups.sort_by(|a, b| keys.first().map_or(std::cmp::Ordering::Equal, |key| key[a[0]].compare(&key[b[0]])));
        groups.resize_with(groups.len().max(1), Vec::new);
        // Several series share a colour if another channel, such as `detail`, splits them further.
        let coloured = parting.first().filter(|it| it.0 == "color").map(|it| it.1);
        let mut categories: Vec<&Scalar> = groups.iter().filter_map(|rows| Some(&coloured?[*rows.first()?])).collect();
        categories.dedup();
        let layer = |(index, rows): (usize, &Vec<usize>)| {
            let name =
                parting.first().zip(rows.first()).map(|((name, column), row)| self.channels[name].label(&column[*row]));
            let mut own: Vec<Point> = rows.iter().filter_map(|row| points[*row].clone()).collect();
            if matches!(mark, Mark::Line | Mark::Area) && self.channel("order").is_none() {
                own.sort_by(|a, b| a.key.total_cmp(&b.key));
            }
            let category = coloured.zip(rows.first()).map(|(column, row)| &column[*row]);
            let colour =
                self.colour(category.map(|it| (categories.partition_point(|other| other.compare(it).is_lt()), it)));
            let style = self.has_colour_legend().then(String::new);
            Layer { style, ..Layer::new(mark, name.unwrap_or_default(), first + index, colour, own) }
        };
        let mut layers: Vec<Layer> = groups.iter().enumerate().map(layer).collect();
        match self.stacking(value_channel) {
            Some(stacking) => {
                declared::stack(&mut layers, (stacking == "normalize").then_some(1.0), declared::Negatives::Diverge)
            }
            None if mark == Mark::Bar => declared::group(&mut layers),
            None => {}
        }
        layers
    }

    /// The bin edges of a `threshold`, `quantize` or binned colour scale, if they can be computed.
    pub fn colour_steps(&self) -> Option<Vec<f64>> {
        const USUAL_BINS: f64 = 6.0;
        const USUAL_STEPS: usize = 4;
        let (name, channel) = ["color", "fill"].into_iter().find_map(|it| Some((it, self.channel(it)?)))?;
        let listed: Vec<f64> = channel.get("scale.domain").items().filter_map(Json::number).collect();
        let raw = self.columns.get(name).cloned().or_else(|| self.table.column(channel.field?));
        let data = raw.and_then(|it| extent(it.iter().filter_map(Scalar::number), false));
        let evenly = |[low, high]: [f64; 2], count: usize| {
            (0..=count).map(|at| low + (high - low) * at as f64 / count as f64).collect()
        };
        match channel.get("scale.type").text() {
            Some("threshold") => Some(listed),
            Some("quantize") => {
                let count =
                    Some(channel.get("scale.range").items().count()).filter(|it| *it > 0).unwrap_or(USUAL_STEPS);
                Some(evenly(extent(listed.into_iter(), false).or(data)?, count))
            }
            _ if channel.bins() => {
                let step = nice_step((data?[1] - data?[0]) / USUAL_BINS);
                let ends = outward(data.filter(|_| step > 0.0)?, step);
                Some(evenly(ends, ((ends[1] - ends[0]) / step).round() as usize))
            }
            _ => None,
        }
    }
}
