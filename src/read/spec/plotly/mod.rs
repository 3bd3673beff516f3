//! Reads a Plotly figure, filling in the defaults of plotly.js.

mod axis;
mod looks;
mod trace;

use std::collections::{BTreeMap, HashMap};

use super::scalar::summary;
use super::{Json, chart_of};
use crate::declared::{self, DeclaredPlot, Layer, Negatives, Point};
use crate::model::{Appearance, Chart, ChartType, Mark};
use crate::read::{ReadError, limits};
use axis::{MatchedAxes, Settings};
use trace::{PlotlyTrace, each};

const NO_DATA: &str = "a trace's data is stored elsewhere or transformed in the browser: save the figure as SVG too";

/// Whether a value is a figure, and not other data that happens to be under the key `data`.
pub fn is_one(json: Json) -> bool {
    let has_values = |it: Json| {
        ["x", "y", "z", "values"].iter().any(|key| it.get(key).is_array() || it.get(key).get("bdata").exists())
    };
    let is_trace = |it: Json| it.get("type").text().is_some() && (json.get("layout").is_object() || has_values(it));
    json.get("data").items().any(|it| is_trace(it) || json.get("layout").is_object() && has_values(it))
}

/// The traces between one x axis and one or two y axes.
struct Subplot<'a> {
    x: &'a str,
    ys: Vec<&'a str>,
    traces: Vec<&'a PlotlyTrace<'a>>,
}

fn subplots<'a>(traces: &'a [PlotlyTrace<'a>], layout: Json<'a>) -> Result<Vec<Subplot<'a>>, ReadError> {
    let (mut all, ground) = (Vec::<Subplot>::new(), |id| Settings::new(layout, id).following("overlaying").id);
    for trace in traces {
        let [x, y] = trace.axes;
        let has_room =
            |it: &Subplot<'a>| it.x == x && (it.ys.contains(&y) || it.ys.len() == 1 && ground(it.ys[0]) == ground(y));
        let index = all.iter().position(has_room).unwrap_or(all.len());
        all.extend((index == all.len()).then(|| Subplot { x, ys: Vec::new(), traces: Vec::new() }));
        limits::require(all.len() as u64, limits::PANELS, "panels in one figure")?;
        let subplot = &mut all[index];
        subplot.ys.extend((!subplot.ys.contains(&y)).then_some(y));
        subplot.ys.sort_by_key(|id| ground(id) != *id);
        subplot.traces.push(trace);
    }
    Ok(all)
}

/// The scales of a figure, each keyed by the id of the axis that the others refer to with `matches`.
struct Scales<'a> {
    layout: Json<'a>,
    all: HashMap<&'a str, MatchedAxes<'a>>,
}

