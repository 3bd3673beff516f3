//! Converts the layered units of one view to plots.

use std::collections::HashMap;

use super::scale::SharedScale;
use super::unit::Unit;
use crate::declared::{DeclaredPlot, Domain, Guide, Layer, Point};
use crate::model::{ChartType, Mark};
use crate::read::spec::scalar::Scalar;

const OPEN_ORDER: &str =
    "the order of its categories depends on data that is elsewhere or computed: save it as SVG too";
const OPEN_START: &str = "where its bars start depends on data that is elsewhere or computed: save it as SVG too";
const INVALID: &str = "it has a mark or a type of field that Vega-Lite does not know";
const OPEN_PIE: &str = "its slices depend on data that is elsewhere or computed: save it as SVG too";

/// Some plots, and the reasons why a rule of severity `error` cannot be decided on them.
#[derive(Default)]
pub struct View {
    pub plots: Vec<DeclaredPlot>,
    pub reasons: Vec<&'static str>,
    /// The categories of the first plot's key axis.
    pub categories: Option<Vec<Scalar>>,
}

/// Applies a `text` layer to the marks. If it prints the value field `measure`, their values count as shown. Otherwise
/// each bar or slice takes the text at its position as its label.
fn add_labels(layers: &mut [Layer], text: &Unit, places: &[Option<Point>], measure: Option<&str>) {
    let is_remark = text.channel("text").is_some_and(|it| it.field != measure);
    let marks = layers.iter_mut().flat_map(|it| &mut it.points).filter(|_| text.kind() == "text" && !is_remark);
    marks.for_each(|point| point.is_value_shown = true);
    let Some(words) = text.columns.get("text").filter(|_| is_remark) else { return };
    let key = |point: &Point| [point.key, point.value].map(f64::to_bits);
    let labels: HashMap<_, _> =
        places.iter().zip(words.iter()).filter_map(|(at, words)| Some((key(at.as_ref()?), words))).collect();
    for point in layers.iter_mut().filter(|it| matches!(it.mark, Mark::Bar | Mark::Slice)).flat_map(|it| &mut it.points)
    {
        point.label = labels.get(&key(point)).map(|it| it.label());
    }
}

impl View {
    /// In a facet, `shared` has the categories of all facets.
    pub fn of(units: &[Unit], shared: Option<&[Scalar]>) -> Self {
        let mut view = Self::default();
        let Some(leading) = units.iter().min_by_key(|it| (it.kind() != "bar", it.mark().is_none())) else {
            return view;
        };
        if !units.iter().all(Unit::is_valid) {
            return Self { reasons: vec![INVALID], ..view };
        }
        if units.iter().any(|unit| unit.kind() == "arc") {
            view.add_pie(units);
            return view;
        }
        let side = usize::from(leading.is_horizontal());
        let names = if side == 1 { ["y", "x"] } else { ["x", "y"] };
        // Units grouped by key scale, then by value scale. Independent scales of the same field count as one.
        let mut plots: Vec<Vec<Vec<&Unit>>> = Vec::new();
        for unit in units {
            let measure = |it: &Unit| {
                it.channel(names[1]).map(|it| (it.field.map(String::from), it.aggregate().map(String::from)))
            };
            let is_alike = |it: &Unit| {
                it.scales[1 - side] == unit.scales[1 - side] || measure(it) == measure(unit) || measure(unit).is_none()
            };
            let mut own = plots.iter_mut().filter(|plot| plot[0][0].scales[side] == unit.scales[side]);
            match own.find(|plot| plot.len() < 2 || plot.iter().any(|scale| is_alike(scale[0]))) {
                Some(plot) => match plot.iter_mut().find(|scale| is_alike(scale[0])) {
                    Some(scale) => scale.push(unit),
                    None => plot.push(vec![unit]),
                },
                None => plots.push(vec![vec![unit]]),
            }
        }
        plots.iter().for_each(|scales| view.add_plot(scales, names, shared));
        view
    }

