//! A picture within another file, such as a notebook, a web page or a deck.

use base64::Engine;

use super::{Content, ReadError, Visitor};
use crate::model::{Location, Origin};

/// Decodes Base64, ignoring line breaks and other whitespace.
pub fn decoded(base64: &str) -> Result<Vec<u8>, ReadError> {
    let compact: Vec<u8> = base64.bytes().filter(|it| !it.is_ascii_whitespace()).collect();
    base64::engine::general_purpose::STANDARD.decode(compact).map_err(|it| ReadError::damaged("base64", it))
}

/// Reads the first undamaged one of `forms`: alternative encodings of one picture, such as SVG and PNG. If all are
/// damaged, the picture is reported as unread.
pub fn picture(
    forms: impl IntoIterator<Item = Result<Vec<u8>, ReadError>>,
    place: Location,
    visit: &mut Visitor,
) -> Result<(), ReadError> {
    let mut placed = |origin: Origin, content: Content| {
        let Location { page, frame, .. } = origin.location;
        let location = Location { page: page.filter(|it| *it > 1), frame, ..place.clone() };
        // A notebook shows a picture at its own size. A document may scale it, so its size in points is unknown.
        visit(Origin { location, points: origin.points.filter(|_| place.cell.is_some()), ..origin }, content)
    };
    let mut damage = None;
    for form in forms {
        match form.and_then(|bytes| super::picture(&bytes, &mut placed)) {
            Err(cause @ (ReadError::Empty | ReadError::UnknownFormat | ReadError::Damaged { .. })) => {
                damage.get_or_insert(cause);
            }
            read => return read.map_err(|cause| ReadError::Within { place: place.into(), cause: cause.into() }),
        }
    }
    let Some(cause) = damage else { return Ok(()) };
    placed(Origin::default(), Content::unread(&cause.to_string()))
}
