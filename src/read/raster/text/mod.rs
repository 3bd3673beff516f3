//! OCR: one network detects lines of text, another recognises them, and low-confidence lines are retried.

mod cores;
mod crop;
mod ctc;
mod detect;
mod lookalikes;
mod missed;
mod on_disc;
mod orient;
mod phrases;
mod recognise;
mod retry;
pub mod script;
mod swatches;

pub use on_disc::add as add_on_disc;
pub use phrases::regroup;

use super::picture::Picture;
use crate::read::ReadError;
use crate::scene::Text;

pub fn read(picture: &Picture) -> Result<Vec<Text>, ReadError> {
    let lines = swatches::cut_out(&picture.colour, detect::lines(&picture.grey)?);
    let mut texts = orient::read(&picture.grey, lines)?;
    retry::large(&picture.grey, &mut texts)?;
    retry::doubtful(&picture.grey, &mut texts)?;
    missed::find(&picture.grey, &mut texts)?;
    Ok(texts)
}

/// OCR with one detection pass at the picture's own scale, and no search for missed numbers.
pub fn read_plainly(picture: &Picture) -> Result<Vec<Text>, ReadError> {
    let lines = swatches::cut_out(&picture.colour, detect::look(&picture.grey, 1.0)?);
    let mut texts = orient::read(&picture.grey, lines)?;
    retry::doubtful(&picture.grey, &mut texts)?;
    Ok(regroup(&texts))
}

/// Recognises the text in the given boxes, bypassing the detector.
pub fn read_boxes(picture: &Picture, boxes: Vec<Text>) -> Result<Vec<Text>, ReadError> {
    orient::read(&picture.grey, boxes)
}

/// Adds `text` in place of the lines that it overlaps, unless `outranks(old, new)` holds for one of them.
fn supersede(texts: &mut Vec<Text>, text: Text, outranks: impl Fn(&Text, &Text) -> bool) {
    let overlaps = |other: &Text| other.bounds().inflate(0.0, -0.25 * other.height).overlaps(text.bounds());
    if !texts.iter().any(|other| overlaps(other) && outranks(other, &text)) {
        texts.retain(|other| !overlaps(other));
        texts.push(text);
    }
}
