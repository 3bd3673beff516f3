//! A Plotly layout axis: its type, its categories, its range, and the edits for each remedy.

use std::collections::HashMap;

use super::trace::{column, plain, title};
use crate::declared::{Domain, Guide, NumberFormat, Range, extent};
use crate::model::{Edit, Remedy, ScaleType};
use crate::read::spec::Json;
use crate::read::spec::scalar::{Scalar, d3_format, sorted_list, summary};

/// `autorange` pads each end by this share of the data's extent, except an end at zero that bars grow from.
const PADDING: f64 = 0.05;
/// The type of an axis is guessed from at most this many values of its first trace.
const SAMPLES: usize = 1000;

/// Distinct categories, in order of first appearance.
#[derive(Default)]
pub struct Categories {
    values: Vec<Scalar>,
    indices: HashMap<String, usize>,
}

impl Categories {
    pub fn index(&mut self, value: &Scalar) -> usize {
        *self.indices.entry(value.label()).or_insert_with(|| {
            self.values.push(value.clone());
            self.values.len() - 1
        })
    }

    pub fn labels(&self) -> Vec<String> {
        self.values.iter().map(|it| plain(&it.label())).collect()
    }
}

/// The attributes of one layout axis, falling back on the template's.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    layout: Json<'a>,
    /// The axis id, such as `y2`.
    pub id: &'a str,
}

impl<'a> Settings<'a> {
    pub fn new(layout: Json<'a>, id: &'a str) -> Self {
        Self { layout, id }
    }

    fn key(self) -> String {
        let (letter, number) = self.id.split_at(1);
        format!("{letter}axis{number}")
    }

    fn own(self) -> Json<'a> {
        let numbered = if self.id.len() == 1 { self.layout.get(&format!("{}1", self.key())) } else { Json::default() };
        self.layout.get(&self.key()).or(numbered)
    }

    pub fn get(self, path: &str) -> Json<'a> {
        let template = self.layout.at("template.layout");
        self.own().at(path).or(template.get(&self.key()).or(template.get(&self.key()[..5])).at(path))
    }

    /// The axis that an attribute such as `matches` or `overlaying` refers to, or this axis if that is unset.
    pub fn following(self, key: &str) -> Self {
        let id = self.get(key).text().filter(|id| id.starts_with(&self.id[..1]));
        Self { id: id.map_or(self.id, |id| if id[1..] == *"1" { &id[..1] } else { id }), ..self }
    }

    /// The two ends of `range`, in the order drawn. `None` if it is unset or `autorange` overrides it.
    fn range(self) -> Option<[Json<'a>; 2]> {
        let is_automatic =
            self.get("autorange").truth() == Some(true) || self.get("autorange").text() == Some("reversed");
        self.get("range").items().collect::<Vec<_>>().try_into().ok().filter(|_| !is_automatic)
    }

    /// The edits that set these attributes, adding the axis to the layout if it is missing.
    fn with(self, members: &[(&str, String)]) -> Vec<Edit> {
        let spelled: Vec<String> = members.iter().map(|(key, json)| format!("\"{key}\": {json}")).collect();
        if self.own().exists() {
            self.own().with(members)
        } else {
            self.layout.with(&[(&self.key(), format!("{{{}}}", spelled.join(", ")))])
        }
    }
}

/// Axes that are linked by `matches`, and so have one type and one range.
pub struct MatchedAxes<'a> {
    /// The one that the others match comes first.
    pub members: Vec<Settings<'a>>,
    /// `None` for categories.
    scale_type: Option<ScaleType>,
    categories: Categories,
    /// Every value that a mark starts or ends at.
    pub reached: Vec<f64>,
    /// Whether bars or areas grow along it.
    pub bears_lengths: bool,
    /// Whether the lengths of some bars are unknown, as in a histogram that Plotly bins itself.
    pub is_open: bool,
    /// Whether a line runs along it, which would zigzag if its categories were sorted.
    pub has_lines: bool,
}

/// Guesses the axis type from most of the values, as Plotly's autotype does. `None` means categories.
fn guessed_type(values: &[Scalar], is_strict: bool) -> Option<ScaleType> {
    let samples = || values.iter().step_by(values.len().div_ceil(SAMPLES).max(1)).filter(|it| **it != Scalar::Missing);
    let is_date = |it: &&Scalar| matches!(it, Scalar::Text(text) if text.contains('-') && it.moment().is_some());
    let is_number = |it: &&Scalar| matches!(it, Scalar::Number(_)) || !is_strict && it.number().is_some();
    let numbers = samples().filter(is_number).count();
    match () {
        () if samples().filter(is_date).count() > 2 * numbers => Some(ScaleType::Time),
        () if samples().count() - numbers > 2 * numbers => None,
        () => Some(ScaleType::Linear),
    }
}

