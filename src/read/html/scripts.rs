//! The specifications that a script passes to Plotly or Vega-Embed as literals, directly or by way of one variable.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::{Chart, Tool};
use crate::read::spec::{self, Document, Json, SourceText};
use crate::read::{ReadError, limits};

/// Calls that draw a chart with a library that is not supported.
static OTHER_CALLS: LazyLock<Regex> = LazyLock::new(|| {
    let calls = r"Bokeh\.embed\.|new (?:Chart|ApexCharts|Dygraph|uPlot)\(|echarts\.init\(|Highcharts\.(?:c|stockC|mapC|C)hart\(";
    let more = r"d3\.axis|d3\.svg\.axis|c3\.generate\(|google\.visualization\.|Plot\.plot\(|mpld3\.draw_figure\(";
    Regex::new(&format!("{calls}|{more}")).expect("valid")
});
static CALLS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)Plotly\.(?:newPlot|react|plot)[ \t]*\(|(?:vegaEmbed|vega\.embed)[ \t]*\(").expect("valid")
});

/// What one script draws.
#[derive(Default)]
pub struct ScriptCharts {
    /// Each chart that was read, with the offset of its specification.
    pub charts: Vec<(usize, Tool, Chart)>,
    /// The offset of the first chart that could not be read.
    pub unread: Option<usize>,
}

/// Whether a script is an inlined library. Its source contains its own drawing calls, which are not charts.
fn is_library(script: &str) -> bool {
    const LONG: usize = 100_000;
    const BANNER: usize = 1000;
    let head = &script[..script.floor_char_boundary(BANNER)];
    let is_bundle =
        ["/*!", "plotly.js v", "@license", "!function(", "(function (global", "typeof exports", "Copyright"];
    script.contains("HTMLWidgets.widget(") || script.len() > LONG && is_bundle.iter().any(|it| head.contains(it))
}

/// The end of the expression that starts at an offset: the first comma, semicolon or closing bracket outside its own
/// brackets, strings and comments, or the end of a literal in brackets.
fn expression_end(script: &[u8], start: usize) -> Option<usize> {
    let (mut depth, mut at) = (0usize, start);
    let past = |from: usize, end: &[u8]| Some(from + memchr::memmem::find(script.get(from..)?, end)? + end.len());
    loop {
        at = match (*script.get(at)?, script.get(at + 1)) {
            (b',' | b';' | b')' | b']' | b'}', _) if depth == 0 => return Some(at),
            (b']' | b'}', _) if depth == 1 && matches!(script[start], b'[' | b'{') => return Some(at + 1),
            (bracket @ (b'(' | b'[' | b'{' | b')' | b']' | b'}'), _) => {
                depth = if b"([{".contains(&bracket) { depth + 1 } else { depth - 1 };
                at + 1
            }
            (quote @ (b'"' | b'\'' | b'`'), _) => loop {
                at += 1 + memchr::memchr2(quote, b'\\', script.get(at + 1..)?)?;
                if script[at] == quote {
                    break at + 1;
                }
                at += 1;
            },
            (b'/', Some(b'/')) => past(at, b"\n")?,
            (b'/', Some(b'*')) => past(at + 2, b"*/")?,
            _ => at + 1,
        };
    }
}

/// A script within its page. All offsets are in bytes from the start of the page.
struct PageScript<'a> {
    text: &'a SourceText<'a>,
    body: Range<usize>,
}

