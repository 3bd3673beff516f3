//! The figures of Jupyter notebooks: outputs as pictures, as specifications or as HTML, and attachments.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::{Content, ReadError, Visitor, embedded, html, spec};
use crate::model::{Chart, Location, Origin, Tool};

const INTERACTIVE: &str = "of interactive outputs, only Plotly and Vega-Lite are read: show it as SVG or PNG too";

/// nbformat 3 keeps its cells in worksheets, and nbformat 4 at the top level.
#[derive(Deserialize)]
struct Notebook {
    #[serde(default)]
    cells: Vec<NotebookCell>,
    #[serde(default)]
    worksheets: Vec<Notebook>,
}

#[derive(Deserialize)]
struct NotebookCell {
    #[serde(default)]
    outputs: Vec<Output>,
    attachments: Option<BTreeMap<String, Bundle>>,
}

/// nbformat 4 keeps the MIME bundle under `data`. nbformat 3 has it in the output itself, with short keys like `png`.
#[derive(Deserialize)]
struct Output {
    data: Option<Bundle>,
    #[serde(flatten)]
    own: Bundle,
}

/// A MIME bundle: one output or attachment, in each format that it was saved in.
#[derive(Deserialize)]
struct Bundle {
    #[serde(rename = "image/svg+xml", alias = "svg")]
    svg: Option<MultilineText>,
    #[serde(rename = "image/png", alias = "png")]
    png: Option<MultilineText>,
    #[serde(rename = "image/jpeg", alias = "jpeg")]
    jpeg: Option<MultilineText>,
    #[serde(rename = "image/webp")]
    webp: Option<MultilineText>,
    #[serde(rename = "image/gif")]
    gif: Option<MultilineText>,
    #[serde(rename = "application/pdf", alias = "pdf")]
    pdf: Option<MultilineText>,
    #[serde(rename = "text/html", alias = "html")]
    html: Option<MultilineText>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

/// The notebook format lets any text be split into a list of lines.
#[derive(Deserialize)]
#[serde(untagged)]
enum MultilineText {
    One(String),
    Many(Vec<String>),
}

impl MultilineText {
    fn joined(self) -> String {
        match self {
            Self::One(text) => text,
            Self::Many(lines) => lines.concat(),
        }
    }
}

impl Bundle {
    /// Takes the bytes of the picture in each saved format. SVG comes first, as the most exact.
    fn pictures(&mut self) -> Vec<Result<Vec<u8>, ReadError>> {
        let encoded = [&mut self.png, &mut self.jpeg, &mut self.webp, &mut self.gif, &mut self.pdf];
        let decoded = encoded.into_iter().filter_map(Option::take).map(|it| embedded::decoded(&it.joined()));
        self.svg.take().map(|it| Ok(it.joined().into_bytes())).into_iter().chain(decoded).collect()
    }

    /// The chart of the bundle's Plotly or Vega-Lite specification, if it has one.
    fn specified(&self) -> Result<Option<(Option<Tool>, Chart)>, ReadError> {
        let is_spec = |kind: &str| kind.contains("vnd.plotly") || kind.contains("vnd.vega");
        let Some((_, json)) = self.others.iter().find(|it| is_spec(it.0) && it.1.is_object()) else { return Ok(None) };
        Ok(spec::of_text(&json.to_string())?.map(|(origin, chart)| (origin.tool, chart)))
    }

    /// Visits the output once: as a specification if that can be read in full, else as a picture, else as HTML.
    fn figures(mut self, place: Location, visit: &mut Visitor) -> Result<(), ReadError> {
        // No fixes are offered: running the cell again would undo them.
        let mut visit = |mut origin: Origin, mut content: Content| {
            if let Content::Tables(chart) = &mut content {
                chart.withdraw_fixes();
                origin.tool = origin.tool.map(|tool| if tool == Tool::Vega { Tool::Altair } else { tool });
            }
            visit(origin, content)
        };
        let (pictures, origin) = (self.pictures(), Origin { location: place.clone(), ..Origin::default() });
        let is_interactive =
            self.others.keys().any(|kind| kind.contains("bokehjs_exec") || kind.contains("holoviews_exec"));
        match (self.specified()?.filter(|it| it.1.unread.is_empty() || pictures.is_empty()), self.html) {
            (Some((tool, chart)), _) => visit(Origin { tool, ..origin }, Content::Tables(chart)),
            _ if !pictures.is_empty() => embedded::picture(pictures, place, &mut visit),
            _ if is_interactive => visit(origin, Content::unread(INTERACTIVE)),
            (None, html) => html.map_or(Ok(()), |it| html::figures(&it.joined(), &place, &mut visit)),
        }
    }
}

/// Whether this JSON text is a notebook. Values are checked too, since nbformat's JSON Schema has the same keys.
pub fn is_one(json: &str) -> bool {
    let value_of = |key: &str| json.rsplit_once(key).map(|(_, rest)| rest.trim_start_matches([':', ' ']));
    // `nbformat` comes last in the file, so a truncated notebook is recognised only by its cells.
    let has_cells =
        || value_of("\"cell_type\"").is_some_and(|it| it.starts_with("\"code") || it.starts_with("\"markdown"));
    json.contains("\"cells\"") && (value_of("\"nbformat\"").is_some_and(|it| it.starts_with(['3', '4'])) || has_cells())
}

/// Visits every figure of a notebook.
pub fn figures(json: &str, visit: &mut Visitor) -> Result<(), ReadError> {
    let Notebook { cells, worksheets } =
        serde_json::from_str(json).map_err(|cause| ReadError::damaged("notebook", cause))?;
    for (number, cell) in (1..).zip(cells.into_iter().chain(worksheets.into_iter().flat_map(|it| it.cells))) {
        let place = |output, picture| Location { cell: Some(number), output, picture, ..Location::default() };
        for (index, attachment) in (1..).zip(cell.attachments.into_iter().flat_map(BTreeMap::into_values)) {
            attachment.figures(place(None, Some(index)), visit)?;
        }
        for (output, Output { data, own }) in (1..).zip(cell.outputs) {
            data.unwrap_or(own).figures(place(Some(output), None), visit)?;
        }
    }
    Ok(())
}
