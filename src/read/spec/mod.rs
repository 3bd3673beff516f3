//! Plotly and Vega-Lite specifications. They are read as data: no script is run, and no URL is opened.

mod json;
mod plotly;
mod scalar;
mod vega_lite;

pub use json::{Document, Json, SourceText};

use super::POINTS_PER_PIXEL;
use super::ReadError;
use crate::declared::DeclaredPlot;
use crate::model::{Chart, Location, Origin, Tool};
use crate::scene::Colour;

const VEGA: &str = "Vega is not read, unlike Vega-Lite: save it as SVG too";

/// A quick substring test for whether JSON text is worth parsing as a specification.
pub fn may_be_one(text: &str) -> bool {
    let has = |sign: &str| memchr::memmem::find(text.as_bytes(), sign.as_bytes()).is_some();
    let values = |key: &str| {
        text.split(key).skip(1).map(|rest| rest.trim_start_matches([':', ' ', '\t', '\r', '\n'])).collect::<Vec<_>>()
    };
    let is_trace_type = |rest: &&str| {
        ["\"scatter", "\"bar\"", "\"pie\"", "\"histogram", "\"heatmap", "\"box\""].iter().any(|it| rest.starts_with(it))
    };
    has("/schema/vega")
        || has("\"mark\"") && has("\"encoding\"")
        || has("\"data\"") && (has("\"layout\"") || values("\"type\"").iter().any(is_trace_type))
}

/// The chart of a JSON file, or `None` if it is no specification.
pub fn of_text(json: &str) -> Result<Option<(Origin, Chart)>, ReadError> {
    let text = SourceText::new(json);
    let document = match may_be_one(json).then(|| Document::parse(&text, 0..json.len())) {
        Some(Ok(document)) => document,
        // JSON Lines and other data can contain the same keys, so a syntax error counts only with a Vega schema URL.
        Some(Err(cause)) if !matches!(cause, ReadError::Damaged { .. }) || json.contains("/schema/vega") => {
            return Err(cause);
        }
        _ => return Ok(None),
    };
    let location = Location::default().at(document.root().anchor());
    Ok(read(document.root())?.map(|(tool, chart)| (Origin { location, tool: Some(tool), ..Origin::default() }, chart)))
}

/// Parses a list of CSS colours and interpolates three more between each pair, as a continuous colour scale would.
fn spread<'a>(stops: impl Iterator<Item = Json<'a>>) -> Vec<Colour> {
    const MOST_STOPS: usize = 256;
    let stops: Vec<Colour> = stops.take(MOST_STOPS).filter_map(|it| Colour::from_css(it.text()?)).collect();
    let blend = |[a, b]: [Colour; 2], quarters: u16| {
        Colour([0, 1, 2].map(|at| ((u16::from(a.0[at]) * (4 - quarters) + u16::from(b.0[at]) * quarters) / 4) as u8))
    };
    let between = stops.windows(2).flat_map(|pair| (0..4).map(|quarters| blend([pair[0], pair[1]], quarters)));
    between.chain(stops.last().copied()).collect()
}

/// The chart of some plots, with the reasons why a part of it was not read.
fn chart_of(mut plots: Vec<DeclaredPlot>, mut reasons: Vec<&str>) -> Chart {
    // A leftward plot followed by a rightward one is taken for the two halves of a population pyramid.
    for at in 1..plots.len() {
        plots[at - 1].shares_axis |= plots[at - 1].runs_leftward()
            && plots[at..].iter().take(2).any(|it| it.is_horizontal && !it.runs_leftward());
    }
    reasons.sort_unstable();
    reasons.dedup();
    let unread = reasons.into_iter().map(Into::into).collect();
    Chart { panels: plots.into_iter().flat_map(DeclaredPlot::into_panels).collect(), unread }
}

/// The chart of the traces and the layout that a script hands to Plotly.
pub fn of_traces(traces: Json, layout: Json) -> Result<(Tool, Chart), ReadError> {
    Ok((Tool::Plotly, plotly::read(traces, layout)?))
}

/// The chart that a value specifies, or `None` if it is no specification.
pub fn read(spec: Json) -> Result<Option<(Tool, Chart)>, ReadError> {
    let schema = spec.get("$schema").text().unwrap_or_default();
    if schema.contains("/schema/vega/") {
        Ok(Some((Tool::Vega, Chart::unread(VEGA))))
    } else if schema.contains("/schema/vega-lite/") || schema.is_empty() && vega_lite::is_one(spec) {
        Ok(Some((Tool::Vega, vega_lite::read(spec)?)))
    } else if plotly::is_one(spec) {
        of_traces(spec.get("data"), spec.get("layout")).map(Some)
    } else {
        Ok(None)
    }
}
