//! A position scale shared by layered units: its domain, its axis, and the edits for each remedy.

use std::collections::HashMap;

use super::channel::Channel;
use super::table::DataTable;
use super::unit::Unit;
use crate::declared::{Domain, Guide, NumberFormat, Range, extent, nice_step, outward};
use crate::model::{Edit, Mark, Remedy, ScaleType};
use crate::read::spec::Json;
use crate::read::spec::scalar::{Scalar, d3_format, json_list, sorted_list};

/// With `nice`, a domain is rounded outward to a step that gives at most about this many ticks.
const NICE_TICKS: f64 = 14.0;

pub struct SharedScale<'a, 'u> {
    /// `x` or `y`, or for the slices of a pie `color`.
    name: &'a str,
    units: Vec<&'u Unit<'a>>,
    /// The channel with the definitions of all the units, in the order of the units.
    pub channel: Channel<'a>,
    /// The domain of a discrete scale, in the order drawn from the left or from the top.
    pub categories: Vec<Scalar>,
    indices: HashMap<String, usize>,
    /// Whether `categories` is known to be exactly what is drawn, and in that order.
    is_exact: bool,
}

impl<'a, 'u> SharedScale<'a, 'u> {
    /// `None` if no unit encodes data on this channel. In a facet, `shared` has the categories of all facets.
    pub fn new(name: &'a str, mut units: Vec<&'u Unit<'a>>, shared: Option<&[Scalar]>) -> Option<Self> {
        units.retain(|unit| unit.channel(name).is_some());
        let definitions = units.iter().flat_map(|unit| unit.channels[name].definitions.clone()).collect();
        let channel = Channel { definitions, field: units.first()?.channels[name].field };
        let mut scale = Self { name, units, channel, categories: Vec::new(), indices: HashMap::new(), is_exact: true };
        if scale.channel.is_discrete() {
            let own = scale.ordered();
            scale.is_exact = own.as_ref().is_some_and(|it| it.1);
            scale.categories = shared.map(Vec::from).or(own.map(|it| it.0)).unwrap_or_default();
            scale.indices = scale.categories.iter().map(Scalar::label).zip(0..).collect();
        }
        Some(scale)
    }

    /// The aggregate that `sort` orders each category by, keyed by label. `None` if the data is unavailable.
    fn ranks(&self, sort: Json) -> Option<HashMap<String, Scalar>> {
        let unit = self.units[0];
        let by = sort.get("encoding").or(sort).text().and_then(|name| unit.channel(name.trim_start_matches('-')));
        let is_stacked = ["x", "y"].into_iter().any(|name| unit.stacking(name).is_some());
        let operation =
            sort.get("op").text().or(by.and_then(Channel::aggregate)).unwrap_or(if is_stacked { "sum" } else { "min" });
        let keys = unit.channels[self.name].values(&unit.table)?;
        let groups = unit.table.groups(std::slice::from_ref(&keys));
        let ranks = DataTable::summarised(
            &unit.table,
            &groups,
            operation,
            sort.get("field").text().or(by.and_then(|it| it.field)),
        )?;
        let all = groups.iter().map(|rows| keys[rows[0]].label()).zip(ranks.iter().cloned());
        (!ranks.contains(&Scalar::Missing)).then(|| all.collect())
    }

    /// The categories in sorted order, and whether the list and its order are known exactly.
    fn ordered(&self) -> Option<(Vec<Scalar>, bool)> {
        let (domain, sort) = (self.channel.get("scale.domain"), self.channel.get("sort"));
        if domain.is_array() && self.channel.time_unit().is_none() {
            return Some((domain.items().map(Scalar::from).collect(), true));
        }
        let columns: Vec<_> = self.units.iter().map(|unit| unit.columns.get(self.name)).collect::<Option<_>>()?;
        let mut seen = std::collections::HashSet::new();
        let mut all: Vec<Scalar> =
            columns.iter().flat_map(|it| it.iter()).filter(|it| seen.insert(it.label())).cloned().collect();
        let by_summary = sort.get("field").or(sort.get("op")).or(sort.get("encoding")).exists()
            || sort.text().is_some_and(|it| !it.ends_with("scending"));
        let listed = (0..).zip(sort.items()).map(|(at, it)| (Scalar::from(it).label(), Scalar::Number(f64::from(at))));
        let ranks = if by_summary { self.ranks(sort) } else { sort.is_array().then(|| listed.collect()) };
        let is_descending =
            sort.get("order").or(sort).text().is_some_and(|it| it == "descending" || it.starts_with('-'));
        let rank = |it: &Scalar| {
            ranks
                .as_ref()
                .map_or(it.clone(), |ranks| ranks.get(&it.label()).cloned().unwrap_or(Scalar::Number(f64::MAX)))
        };
        if !sort.is_off() {
            all.sort_by(|a, b| if is_descending { rank(b).compare(&rank(a)) } else { rank(a).compare(&rank(b)) });
        }
        let is_sorted = ranks.is_some() && !(sort.is_array() && self.channel.time_unit().is_some())
            || !by_summary && !sort.is_array();
        Some((all, is_sorted && self.units.iter().all(|unit| !unit.table.has_extra_rows)))
    }