impl PageScript<'_> {
    /// The page up to the script's end.
    fn page(&self) -> &str {
        &self.text.content[..self.body.end]
    }

    fn expression(&self, from: usize) -> Option<Range<usize>> {
        let start = self.page().len() - self.page()[from..].trim_start().len();
        Some(start..expression_end(self.page().as_bytes(), start)?)
    }

    /// The first three arguments of a call. `from` is the offset just after its opening parenthesis.
    fn arguments(&self, from: usize) -> Vec<Range<usize>> {
        let next = |last: &Range<usize>| {
            let rest = self.page()[last.end..].trim_start().strip_prefix(',')?;
            self.expression(self.page().len() - rest.len())
        };
        std::iter::successors(self.expression(from), next).take(3).collect()
    }

    /// The object or array literal of an argument: itself, or the last one assigned to its variable. With no
    /// assignment, it is the argument of the enclosing immediately invoked function, as in Altair's output. `None` if
    /// the variable may have been mutated.
    fn literal(&self, argument: &Range<usize>) -> Option<Range<usize>> {
        let (page, name) = (self.page(), self.page()[argument.clone()].trim());
        if name.starts_with(['{', '[']) {
            return Some(argument.clone());
        }
        let is_word = |it: char| it.is_alphanumeric() || it == '_' || it == '$';
        let before =
            (!name.is_empty() && name.chars().all(is_word)).then_some(&page[self.body.start..argument.start])?;
        let uses =
            before.rmatch_indices(name).filter(|(at, _)| !before[..*at].ends_with(|it| is_word(it) || it == '.'));
        let mut is_changed = false;
        for rest in uses.map(|(at, _)| &page[self.body.start + at + name.len()..]) {
            match rest.trim_start().strip_prefix('=').filter(|it| !it.starts_with(['=', '>'])) {
                Some(value) => {
                    let value = self
                        .expression(page.len() - value.len())
                        .filter(|it| page[it.start..].starts_with(['{', '[']))?;
                    return (!is_changed).then_some(value);
                }
                None => {
                    is_changed |=
                        rest.starts_with('[') || rest.strip_prefix('.').is_some_and(|it| it.starts_with(is_word))
                }
            }
        }
        self.expression(argument.end + page[argument.end..].find("})({")? + "})(".len())
    }

    /// The chart of one call and the offset of its specification, if the specification is a literal.
    fn chart(&self, is_plotly: bool, from: usize) -> Result<Option<(usize, Tool, Chart)>, ReadError> {
        let arguments = self.arguments(from);
        let parsed = |index: usize| {
            let literal = self.literal(arguments.get(index)?)?;
            Some((literal.start, Document::parse(self.text, literal).ok()?))
        };
        let Some((offset, first)) = parsed(1) else { return Ok(None) };
        let read = match (is_plotly && first.root().is_array(), arguments.len() > 2) {
            (true, true) => parsed(2).map(|layout| spec::of_traces(first.root(), layout.1.root())).transpose()?,
            (true, false) => Some(spec::of_traces(first.root(), Json::default())?),
            (false, _) => spec::read(first.root())?,
        };
        Ok(read.map(|(tool, chart)| (offset, tool, chart)))
    }
}

/// What the script with this opening tag draws.
pub fn charts(text: &SourceText, tag: &str, body: Range<usize>) -> Result<ScriptCharts, ReadError> {
    let (source, mut found) = (&text.content[body.clone()], ScriptCharts::default());
    if tag.contains("json") {
        // R's htmlwidgets keep their figure under the key `x`.
        let document = spec::may_be_one(source).then(|| Document::parse(text, body.clone()).ok()).flatten();
        let root = document.as_ref().map(Document::root).unwrap_or_default();
        let read = spec::read(root.at("x.chart_spec").or(root.get("x")).or(root))?;
        found.charts.extend(read.map(|(tool, chart)| (body.start, tool, chart)));
        found.unread = (found.charts.is_empty() && tag.contains("plotly")).then_some(body.start);
    } else if tag.contains("ojs-module") {
        found.unread = Some(body.start);
    } else if !is_library(source) {
        let script = PageScript { text, body: body.clone() };
        for (count, call) in (1..).zip(CALLS.find_iter(source)) {
            limits::require(count, limits::PANELS, "charts in one script")?;
            match script.chart(call.as_str().starts_with("Plotly"), body.start + call.end())? {
                Some(chart) if found.charts.iter().any(|known| known.0 == chart.0) => {}
                Some(chart) => found.charts.push(chart),
                None => found.unread = found.unread.or(Some(body.start + call.start())),
            }
        }
        found.unread = found.unread.or(OTHER_CALLS.find(source).map(|call| body.start + call.start()));
    }
    Ok(found)
}
