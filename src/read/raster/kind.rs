//! Names the kind of a picture.

use image::RgbImage;

use crate::looks::Looks;
use crate::read::ReadError;

/// What a picture looks like as a whole.
pub fn looks(_image: &RgbImage) -> Result<Looks, ReadError> {
    Ok(Looks::default())
}