    /// A value's coordinate in data units: its category's index, its number, or its day of the common era.
    pub fn place(&self, value: &Scalar) -> Option<f64> {
        match self.channel.kind() {
            _ if self.channel.is_discrete() => self.indices.get(&value.label()).map(|index| *index as f64),
            "temporal" => value.days(),
            _ => value.number(),
        }
    }

    pub fn labels(&self) -> Vec<String> {
        self.categories.iter().map(|it| self.channel.label(it)).collect()
    }

    fn is_shown(&self) -> bool {
        let shows =
            |it: &Channel| !it.get("axis").is_off() && !it.get("axis.labels").is_off() && !it.get("scale").is_off();
        let is_rewritten = self.channel.is_discrete() && self.channel.get("axis.labelExpr").exists();
        // If one layer disables the axis, it is disabled for all.
        self.units.iter().all(|unit| shows(&unit.channels[self.name])) && !is_rewritten
    }

    /// Whether the labels could be out of order or unevenly spaced, and the data that would tell is unavailable. Not so
    /// for bins and time units, which come in order, for horizontal bars sorted by value, or if the known labels are
    /// plain names with no order.
    pub fn hides_its_order(&self) -> bool {
        let sort = self.channel.get("sort");
        let is_ranked = self.name == "y" && sort.get("encoding").or(sort).text().is_some_and(|it| it.ends_with('x'));
        let is_in_order = !sort.exists() && (self.channel.bins() || self.channel.time_unit().is_some());
        let are_names = || !self.categories.is_empty() && crate::label::readings(&self.labels(), 0).is_empty();
        !self.is_exact && self.is_shown() && !is_ranked && !is_in_order && !are_names()
    }

    /// The lower and upper ends that the scale fixes, and whether its `domain` lists them in descending order.
    fn fixed(&self) -> ([Option<f64>; 2], bool) {
        let place = |json: Json| self.place(&json.into());
        let listed = || self.channel.definitions.iter().flat_map(|it| it.at("scale.domain").items()).filter_map(place);
        let (ends, first) = (extent(listed(), false), listed().next());
        let fixed = [0, 1]
            .map(|end| place(self.channel.get(["scale.domainMin", "scale.domainMax"][end])).or(ends.map(|it| it[end])));
        (fixed, ends.is_some_and(|[low, high]| low < high && first == Some(high)))
    }

    /// Whether the domain is extended to include zero, as by `scale.zero`. A stack starts at zero whatever that says.
    fn includes_zero(&self, is_of_values: bool, has_domain: bool) -> bool {
        let is_free = |unit: &&Unit| is_of_values || unit.mark().is_none_or(|it| it == Mark::Point);
        let is_stacked = !has_domain && is_of_values && self.units.iter().any(|it| it.stacking(self.name).is_some());
        let is_usual = !has_domain && self.channel.is_amount() && self.units.iter().any(is_free);
        is_stacked || self.channel.get("scale.zero").truth().unwrap_or(is_usual)
    }

    /// Whether only the data can tell if bars on this scale start at zero.
    pub fn hides_its_start(&self) -> bool {
        let is_log = self.channel.get("scale.type").text() == Some("log");
        !is_log && self.fixed().0[0].is_none() && !self.includes_zero(true, false)
    }