impl<'a> MatchedAxes<'a> {
    /// `columns` has, for each trace, its values on these axes and the corresponding values on the other axis.
    pub fn new(members: Vec<Settings<'a>>, columns: &[(&[Scalar], &[Scalar])]) -> Self {
        let settings = members[0];
        let numbers = settings.get("autotypenumbers").or(settings.layout.get("autotypenumbers"));
        let is_strict = numbers.or(settings.layout.at("template.layout.autotypenumbers")).text() == Some("strict");
        let scale_type = match members.iter().find_map(|it| it.get("type").text().filter(|it| *it != "-")) {
            Some("category" | "multicategory") => None,
            Some("log") => Some(ScaleType::Log),
            Some("date") => Some(ScaleType::Time),
            Some(_) => Some(ScaleType::Linear),
            None => {
                guessed_type(columns.iter().map(|it| it.0).find(|it| !it.is_empty()).unwrap_or_default(), is_strict)
            }
        };
        let categories = if scale_type.is_none() { ordered(&members, columns) } else { Categories::default() };
        Self {
            members,
            scale_type,
            categories,
            reached: Vec::new(),
            bears_lengths: false,
            is_open: false,
            has_lines: false,
        }
    }

    pub fn is_categorical(&self) -> bool {
        self.scale_type.is_none()
    }

    /// A value's coordinate in data units: its category's index, its number, or its day of the common era.
    pub fn place(&self, value: &Scalar) -> Option<f64> {
        match self.scale_type {
            None => self.categories.indices.get(&value.label()).map(|index| *index as f64),
            Some(ScaleType::Time) => value.days(),
            Some(_) => value.number(),
        }
    }

    /// The ends of a `range` in data units, in the order drawn. On a log axis, Plotly gives them as base-10 exponents.
    fn fixed(&self, range: [Json; 2]) -> [Option<f64>; 2] {
        range.map(|end| match self.scale_type {
            None => end.number(),
            Some(ScaleType::Log) => end.number().map(|power| 10f64.powf(power)),
            Some(_) => self.place(&end.into()),
        })
    }

    fn ends(&self, fixed: [Option<f64>; 2]) -> Option<[f64; 2]> {
        let (settings, is_log) = (self.members[0], self.scale_type == Some(ScaleType::Log));
        let has_zero = self.bears_lengths || settings.get("rangemode").text() == Some("tozero");
        let data =
            extent(self.reached.iter().copied().chain(has_zero.then_some(0.0)), is_log).filter(|_| !self.is_open);
        let padded = data.map(|[low, high]| {
            let room = if high > low { PADDING * (high - low) } else { 1.0 };
            let moved = |end: f64, by: f64| if end == 0.0 && has_zero { 0.0 } else { end + by };
            if is_log { [low / 2.0, high * 2.0] } else { [moved(low, -room), moved(high, room)] }
        });
        Some([fixed[0].or(padded.map(|it| it[0]))?, fixed[1].or(padded.map(|it| it[1]))?])
    }

    fn remedies(&self, low: Option<f64>) -> Vec<(Remedy, Vec<Edit>)> {
        let (mut zero, mut turn, mut sort) = (Vec::new(), Vec::new(), Vec::new());
        let list = sorted_list(&self.categories.values).filter(|_| !self.has_lines);
        for settings in &self.members {
            let is_own = settings.own().get("range").exists();
            if let Some(range) = settings.range().filter(|_| is_own) {
                let nearer = range
                    .into_iter()
                    .filter_map(|end| Some((end.number()?.abs(), end)))
                    .min_by(|a, b| a.0.total_cmp(&b.0));
                zero.extend(nearer.filter(|_| low.is_some()).and_then(|it| it.1.replaced("0")));
                turn.extend(range[0].swapped(range[1]));
            }
            let bounds = ["minallowed", "autorangeoptions.minallowed"].map(|path| settings.own().at(path));
            zero.extend(bounds.into_iter().filter_map(|bound| bound.replaced("0")));
            // Ticks set for the truncated axis would label only the top of the extended one, or crowd it.
            zero.extend(["tickvals", "dtick"].into_iter().filter_map(|key| settings.own().get(key).replaced("null")));
            let automatic = settings.own().get("autorange");
            turn.extend(automatic.replaced("true").filter(|_| automatic.text() == Some("reversed")));
            let order =
                list.iter().map(|list| [("categoryorder", "\"array\"".into()), ("categoryarray", list.clone())]);
            sort.extend(order.flat_map(|members| settings.with(&members)));
        }
        // Custom `ticktext` would not cover the extended axis, so no zero baseline is offered.
        zero.retain(|_| self.members.iter().all(|it| !it.get("ticktext").exists()));
        vec![(Remedy::ZeroBaseline, zero), (Remedy::TurnAxis, turn), (Remedy::SortAxis, sort)]
    }

