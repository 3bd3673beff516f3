//! Reads Vega-Lite up to version 6. This file splits a composition (layer, concat, repeat, facet) into single views.

mod channel;
mod looks;
mod scale;
mod table;
mod transform;
mod unit;
mod view;

use std::collections::{BTreeMap, HashMap};

use super::scalar::Scalar;
use super::{Json, chart_of};
use crate::declared::{DeclaredPlot, Domain, extent};
use crate::model::Chart;
use crate::read::{ReadError, limits};
use channel::Channel;
use table::{DataColumn, DataTable};
use unit::Unit;
use view::View;

const CONCATENATIONS: [&str; 3] = ["concat", "hconcat", "vconcat"];
const FACETS: [&str; 3] = ["row", "column", "facet"];
const LATEST_VERSION: u32 = 6;
/// With more facets than this, the data is not split, and one view is made with axes but no marks.
const MOST_FACETS: usize = 64;

/// Whether JSON with no `$schema` looks like a Vega-Lite specification.
pub fn is_one(spec: Json) -> bool {
    let mut parts =
        CONCATENATIONS.into_iter().chain(["layer"]).flat_map(|key| spec.get(key).items()).chain([spec.get("spec")]);
    let is_unit = spec.get("mark").exists() && spec.get("encoding").is_object();
    is_unit
        || spec.is_object() && parts.any(|it| is_one(it) || it.get("mark").exists() && spec.get("encoding").is_object())
}

/// What a nested specification inherits from the enclosing ones.
#[derive(Clone, Default)]
struct Inherited<'a> {
    table: DataTable,
    /// The encodings of the layers around it, the innermost first.
    encodings: Vec<Json<'a>>,
    /// The field that `row`, `column`, `layer` or `repeat` stands for.
    repeated: HashMap<&'a str, &'a str>,
    scales: [usize; 2],
    /// The categories that all facets of a view share.
    categories: Option<Vec<Scalar>>,
}

struct ViewCollector<'a> {
    root: Json<'a>,
    version: u32,
    /// Whether a top-level parameter or selection has an initial value.
    is_preset: bool,
    datasets: HashMap<&'a str, DataTable>,
    /// How many nested specifications have been entered. It also gives each independent scale a unique id.
    count: usize,
}