impl<'a> Scales<'a> {
    fn root(layout: Json<'a>, id: &'a str) -> Settings<'a> {
        Settings::new(layout, id).following("matches").following("matches")
    }

    fn new(traces: &'a [PlotlyTrace<'a>], layout: Json<'a>) -> Self {
        let mut found: HashMap<&str, (Vec<Settings>, Vec<_>)> = HashMap::new();
        for (trace, side) in traces.iter().flat_map(|trace| [(trace, 0), (trace, 1)]) {
            let (id, root) = (trace.axes[side], Self::root(layout, trace.axes[side]));
            let (members, columns) = found.entry(root.id).or_insert_with(|| (vec![root], Vec::new()));
            members.extend(members.iter().all(|it| it.id != id).then(|| Settings::new(layout, id)));
            columns.push((&trace.columns[side][..], &trace.columns[1 - side][..]));
        }
        Self {
            layout,
            all: found.into_iter().map(|(id, (members, columns))| (id, MatchedAxes::new(members, &columns))).collect(),
        }
    }

    fn of(&mut self, id: &'a str) -> &mut MatchedAxes<'a> {
        self.all.get_mut(Self::root(self.layout, id).id).expect("each trace's axes have a scale")
    }

    /// A trace's points, before stacking. `side` is the column that has the keys: 0 for x, 1 for y.
    fn points(&mut self, trace: &'a PlotlyTrace<'a>, side: usize) -> Vec<Point> {
        let mut places = |side: usize| {
            let scale = self.of(trace.axes[side]);
            trace.columns[side].iter().map(|value| scale.place(value)).collect::<Vec<_>>()
        };
        let (keys, values) = (places(side), places(1 - side));
        if trace.kind == "histogram" {
            return self.counted(trace, side, &keys, &values);
        }
        let of_bars = |key: &str| each(if trace.kind == "bar" { trace.json.get(key) } else { Json::default() });
        let (base, width, label) = (of_bars("base"), of_bars("width"), trace.labels());
        let (scale, is_value_shown) = (self.of(trace.axes[1 - side]), trace.json.get("texttemplate").is_on());
        let point = |(index, (key, value)): (usize, (Option<f64>, Option<f64>))| {
            let (base, width) = (base(index).and_then(|it| scale.place(&it)), width(index).and_then(|it| it.number()));
            Some(Point { key: key?, value: value?, base, width, label: label(index), is_value_shown })
        };
        keys.into_iter().zip(values).enumerate().filter_map(point).collect()
    }

    /// The bars of a histogram of categories. Numeric bins give no points: they are even, and Plotly picks their edges.
    fn counted(
        &mut self,
        trace: &'a PlotlyTrace<'a>,
        side: usize,
        keys: &[Option<f64>],
        values: &[Option<f64>],
    ) -> Vec<Point> {
        let is_plain =
            trace.json.get("histnorm").text().is_none_or(str::is_empty) && !trace.json.at("cumulative.enabled").is_on();
        if !is_plain || !self.of(trace.axes[side]).is_categorical() {
            self.of(trace.axes[side]).reached.extend(keys.iter().flatten());
            self.of(trace.axes[1 - side]).is_open = true;
            return Vec::new();
        }
        let operation = trace.json.get("histfunc").text().filter(|_| !values.is_empty()).unwrap_or("count");
        let mut bins: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
        for (index, key) in keys.iter().enumerate().filter_map(|(index, key)| Some((index, (*key)?))) {
            let amount = if operation == "count" { Some(1.0) } else { values.get(index).copied().flatten() };
            bins.entry(key as usize).or_default().extend(amount);
        }
        bins.iter().filter_map(|(key, amounts)| Some(Point::new(*key as f64, summary(operation, amounts)?))).collect()
    }

    /// Stacks or groups the layers of the traces on one value axis.
    fn arrange(&self, traces: &[&PlotlyTrace], layers: &mut [Layer], on_second: bool) {
        let setting = |key: &str| self.layout.get(key).or(self.layout.at("template.layout").get(key)).text();
        let whole = |norm: Option<&str>| {
            [("fraction", 1.0), ("percent", 100.0)].into_iter().find(|it| Some(it.0) == norm).map(|it| it.1)
        };
        let mut sets: BTreeMap<Option<&str>, Vec<&mut Layer>> = BTreeMap::new();
        for (trace, layer) in traces.iter().zip(layers).filter(|it| it.1.on_second == on_second) {
            let stack = trace.json.get("stackgroup").text().filter(|it| !it.is_empty());
            if layer.mark == Mark::Bar || stack.is_some() {
                sets.entry(stack.filter(|_| layer.mark != Mark::Bar)).or_default().push(layer);
            }
        }
        for (stack, set) in sets {
            match (stack, setting("barmode")) {
                (Some(_), _) => declared::stack(
                    set,
                    whole(traces.iter().find_map(|it| it.json.get("groupnorm").text())),
                    Negatives::Subtract,
                ),
                (None, Some("stack")) => declared::stack(set, whole(setting("barnorm")), Negatives::Subtract),
                (None, Some("relative")) => declared::stack(set, whole(setting("barnorm")), Negatives::Diverge),
                (None, _) => declared::group(set),
            }
        }
    }

    /// A subplot with its marks but no axes. `add_axes` adds those once all subplots that share them have been read.
    fn marks(&mut self, subplot: &Subplot<'a>) -> DeclaredPlot {
        let is_listed = self.of(subplot.ys[0]).is_categorical() && !self.of(subplot.x).is_categorical();
        let is_horizontal =
            is_listed || subplot.traces.iter().any(|it| it.is_horizontal && !it.kind.starts_with("scatter"));
        let side = usize::from(is_horizontal);
        let layer = |(at, trace): (usize, &&'a PlotlyTrace<'a>)| {
            let (colour, style) = (trace.colour(self.layout), trace.style(self.layout));
            let layer = Layer::new(trace.mark(at == 0), trace.name(), trace.index, colour, self.points(trace, side));
            Layer { style, on_second: trace.axes[1] != subplot.ys[0], ..layer }
        };
        let mut layers: Vec<Layer> = subplot.traces.iter().enumerate().map(layer).collect();
        [false, true].into_iter().for_each(|on_second| self.arrange(&subplot.traces, &mut layers, on_second));
        let chart_type = self.type_of(subplot, &layers, side);
        for (trace, layer) in subplot.traces.iter().zip(&layers) {
            let keys = self.of(trace.axes[side]);
            keys.reached.extend(layer.points.iter().map(|point| point.key));
            keys.has_lines |= matches!(layer.mark, Mark::Line | Mark::Area);
            let values = self.of(trace.axes[1 - side]);
            values.reached.extend(layer.points.iter().flat_map(|point| point.base.into_iter().chain([point.end()])));
            values.bears_lengths |=
                matches!(layer.mark, Mark::Bar | Mark::Area) && chart_type != Some(ChartType::RangeBar);
        }
        let colour_steps = subplot.traces.iter().flat_map(|it| it.colour_steps(self.layout)).collect();
        layers.retain(|_| chart_type != Some(ChartType::Heatmap));
        let colour_scale = subplot.traces.iter().find_map(|it| it.colour_scale(self.layout));
        let appearance = Appearance { colour_scale, ..Appearance::default() };
        DeclaredPlot { chart_type, is_horizontal, layers, colour_steps, appearance, ..DeclaredPlot::default() }
    }

    /// The chart type of a subplot, where its marks alone do not imply it.
    fn type_of(&mut self, subplot: &Subplot<'a>, layers: &[Layer], side: usize) -> Option<ChartType> {
        let has = |kinds: &str| subplot.traces.iter().any(|trace| kinds.split(' ').any(|it| it == trace.kind));
        let bars = || subplot.traces.iter().zip(layers).filter(|it| it.1.mark == Mark::Bar);
        let mut feet: HashMap<u64, f64> = HashMap::new();
        for point in bars().flat_map(|it| &it.1.points) {
            let foot = point.base.unwrap_or(0.0).abs().min(point.end().abs());
            feet.entry(point.key.to_bits()).and_modify(|least| *least = least.min(foot)).or_insert(foot);
        }
        let is_invisible = |it: &PlotlyTrace| {
            let colour = it.json.at("marker.color").text().and_then(|it| color::parse_color(it).ok());
            it.json.get("opacity").or(it.json.at("marker.opacity")).number() == Some(0.0)
                || colour.is_some_and(|it| it.components[3] == 0.0)
        };
        let floats = feet.values().any(|foot| *foot > 0.0) || bars().any(|it| is_invisible(it.0));
        let are_bins = has("histogram") || bars().any(|it| it.0.json.get("width").is_array() && touch(&it.1.points));
        let is_binned = are_bins && side == 0 && !self.of(subplot.x).is_categorical();
        let types = [
            (has("heatmap heatmapgl contour image histogram2d histogram2dcontour"), ChartType::Heatmap),
            (floats || has("box violin waterfall funnel ohlc candlestick") && feet.is_empty(), ChartType::RangeBar),
            (is_binned, ChartType::Histogram),
        ];
        types.into_iter().find(|it| it.0).map(|it| it.1)
    }

    fn add_axes(&mut self, subplot: &Subplot<'a>, plot: &mut DeclaredPlot) {
        let layout = self.layout;
        let mut guide = |id: &'a str| {
            let font = layout.get(&format!("{}axis{}", &id[..1], &id[1..])).get("tickfont");
            declared::Guide {
                label_size: Some(looks::font_size(font, layout)),
                ..self.of(id).guide(Settings::new(layout, id))
            }
        };
        let (x, y, second) = (guide(subplot.x), guide(subplot.ys[0]), subplot.ys.get(1).map(|id| guide(id)));
        (plot.keys, plot.values) = if plot.is_horizontal { (Some(y), Some(x)) } else { (Some(x), Some(y)) };
        // In a horizontal plot, a second y axis is a second key axis, not a value axis. Its traces are dropped.
        plot.second = second.filter(|_| !plot.is_horizontal);
        plot.layers.retain(|layer| !layer.on_second || !plot.is_horizontal);
        plot.shares_axis = self.of(if plot.is_horizontal { subplot.x } else { subplot.ys[0] }).members.len() > 1;
    }
}