    /// The `Guide` of `own`, which is one of the matched axes.
    pub fn guide(&self, own: Settings) -> Guide {
        let ranged = self.members.iter().find_map(|it| Some((*it, it.range()?)));
        let mut fixed = ranged.map(|it| self.fixed(it.1)).unwrap_or_default();
        let is_turned =
            self.members.iter().any(|it| it.get("autorange").text().is_some_and(|it| it.contains("reversed")));
        let is_reversed = is_turned || fixed[0].zip(fixed[1]).is_some_and(|(first, last)| first > last);
        if is_reversed {
            fixed.reverse();
        }
        let least = own.get("minallowed").or(own.get("autorangeoptions.minallowed")).number();
        fixed[0] = fixed[0].or(least.filter(|it| *it > 0.0 && self.scale_type == Some(ScaleType::Linear)));
        let typed = column(own.get("tickvals")).into_iter().zip(column(own.get("ticktext")));
        let typed = typed.filter(|_| own.get("tickmode").text().is_none_or(|it| it == "array"));
        let typed = typed.filter_map(|(value, text)| Some((self.place(&value)?, plain(&text.label()))));
        let affix = |key: &str| own.get(key).text().unwrap_or_default().to_owned();
        let domain = match self.scale_type {
            None => {
                let mut names = self.categories.labels();
                typed.for_each(|(place, text)| names[place as usize] = text);
                Domain::Categories(names)
            }
            Some(scale_type) => Domain::Continuous(Range {
                scale_type,
                ends: self.ends(fixed),
                floor: fixed[0],
                labels: typed.collect(),
                format: match d3_format(own.get("tickformat").text()) {
                    NumberFormat::Plain(prefix, _) => {
                        NumberFormat::Plain(prefix + &affix("tickprefix"), affix("ticksuffix"))
                    }
                    percent => percent,
                },
                ..Range::default()
            }),
        };
        let declaring = ranged.map_or(self.members[0], |it| it.0).own();
        Guide {
            title: title(own.get("title").or(self.members[0].get("title"))),
            domain,
            is_reversed,
            label_size: None,
            is_shown: !own.get("visible").is_off() && !own.get("showticklabels").is_off(),
            anchor: declaring.get("range").or(declaring).anchor(),
            remedies: self.remedies(fixed[0].or(fixed[1])),
        }
    }
}

/// The categories in some columns, ordered by the axis's `categoryorder` and `categoryarray`.
fn ordered(members: &[Settings], columns: &[(&[Scalar], &[Scalar])]) -> Categories {
    let setting = |key: &str| members.iter().map(|it| it.get(key)).fold(Json::default(), Json::or);
    let (listed, mut found) = (column(setting("categoryarray")), Categories::default());
    let order = setting("categoryorder").text().unwrap_or(if listed.is_empty() { "trace" } else { "array" });
    listed.iter().filter(|_| order == "array").for_each(|value| _ = found.index(value));
    let mut amounts: HashMap<usize, Vec<f64>> = HashMap::new();
    for (values, others) in columns {
        for (at, value) in values.iter().enumerate().filter(|it| *it.1 != Scalar::Missing) {
            amounts.entry(found.index(value)).or_default().push(others.get(at).and_then(Scalar::number).unwrap_or(1.0));
        }
    }
    let Some((measure, direction)) = order.rsplit_once(' ') else { return found };
    let rank = |(index, value): (usize, &Scalar)| {
        let amount = amounts.get(&index).and_then(|it| summary(measure, it));
        (amount.map_or_else(|| value.clone(), Scalar::Number), value.clone())
    };
    let mut ranked: Vec<(Scalar, Scalar)> = found.values.iter().enumerate().map(rank).collect();
    ranked.sort_by(|a, b| if direction == "descending" { b.0.compare(&a.0) } else { a.0.compare(&b.0) });
    let mut sorted = Categories::default();
    ranked.iter().for_each(|it| _ = sorted.index(&it.1));
    sorted
}