impl<'a> ViewCollector<'a> {
    fn entered(&mut self, spec: Json<'a>, mut context: Inherited<'a>) -> Result<Inherited<'a>, ReadError> {
        self.count += 1;
        limits::require(self.count as u64, limits::VIEWS, "views in one specification")?;
        let data = spec.get("data");
        if let Some(name) = data.get("name").text().filter(|_| !data.get("values").exists()) {
            let values = self.root.get("datasets").get(name);
            context.table =
                self.datasets.entry(name).or_insert_with(|| DataTable::of(values, data.get("format"))).clone();
        } else if data.exists() {
            context.table = DataTable::of(data.get("values"), data.get("format"));
        }
        context.table =
            spec.get("transform").items().fold(context.table, |table, it| table.transformed(it, self.is_preset));
        context.encodings.insert(0, spec.get("encoding"));
        Ok(context)
    }

    fn channel(context: &Inherited<'a>, definitions: Vec<Json<'a>>) -> Channel<'a> {
        // A constant (`value` or `datum`) or `null` overrides the definitions in outer layers.
        let end = definitions.iter().position(|it| it.is_off() || it.get("value").or(it.get("datum")).exists());
        let mut channel =
            Channel { definitions: definitions[..end.map_or(definitions.len(), |it| it + 1)].into(), field: None };
        let field = channel.get("field");
        channel.field = field.text().or(field.get("repeat").text().and_then(|it| context.repeated.get(it).copied()));
        channel
    }

    /// Collects the unit specifications in `spec`, a layer or a single mark. `context` must have its data and encoding.
    fn units(&mut self, spec: Json<'a>, context: &Inherited<'a>, units: &mut Vec<Unit<'a>>) -> Result<(), ReadError> {
        if spec.get("mark").exists() {
            let mut definitions: BTreeMap<&str, Vec<Json>> = BTreeMap::new();
            context
                .encodings
                .iter()
                .flat_map(|it| it.members())
                .for_each(|(name, it)| definitions.entry(name).or_default().push(it));
            let channels = definitions.into_iter().map(|(name, all)| (name, Self::channel(context, all))).collect();
            units.push(Unit::new(spec.get("mark"), channels, context.table.clone(), context.scales, self.version));
        }
        let repeats = spec.at("repeat.layer").items().map(|field| (spec.get("spec"), field.text()));
        for (layer, field) in spec.get("layer").items().map(|it| (it, None)).chain(repeats) {
            let mut inner = self.entered(layer, context.clone())?;
            inner.repeated.extend(field.map(|it| ("layer", it)));
            for (side, name) in ["x", "y"].into_iter().enumerate() {
                inner.scales[side] = if is_independent(spec, name) { self.count } else { inner.scales[side] };
            }
            self.units(layer, &inner, units)?;
        }
        Ok(())
    }

    /// The plots of a specification, with its title attached.
    fn views(&mut self, spec: Json<'a>, outer: Inherited<'a>) -> Result<View, ReadError> {
        let context = self.entered(spec, outer)?;
        let mut view = self.composed(spec, context)?;
        looks::add_title(&mut view.plots, spec.get("title"));
        Ok(view)
    }

    fn composed(&mut self, spec: Json<'a>, context: Inherited<'a>) -> Result<View, ReadError> {
        let (repeat, mut view) = (spec.get("repeat"), View::default());
        let lists = [("repeat", repeat), ("row", repeat.get("row")), ("column", repeat.get("column"))];
        let mut repeats = vec![context.clone()];
        for (name, list) in lists.into_iter().filter(|it| it.1.is_array()) {
            limits::require((repeats.len() * list.items().count()) as u64, limits::PANELS, "panels in one figure")?;
            let with = |(mut context, field): (Inherited<'a>, &'a str)| {
                context.repeated.insert(name, field);
                context
            };
            repeats = repeats
                .iter()
                .flat_map(|it| list.items().filter_map(|field| Some((it.clone(), field.text()?))))
                .map(with)
                .collect();
        }
        for context in repeats {
            let mut parts = CONCATENATIONS.into_iter().flat_map(|key| spec.get(key).items()).peekable();
            if parts.peek().is_some() {
                parts.try_for_each(|part| self.views(part, context.clone()).map(|it| view.extend(it)))?;
            } else {
                view.extend(self.faceted(spec, &context)?);
            }
        }
        Ok(view)
    }

    fn single(&mut self, spec: Json<'a>, context: &Inherited<'a>) -> Result<View, ReadError> {
        if spec.get("spec").exists() && !spec.at("repeat.layer").exists() {
            return self.views(spec.get("spec"), context.clone());
        }
        let mut units = Vec::new();
        self.units(spec, context, &mut units)?;
        Ok(View::of(&units, context.categories.as_deref()))
    }

    /// One view for each combination of values of the facet fields, or a single view if there are none.
    fn faceted(&mut self, spec: Json<'a>, context: &Inherited<'a>) -> Result<View, ReadError> {
        let (mut whole, facet) = (self.single(spec, context)?, spec.get("facet"));
        let definitions =
            FACETS.iter().flat_map(|name| [spec.get("encoding").get(name), facet.get(name)]).chain([facet]);
        let channels: Vec<Channel> =
            definitions.map(|it| Self::channel(context, vec![it])).filter(Channel::has_data).collect();
        if channels.is_empty() {
            return Ok(whole);
        }
        let keys: Option<Vec<DataColumn>> = channels.iter().map(|it| it.values(&context.table)).collect();
        let mut groups = keys.as_ref().map(|keys| context.table.groups(keys)).unwrap_or_default();
        let Some(keys) = keys.filter(|_| (1..=MOST_FACETS).contains(&groups.len())) else {
            // The rows cannot be split by facet, and no facet shows all of them, so keep the axes and drop the marks.
            whole.plots.iter_mut().flat_map(|plot| &mut plot.layers).for_each(|layer| layer.points.clear());
            return Ok(whole);
        };
        groups.sort_by(|a, b| {
            keys.iter().fold(std::cmp::Ordering::Equal, |order, key| order.then(key[a[0]].compare(&key[b[0]])))
        });
        let names = if whole.plots.first().is_some_and(|it| it.is_horizontal) { ["y", "x"] } else { ["x", "y"] };
        let categories = whole.categories.filter(|_| !is_independent(spec, names[0]));
        let mut view = View::default();
        for rows in groups {
            let mut own = self.single(
                spec,
                &Inherited { table: context.table.taken(&rows), categories: categories.clone(), ..context.clone() },
            )?;
            let title =
                channels.iter().zip(&keys).map(|(it, key)| it.label(&key[rows[0]])).collect::<Vec<_>>().join(", ");
            own.plots.iter_mut().for_each(|plot| plot.title.clone_from(&title));
            view.extend(own);
        }
        if whole.plots.len() == 1 && !is_independent(spec, names[1]) {
            share_values(&mut view.plots);
        }
        Ok(view)
    }
}

impl View {
    fn extend(&mut self, other: Self) {
        self.plots.extend(other.plots);
        self.reasons.extend(other.reasons);
        self.categories = self.categories.take().or(other.categories);
    }
}

fn is_independent(spec: Json, channel: &str) -> bool {
    spec.at("resolve.scale").get(channel).text() == Some("independent")
}

/// Gives the value axes of some facets the one domain that covers them all.
fn share_values(plots: &mut [DeclaredPlot]) {
    plots.iter_mut().for_each(|plot| plot.shares_axis = true);
    let domains = plots.iter_mut().filter_map(|plot| plot.values.as_mut()).map(|guide| &mut guide.domain);
    let all: Vec<&mut [f64; 2]> =
        domains.filter_map(|it| if let Domain::Continuous(range) = it { range.ends.as_mut() } else { None }).collect();
    if let Some(whole) = extent(all.iter().flat_map(|ends| **ends), false) {
        all.into_iter().for_each(|ends| *ends = whole);
    }
}

/// Whether a selection starts with a value, in this view or in any view within it.
fn has_preset_selection(spec: Json) -> bool {
    let mut selections = spec.get("params").items().chain(spec.get("selection").members().map(|it| it.1));
    let views = CONCATENATIONS.into_iter().chain(["layer"]).flat_map(|key| spec.get(key).items());
    selections.any(|it| it.get("value").or(it.get("init")).exists())
        || views.chain([spec.get("spec")]).any(|view| view.is_object() && has_preset_selection(view))
}

/// The chart of a specification.
pub fn read(root: Json) -> Result<Chart, ReadError> {
    let version = root.get("$schema").text().and_then(|it| it.rsplit_once("/v")?.1.split('.').next()?.parse().ok());
    let mut reader = ViewCollector {
        root,
        version: version.unwrap_or(LATEST_VERSION),
        is_preset: has_preset_selection(root),
        datasets: HashMap::new(),
        count: 0,
    };
    let View { mut plots, reasons, .. } = reader.views(root, Inherited::default())?;
    looks::configure(&mut plots, root.get("config"));
    limits::require(plots.len() as u64, limits::PANELS, "panels in one figure")?;
    Ok(chart_of(plots, reasons))
}