    /// `reached` has every value that a mark starts or ends at, or is `None` if some are unavailable.
    fn range(&self, reached: Option<&[f64]>, is_of_values: bool) -> Range {
        let scale_type = match (self.channel.kind(), self.channel.get("scale.type").text()) {
            ("temporal", _) => ScaleType::Time,
            (_, Some("log")) => ScaleType::Log,
            _ => ScaleType::Linear,
        };
        let (mut fixed, has_domain) = (self.fixed().0, self.channel.get("scale.domain").is_array());
        let zero = (scale_type == ScaleType::Linear && self.includes_zero(is_of_values, has_domain)).then_some(0.0);
        if has_domain && zero.is_some() && !self.channel.get("scale.domainMin").exists() {
            fixed = [fixed[0].map(|it| it.min(0.0)), fixed[1].map(|it| it.max(0.0))];
        }
        let data = reached.and_then(|it| extent(it.iter().copied().chain(zero), scale_type == ScaleType::Log));
        let is_nice = scale_type == ScaleType::Linear && !self.channel.get("scale.nice").is_off();
        let rounded = data.map(|[low, high]| match () {
            () if low == high && low != 0.0 && scale_type != ScaleType::Time => {
                extent([0.5 * low, 1.5 * low, low * f64::from(scale_type == ScaleType::Log)].into_iter(), false)
                    .unwrap_or_default()
            }
            () if low == high => [low, low + 1.0],
            () if is_nice => outward([low, high], nice_step((high - low) / NICE_TICKS)),
            () => [low, high],
        });
        let is_share = self.units.iter().any(|unit| unit.stacking(self.name) == Some("normalize"));
        let rounded = if is_share { Some([0.0, 1.0]) } else { rounded };
        let ends = [0, 1].map(|end| fixed[end].or(rounded.map(|it| it[end])));
        let format = if is_share { NumberFormat::Percent } else { d3_format(self.channel.get("axis.format").text()) };
        Range { scale_type, ends: ends[0].zip(ends[1]).map(Into::into), floor: fixed[0], format, ..Range::default() }
    }

    fn remedies(&self) -> Vec<(Remedy, Vec<Edit>)> {
        let (mut zero, mut turn, mut sort) = (Vec::new(), Vec::new(), Vec::new());
        let list = sorted_list(&self.categories).filter(|_| self.channel.time_unit().is_none());
        for definition in &self.channel.definitions {
            let (scale, order) = (definition.get("scale"), definition.get("sort"));
            let ends: Vec<Json> = scale.get("domain").items().collect();
            let nearer =
                ends.iter().filter_map(|end| Some((end.number()?.abs(), end))).min_by(|a, b| a.0.total_cmp(&b.0));
            let bounds = [("domainMin", 1.0), ("domainMax", -1.0)].map(|(key, sign)| (scale.get(key), sign));
            let cutting = bounds
                .into_iter()
                .filter(|(bound, sign)| bound.number().is_some_and(|it| it * sign > 0.0))
                .map(|it| it.0);
            zero.extend(nearer.map(|it| *it.1).into_iter().chain(cutting).filter_map(|end| end.replaced("0")));
            zero.extend(scale.get("zero").replaced("true").filter(|_| scale.get("zero").is_off()));
            // Explicit tick `values` for the truncated axis would label only the top of the extended one.
            zero.extend(definition.get("axis").without("values"));
            let listing = if scale.get("domain").is_array() { scale.get("domain") } else { order };
            match (scale.get("reverse").is_on(), order.text(), &ends[..]) {
                (true, ..) => turn.extend(scale.get("reverse").replaced("false")),
                (_, Some("descending"), _) => turn.extend(order.replaced("\"ascending\"")),
                (.., [first, last]) => turn.extend(first.swapped(*last)),
                _ if listing.is_array() => turn.extend(listing.replaced(&json_list(self.categories.iter().rev()))),
                _ => {}
            }
            match &list {
                Some(list) if listing.exists() => sort.extend(listing.replaced(list)),
                Some(list) if definition.get("field").exists() => {
                    sort.extend(definition.with(&[("sort", list.clone())]))
                }
                _ => {}
            }
        }
        let all = [(Remedy::ZeroBaseline, zero), (Remedy::TurnAxis, turn), (Remedy::SortAxis, sort)];
        // An inherited definition occurs once per layer, so its edits are duplicated.
        Vec::from(all.map(|(remedy, mut edits)| {
            edits.sort_by_key(|edit| edit.range.start);
            edits.dedup();
            (remedy, edits)
        }))
    }

    /// The scale's axis. `reached` is as for `range`.
    pub fn guide(&self, reached: Option<&[f64]>, is_of_values: bool) -> Guide {
        let is_discrete = self.channel.is_discrete();
        // A discrete y axis lists its categories from the top down.
        let by_default = if is_discrete {
            self.name == "y"
        } else {
            self.fixed().1 != (self.channel.get("sort").text() == Some("descending"))
        };
        let telling = ["scale.domain", "scale.domainMin", "scale.reverse", "scale.zero", "sort"]
            .map(|path| self.channel.get(path));
        Guide {
            title: self.channel.title(),
            domain: if is_discrete {
                Domain::Categories(self.labels())
            } else {
                Domain::Continuous(self.range(reached, is_of_values))
            },
            is_reversed: by_default != self.channel.get("scale.reverse").is_on(),
            is_shown: self.is_shown() && self.is_exact,
            label_size: self
                .channel
                .get("axis.labelFontSize")
                .number()
                .map(|size| crate::read::POINTS_PER_PIXEL * size),
            anchor: telling.into_iter().fold(Json::default(), Json::or).or(self.channel.definitions[0]).anchor(),
            remedies: self.remedies(),
        }
    }
}