/// Whether each bar ends where the next begins, as bins do.
fn touch(bars: &[Point]) -> bool {
    const SLACK: f64 = 0.05;
    let meet = |pair: &[Point]| {
        pair[0]
            .width
            .zip(pair[1].width)
            .is_some_and(|(a, b)| ((pair[1].key - pair[0].key) / a.midpoint(b) - 1.0).abs() < SLACK)
    };
    bars.len() > 2 && bars.windows(2).all(meet)
}

/// The chart of a figure's traces and layout.
pub fn read(traces: Json, layout: Json) -> Result<Chart, ReadError> {
    let is_shown = |it: &(usize, Json)| it.1.get("visible").truth().unwrap_or(it.1.get("visible").text().is_none());
    let traces = traces.items().enumerate().filter(is_shown).map(|(index, json)| PlotlyTrace::new(index, json));
    let (traces, without_data): (Vec<PlotlyTrace>, Vec<PlotlyTrace>) = traces.partition(PlotlyTrace::has_data);
    let (cartesian, others): (Vec<PlotlyTrace>, Vec<PlotlyTrace>) =
        traces.into_iter().partition(PlotlyTrace::is_cartesian);
    let (mut scales, subplots) = (Scales::new(&cartesian, layout), subplots(&cartesian, layout)?);
    let mut plots: Vec<DeclaredPlot> = subplots.iter().map(|subplot| scales.marks(subplot)).collect();
    let has_second_list = plots.iter().any(|plot| plot.is_horizontal && plot.layers.iter().any(|it| it.on_second));
    subplots.iter().zip(&mut plots).for_each(|(subplot, plot)| scales.add_axes(subplot, plot));
    let (pies, others): (Vec<&PlotlyTrace>, Vec<&PlotlyTrace>) =
        others.iter().filter(|it| it.kind != "table").partition(|it| it.kind == "pie");
    limits::require(pies.len() as u64, limits::PANELS, "panels in one figure")?;
    plots.extend(pies.into_iter().map(PlotlyTrace::pie));
    // The other traces share one plot: maps, and types that no rule is about, such as polar, treemap and 3-D.
    let regions: Vec<&&PlotlyTrace> = others.iter().filter(|it| it.kind.starts_with("choropleth")).collect();
    let colour_steps = regions.iter().flat_map(|it| it.colour_steps(layout)).collect();
    let layers = regions.iter().map(|it| Layer::new(Mark::Point, it.name(), it.index, None, Vec::new())).collect();
    let chart_type = (!regions.is_empty()).then_some(ChartType::Map);
    let colour_scale = others.iter().find_map(|it| it.colour_scale(layout));
    let appearance = Appearance { colour_scale, ..Appearance::default() };
    plots.extend((!others.is_empty()).then(|| DeclaredPlot {
        chart_type,
        colour_steps,
        layers,
        appearance,
        ..DeclaredPlot::default()
    }));
    looks::add_text(&mut plots, layout);
    let second_list = has_second_list.then_some("horizontal marks on a second category axis are not read");
    Ok(chart_of(plots, without_data.iter().map(|_| NO_DATA).chain(second_list).collect()))
}
