//! A chart as its source (Office, Vega-Lite, Plotly) declares it, in data units, and its conversion to panels.
//!
//! Each source reader fills a [`DeclaredPlot`], applying its application's rule for automatic axes. The conversion is
//! the same for every format. A *key* is a mark's category or independent value, usually x.

mod guide;
mod layer;
mod placing;
mod ticks;

use std::collections::HashMap;

pub use guide::{Domain, Guide, NumberFormat, Range, UNIX_EPOCH};
pub use layer::{Layer, Negatives, Point, extent, group, stack};
pub use ticks::{nice_step, outward};

use crate::model::{
    Appearance, AxisName, ChartType, DataPoint, Datum, Edit, Entry, Fix, Label, Mark, Panel, Provenance, Remedy,
    Series, SizedText, Source,
};
use crate::scene::Colour;
use placing::PlacedAxis;

/// One plot area with its scales and its marks.
#[derive(Default)]
pub struct DeclaredPlot {
    /// The title above the plot.
    pub title: String,
    /// The chart type, where the marks alone do not imply it: a histogram, floating bars, a heatmap or a map.
    pub chart_type: Option<ChartType>,
    /// Whether the value axis is the horizontal one.
    pub is_horizontal: bool,
    /// The category axis, or the axis of the independent variable.
    pub keys: Option<Guide>,
    /// The axis of its values.
    pub values: Option<Guide>,
    /// The secondary value axis.
    pub second: Option<Guide>,
    /// Its series.
    pub layers: Vec<Layer>,
    /// The bin edges of a stepped colour scale. Empty if there is none.
    pub colour_steps: Vec<f64>,
    /// The declared text and colour scale. The font sizes of tick labels are in each `Guide` instead.
    pub appearance: Appearance,
    /// Whether the marks are drawn in 3-D.
    pub is_solid: bool,
    /// The edits that would make the marks 2-D.
    pub flatten: Vec<Edit>,
    /// Whether another plot has the same value axis.
    pub shares_axis: bool,
}

impl DeclaredPlot {
    fn has(&self, mark: Mark) -> bool {
        self.layers.iter().any(|layer| layer.mark == mark)
    }

    /// Whether its values run from right to left.
    pub fn runs_leftward(&self) -> bool {
        self.is_horizontal && self.values.as_ref().is_some_and(|values| values.is_reversed)
    }

    fn type_of_marks(&self) -> Option<ChartType> {
        let types = [
            (Mark::Slice, ChartType::Pie),
            (Mark::Bar, if self.is_horizontal { ChartType::HorizontalBar } else { ChartType::Bar }),
            (Mark::Area, if self.is_horizontal { ChartType::Line } else { ChartType::Area }),
            (Mark::Line, ChartType::Line),
            (Mark::Point, ChartType::Scatter),
        ];
        types.into_iter().find(|it| self.has(it.0)).map(|it| it.1)
    }

