//! The image outputs of Jupyter notebooks.

use base64::Engine;
use serde::Deserialize;

use super::{Content, Origin, ReadError, Visitor};
use crate::model::Location;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    #[serde(default)]
    outputs: Vec<Output>,
}

#[derive(Deserialize)]
struct Output {
    #[serde(default)]
    data: Pictures,
}

/// One output in each form that it was saved in.
#[derive(Default, Deserialize)]
struct Pictures {
    #[serde(rename = "image/svg+xml")]
    svg: Option<Lines>,
    #[serde(rename = "image/png")]
    png: Option<Lines>,
    #[serde(rename = "image/jpeg")]
    jpeg: Option<Lines>,
    #[serde(rename = "application/pdf")]
    pdf: Option<Lines>,
}

/// The notebook format lets any text be split into a list of lines.
#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    One(String),
    Many(Vec<String>),
}

impl Lines {
    fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::One(text) => text.into_bytes(),
            Self::Many(lines) => lines.concat().into_bytes(),
        }
    }
}

impl Pictures {
    /// The form that can be read most exactly.
    fn best(self) -> Option<Result<Vec<u8>, ReadError>> {
        let decoded = |encoded: Lines| {
            let mut encoded = encoded.into_bytes();
            encoded.retain(|byte| !byte.is_ascii_whitespace());
            base64::engine::general_purpose::STANDARD
                .decode(encoded)
                .map_err(|cause| ReadError::damaged("image output", cause))
        };
        self.svg.map(|svg| Ok(svg.into_bytes())).or_else(|| self.png.or(self.jpeg).or(self.pdf).map(decoded))
    }
}

/// Whether this JSON text is a notebook. The schema of notebooks names the same keys, but not as a notebook does.
pub fn is_one(json: &str) -> bool {
    let value_of = |key: &str| json.rsplit_once(key).map(|(_, rest)| rest.trim_start_matches([':', ' ']));
    value_of("\"nbformat\"").is_some_and(|it| it.starts_with('4')) && json.contains("\"cells\"")
}

pub fn outputs(json: &str, visit: &mut Visitor) -> Result<(), ReadError> {
    let notebook: Notebook = serde_json::from_str(json).map_err(|cause| ReadError::damaged("notebook", cause))?;
    for (number, cell) in (1..).zip(notebook.cells) {
        for (output, picture) in (1..).zip(cell.outputs).filter_map(|(output, it)| Some((output, it.data.best()?))) {
            let place = Location { cell: Some(number), output: Some(output), ..Location::default() };
            let mut placed = |origin, content: Content| visit(Origin { location: place.clone(), ..origin }, content);
            let read = picture.and_then(|bytes| super::figures(&bytes, &mut placed));
            read.map_err(|cause| ReadError::Within { place, cause: cause.into() })?;
        }
    }
    Ok(())
}
