//! The pictures of Jupyter notebooks: outputs, pictures within HTML outputs, and attachments.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use base64::Engine;
use regex::Regex;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Content, Origin, ReadError, Visitor, foreign};
use crate::model::Location;

/// Version 3 of the format keeps its cells in worksheets.
#[derive(Deserialize)]
struct Notebook {
    #[serde(default)]
    cells: Vec<Cell>,
    #[serde(default)]
    worksheets: Vec<Notebook>,
}

#[derive(Deserialize)]
struct Cell {
    #[serde(default)]
    outputs: Vec<Output>,
    attachments: Option<BTreeMap<String, Bundle>>,
}

/// Version 3 has the forms in the output itself, under short names.
#[derive(Deserialize)]
struct Output {
    data: Option<Bundle>,
    #[serde(flatten)]
    own: Bundle,
}

/// One output in each form that it was saved in.
#[derive(Deserialize)]
struct Bundle {
    #[serde(rename = "image/svg+xml", alias = "svg")]
    svg: Option<Lines>,
    #[serde(rename = "image/png", alias = "png")]
    png: Option<Lines>,
    #[serde(rename = "image/jpeg", alias = "jpeg")]
    jpeg: Option<Lines>,
    #[serde(rename = "image/webp")]
    webp: Option<Lines>,
    #[serde(rename = "image/gif")]
    gif: Option<Lines>,
    #[serde(rename = "application/pdf", alias = "pdf")]
    pdf: Option<Lines>,
    #[serde(rename = "text/html", alias = "html")]
    html: Option<Lines>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

/// The notebook format lets any text be split into a list of lines.
#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    One(String),
    Many(Vec<String>),
}

impl Lines {
    fn joined(self) -> String {
        match self {
            Self::One(text) => text,
            Self::Many(lines) => lines.concat(),
        }
    }
}

/// One form of a picture.
enum Form {
    Markup(String),
    Base64(String),
}

impl Form {
    fn into_bytes(self) -> Result<Vec<u8>, ReadError> {
        match self {
            Self::Markup(text) => Ok(text.into_bytes()),
            Self::Base64(mut text) => {
                text.retain(|it| !it.is_ascii_whitespace());
                base64::engine::general_purpose::STANDARD.decode(text).map_err(|it| ReadError::damaged("base64", it))
            }
        }
    }
}

/// The data URIs of a page's images and its SVG elements, in order. What a script holds is not on the page.
fn within_html(html: &str) -> Vec<Form> {
    static PARTS: LazyLock<Regex> = LazyLock::new(|| {
        let image = r#"<img\s[^<>]*?src\s*=\s*["']?data:image/[a-z+]+;base64,(?<image>[a-z0-9+/=\s]+)"#;
        Regex::new(&format!(r"(?is)<script\b.*?</script>|{image}|(?<open><svg[\s>])|(?<close></svg>)")).expect("valid")
    });
    let (mut forms, mut open) = (Vec::new(), Vec::new());
    for part in PARTS.captures_iter(html) {
        open.extend(part.name("open").map(|it| it.start()));
        forms.extend(part.name("image").filter(|_| open.is_empty()).map(|it| Form::Base64(it.as_str().into())));
        if let Some((close, start)) = part.name("close").and_then(|it| Some((it, open.pop()?))) {
            forms.extend(open.is_empty().then(|| Form::Markup(html[start..close.end()].into())));
        }
    }
    forms
}

impl Bundle {
    /// Whether it is a chart that only a browser can draw.
    fn is_interactive(&self) -> bool {
        let is_chart = |kind: &String| {
            ["vnd.plotly", "vnd.vega", "bokehjs_exec", "holoviews_exec"].iter().any(|it| kind.contains(it))
        };
        let lines = self.html.iter().flat_map(|html| match html {
            Lines::One(text) => std::slice::from_ref(text),
            Lines::Many(lines) => lines,
        });
        self.others.keys().any(is_chart) || lines.map(String::as_bytes).any(foreign::draws_by_script)
    }

    /// The forms of its one picture, the most exact first, and else the pictures of its HTML.
    fn pictures(self) -> (Vec<Form>, Vec<Form>) {
        let encoded = [self.png, self.jpeg, self.webp, self.gif, self.pdf].into_iter().flatten().map(Lines::joined);
        let forms =
            Vec::from_iter(self.svg.map(Lines::joined).map(Form::Markup).into_iter().chain(encoded.map(Form::Base64)));
        let within = self.html.filter(|_| forms.is_empty()).map(|it| within_html(&it.joined())).unwrap_or_default();
        (forms, within)
    }
}

/// Whether this JSON text is a notebook. The schema of notebooks names the same keys, but not as a notebook does.
pub fn is_one(json: &str) -> bool {
    let value_of = |key: &str| json.rsplit_once(key).map(|(_, rest)| rest.trim_start_matches([':', ' ']));
    // The version comes last, so one that is cut short shows only by its cells.
    let has_cells =
        || value_of("\"cell_type\"").is_some_and(|it| it.starts_with("\"code") || it.starts_with("\"markdown"));
    json.contains("\"cells\"") && (value_of("\"nbformat\"").is_some_and(|it| it.starts_with(['3', '4'])) || has_cells())
}

/// Reads the first form of a picture that is sound. If none is, the picture is named as unread.
fn picture(forms: Vec<Form>, place: Location, visit: &mut Visitor) -> Result<(), ReadError> {
    let mut placed = |origin: Origin, content: Content| {
        let Location { page, frame, .. } = origin.location;
        visit(
            Origin { location: Location { page: page.filter(|it| *it > 1), frame, ..place.clone() }, ..origin },
            content,
        )
    };
    let mut damage = None;
    for form in forms {
        match form.into_bytes().and_then(|bytes| super::figures(&bytes, &mut placed)) {
            Err(cause @ (ReadError::Empty | ReadError::UnknownFormat | ReadError::Damaged { .. })) => {
                damage.get_or_insert(cause);
            }
            read => return read.map_err(|cause| ReadError::Within { place: place.clone(), cause: cause.into() }),
        }
    }
    let Some(cause) = damage else { return Ok(()) };
    placed(Origin::default(), Content::unread(&cause.to_string()))
}

/// Visits every picture of a notebook.
pub fn pictures(json: &str, visit: &mut Visitor) -> Result<(), ReadError> {
    let Notebook { cells, worksheets } =
        serde_json::from_str(json).map_err(|cause| ReadError::damaged("notebook", cause))?;
    for (number, cell) in (1..).zip(cells.into_iter().chain(worksheets.into_iter().flat_map(|it| it.cells))) {
        let place = |output, picture| Location { cell: Some(number), output, picture, ..Location::default() };
        for (index, attachment) in (1..).zip(cell.attachments.into_iter().flat_map(BTreeMap::into_values)) {
            picture(attachment.pictures().0, place(None, Some(index)), visit)?;
        }
        for (output, Output { data, own }) in (1..).zip(cell.outputs) {
            let bundle = data.unwrap_or(own);
            let (is_interactive, (forms, within)) = (bundle.is_interactive(), bundle.pictures());
            if is_interactive && forms.is_empty() {
                let origin = Origin { location: place(Some(output), None), ..Origin::default() };
                visit(origin, Content::unread(foreign::INTERACTIVE))?;
            }
            picture(forms, place(Some(output), None), visit)?;
            for (index, form) in (1..).zip(within) {
                picture(vec![form], place(Some(output), Some(index)), visit)?;
            }
        }
    }
    Ok(())
}