    fn legend<'a>(&'a self) -> Vec<Entry> {
        let entry = |text: String, colour| Entry::new(Label::declared(text), colour);
        let step = |edges: &[f64]| {
            format!("{} to {}", NumberFormat::default().of(edges[0]), NumberFormat::default().of(edges[1]))
        };
        if self.colour_steps.len() > 2 {
            return self.colour_steps.windows(2).map(|edges| entry(step(edges), Colour::default())).collect();
        }
        let named = self.layers.iter().filter(|it| self.layers.len() > 1 && !it.name.is_empty());
        let mut styles: HashMap<(Mark, &String), u32> = HashMap::new();
        let of_layer = |it: &'a Layer| {
            let (style, next) = (it.style.as_ref().filter(|_| it.colour.is_some()), styles.len() as u32);
            let style = style.map(|style| *styles.entry((it.mark, style)).or_insert(next));
            Entry { style, ..entry(it.name.clone(), it.shown_colour()) }
        };
        named.filter(|it| it.mark != Mark::Slice).map(of_layer).collect()
    }

    /// The slices of the outermost ring, clockwise from the top. A negative value is drawn as if it were positive.
    fn slices(&self) -> Vec<Series> {
        let Some(ring) = self.layers.iter().rfind(|layer| layer.mark == Mark::Slice) else { return Vec::new() };
        let (whole, mut turned) = (ring.points.iter().map(|point| point.value.abs()).sum::<f64>(), 0.0);
        let slice = |(index, point): (usize, &Point)| {
            let name = self.keys.as_ref().map(|keys| keys.name_of(point.key)).unwrap_or_default();
            let from = turned;
            turned += point.value.abs() / whole;
            let negative = (point.value < 0.0).then(|| NumberFormat::default().of(point.value));
            let mark = DataPoint {
                label: point.label.clone().or(negative).map(Label::declared),
                datum: Some(Datum { place: index as f64, key: name.clone(), value: point.value }),
                ..DataPoint::new(0.0, from, turned)
            };
            Series { is_themed: true, ..Series::new(Mark::Slice, name, layer::palette(index), vec![mark]) }
        };
        ring.points.iter().filter(|point| point.value != 0.0).enumerate().map(slice).collect()
    }

    /// Converts the plot to one panel or two. A secondary value axis gets its own panel unless both value axes are
    /// vertical and shown, since only then can a viewer confuse them.
    pub fn into_panels(mut self) -> Vec<Panel> {
        let is_dual = !self.is_horizontal
            && [&self.values, &self.second].iter().all(|it| it.as_ref().is_some_and(|it| it.is_shown));
        let apart = self.second.take_if(|_| !is_dual).map(|second| Self {
            is_horizontal: self.is_horizontal,
            chart_type: self.chart_type,
            keys: self.keys.clone().map(|keys| Guide { is_shown: false, ..keys }),
            values: Some(second),
            layers: self.layers.extract_if(.., |it| it.on_second).map(|it| Layer { on_second: false, ..it }).collect(),
            ..Self::default()
        });
        [self].into_iter().chain(apart).map(Self::into_panel).collect()
    }

    fn into_panel(mut self) -> Panel {
        let chart_type = self.chart_type.or(self.type_of_marks());
        let flatten = std::mem::take(&mut self.flatten);
        let flatten = (!flatten.is_empty()).then_some(Fix { remedy: Remedy::Flatten, axis: None, edits: flatten });
        let mut panel = Panel {
            chart_type,
            title: self.title.clone(),
            legend: self.legend(),
            appearance: std::mem::take(&mut self.appearance),
            shares_axis: self.shares_axis,
            depth: f64::from(self.is_solid),
            stepped: f64::from(self.colour_steps.len() > 2),
            provenance: Provenance::Source,
            is_reviewed: true,
            source: Source { fixes: Vec::from_iter(flatten), ..Source::default() },
            ..Panel::default()
        };
        if chart_type == Some(ChartType::Pie) {
            panel.series = self.slices();
        } else {
            self.add_axes_and_marks(&mut panel);
        }
        let looks = &mut panel.appearance;
        let sizes = looks
            .label_sizes
            .values()
            .copied()
            .chain(looks.title_size)
            .chain(looks.smallest_text.as_ref().map(|it| it.size));
        looks.smallest_text = sizes.reduce(f64::min).map(|size| SizedText { size, ..SizedText::default() });
        panel
    }

    fn add_axes_and_marks(&self, panel: &mut Panel) {
        let keys = self.keys.as_ref().and_then(|guide| PlacedAxis::new(guide, None));
        let values = self.values.as_ref().and_then(|guide| PlacedAxis::new(guide, None));
        let second = self.second.as_ref().and_then(|guide| PlacedAxis::new(guide, values.as_ref()));
        let has_length = panel.has_bars() || panel.chart_type == Some(ChartType::Area);
        let leading = if panel.has_bars() { Mark::Bar } else { Mark::Area };
        let standing = self.layers.iter().filter(|it| has_length && it.mark == leading).min_by_key(|it| it.on_second);
        let stands_on_second = standing.map(|layer| layer.on_second);
        // Only horizontal bar panels have their value axis on x. In other horizontal plots, keys and values swap.
        let is_turned = self.is_horizontal && panel.value_axis() != AxisName::X;
        for layer in &self.layers {
            let own = if layer.on_second { &second } else { &values };
            let Some((keys, own)) = keys.as_ref().zip(own.as_ref()) else { continue };
            let mut series = layer.placed(keys, own, is_turned, stands_on_second == Some(layer.on_second));
            series.axis = second.as_ref().map(|_| if layer.on_second { AxisName::Y2 } else { AxisName::Y1 });
            panel.series.extend((!series.points.is_empty()).then_some(series));
        }
        let bearing = stands_on_second.and_then(|it| if it { second.as_ref() } else { values.as_ref() });
        panel.baseline = bearing.map(PlacedAxis::baseline);
        let names = if self.is_horizontal { [AxisName::Y1, AxisName::X] } else { [AxisName::X, AxisName::Y1] };
        let bears = [false, stands_on_second == Some(false), stands_on_second == Some(true)];
        let all = [(keys, names[0]), (values, names[1]), (second, AxisName::Y2)];
        for ((placed, name), bears) in all.into_iter().zip(bears) {
            // A hidden axis has no labels to mislead with, but is kept if bars or areas grow from its start.
            let Some(placed) = placed.filter(|it| it.guide.is_shown || bears) else { continue };
            panel
                .appearance
                .label_sizes
                .extend(placed.guide.label_size.filter(|_| placed.guide.is_shown).map(|it| (name, it)));
            panel.source.anchors.extend(placed.guide.anchor.map(|anchor| (name, anchor)));
            let offered = placed.guide.remedies.iter().filter(|it| !it.1.is_empty()).cloned();
            panel.source.fixes.extend(offered.map(|(remedy, edits)| Fix { remedy, axis: Some(name), edits }));
            panel.axes.push(placed.into_axis(name));
        }
        panel.axes.sort_by_key(|axis| axis.name);
    }
}