    fn add_plot<'a>(&mut self, scales: &[Vec<&Unit<'a>>], names: [&'a str; 2], shared: Option<&[Scalar]>) {
        let units = scales.concat();
        let has_lengths =
            units.iter().any(|it| matches!(it.mark(), Some(Mark::Bar | Mark::Area)) && it.chart_type(names).is_none());
        let chart_type = units.iter().find_map(|unit| unit.chart_type(names)).filter(|_| !has_lengths);
        let colour_steps = units.iter().find_map(|unit| unit.colour_steps()).unwrap_or_default();
        let mut plot =
            DeclaredPlot { chart_type, is_horizontal: names[0] == "y", colour_steps, ..DeclaredPlot::default() };
        plot.appearance.colour_scale = units.iter().find_map(|unit| unit.colour_scale());
        let keys = SharedScale::new(names[0], units.clone(), shared);
        let mut all_keys = Some(Vec::new());
        for units in scales {
            let Some(values) = SharedScale::new(names[1], units.clone(), None) else { continue };
            let on_second = plot.values.is_some();
            let (key_of, value_of) = (|it: &Scalar| keys.as_ref()?.place(it), |it: &Scalar| values.place(it));
            let (mut reached, mut own) = (Some(Vec::new()), Vec::new());
            for unit in units.iter().filter(|unit| unit.channel(names[1]).is_some()) {
                let points = unit.points(names, [&key_of, &value_of]);
                let layers =
                    unit.layers(points.as_deref().unwrap_or_default(), names[1], plot.layers.len() + own.len());
                let marks = || layers.iter().flat_map(|layer| &layer.points);
                (reached, all_keys) = (reached.filter(|_| points.is_some()), all_keys.filter(|_| points.is_some()));
                reached
                    .iter_mut()
                    .for_each(|all| all.extend(marks().flat_map(|it| it.base.into_iter().chain([it.end()]))));
                let sides = |it: &Point| [-0.5, 0.5].map(|side| it.key + side * it.width.unwrap_or(0.0));
                all_keys.iter_mut().for_each(|all| all.extend(marks().flat_map(sides)));
                add_labels(&mut own, unit, points.as_deref().unwrap_or_default(), values.channel.field);
                // Invisible layers are not series, and neither are floating bars in a plot that also has ordinary bars.
                let is_invisible = unit.mark.get("opacity").number() == Some(0.0);
                let is_drawn =
                    unit.mark().is_some() && !is_invisible && !(has_lengths && unit.chart_type(names).is_some());
                own.extend(layers.into_iter().filter(|_| is_drawn).map(|layer| Layer { on_second, ..layer }));
            }
            let bears = own.iter().any(|it| matches!(it.mark, Mark::Bar | Mark::Area))
                && (has_lengths || chart_type == Some(ChartType::Histogram));
            self.reasons.extend((bears && reached.is_none() && values.hides_its_start()).then_some(OPEN_START));
            self.reasons.extend(values.hides_its_order().then_some(OPEN_ORDER));
            *(if on_second { &mut plot.second } else { &mut plot.values }) =
                Some(values.guide(reached.as_deref(), true));
            plot.layers.extend(own);
        }
        self.reasons.extend(keys.as_ref().is_some_and(SharedScale::hides_its_order).then_some(OPEN_ORDER));
        let alone = Guide { is_shown: false, ..Guide::new(Domain::Categories(vec![String::new()])) };
        plot.keys = Some(keys.as_ref().map_or(alone, |keys| keys.guide(all_keys.as_deref(), false)));
        self.categories = self.categories.take().or(keys.filter(|it| it.channel.is_discrete()).map(|it| it.categories));
        self.plots.push(plot);
    }

    fn add_pie(&mut self, units: &[Unit]) {
        let names = ["color", "theta"];
        let arcs: Vec<&Unit> = units.iter().filter(|unit| unit.kind() == "arc").collect();
        let keys = SharedScale::new(names[0], arcs.clone(), None).filter(|it| it.channel.is_discrete());
        let key_of = |it: &Scalar| keys.as_ref().map_or(Some(0.0), |keys| keys.place(it));
        let mut plot = DeclaredPlot { chart_type: Some(ChartType::Pie), ..DeclaredPlot::default() };
        let is_pie =
            |it: &&&Unit| it.channel("theta").is_some_and(|it| it.is_amount()) && it.channel("radius").is_none();
        for arc in arcs.iter().filter(is_pie) {
            match arc.points(names, [&key_of, &Scalar::number]) {
                Some(points) => plot.layers.extend(arc.layers(&points, "", 0)),
                None => self.reasons.push(OPEN_PIE),
            }
        }
        let measure = arcs[0].channel("theta").and_then(|it| it.field);
        for text in units.iter().filter(|unit| unit.kind() == "text") {
            add_labels(
                &mut plot.layers,
                text,
                &text.points(names, [&key_of, &Scalar::number]).unwrap_or_default(),
                measure,
            );
        }
        plot.layers.iter_mut().for_each(|layer| layer.points.sort_by(|a, b| a.key.total_cmp(&b.key)));
        plot.keys = keys.map(|keys| Guide::new(Domain::Categories(keys.labels())));
        self.plots.push(plot);
    }
}
