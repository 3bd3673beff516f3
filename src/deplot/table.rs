//! Stock DePlot: a chart's data table, as text.

use image::RgbImage;

use super::decoder::DecoderPrompt;
use super::model::Graphs;
use super::patches::PatchGrid;
use super::tokens::Stop;
use super::{resample, tokens};
use crate::read::vector::Drawing;
use crate::read::{ReadError, limits, raster};

/// The longest table that DePlot was trained to write.
const MOST_TOKENS: usize = 512;

/// The text as the published tokenizer decodes it, or why it was cut off.
pub fn read(model: &mut Graphs, image: &RgbImage) -> Result<Result<String, Stop>, ReadError> {
    let grid = PatchGrid::of(&prompted(image)?);
    let everywhere = DecoderPrompt { focus: vec![0.0; grid.rows * grid.columns], dictated: None };
    let answer = model.for_table(&grid)?.write(&[everywhere], tokens::END, MOST_TOKENS)?.remove(0);
    Ok(answer.stop.map_or_else(|| Ok(tokens::text(&answer.tokens)), Err))
}

/// Renders a drawing at about twice the pixel count of the patch grid.
pub fn picture_of(drawing: &dyn Drawing) -> RgbImage {
    const PIXELS: f64 = 1e6;
    const LONGEST_SIDE: f64 = 6000.0;
    let bounds = drawing.bounds();
    let scale = (PIXELS / bounds.area()).sqrt().min(LONGEST_SIDE / bounds.size().max_side());
    raster::flatten(drawing.render(bounds, scale).into())
}

/// Stacks the rendered prompt above the picture, as Pix2Struct expects. The narrower is enlarged to the other's width.
fn prompted(image: &RgbImage) -> Result<RgbImage, ReadError> {
    let prompt = image::load_from_memory(chartlint_deplot_data::PROMPT).expect("an embedded PNG").into_rgb8();
    let (parts, width) = ([&prompt, image], prompt.width().max(image.width()));
    let heights = parts.map(|part| (f64::from(part.height()) * (f64::from(width) / f64::from(part.width()))) as u64);
    let height = heights[0] + heights[1];
    limits::require(u64::from(width) * height, limits::PIXELS, "pixels under DePlot's prompt")?;
    let mut pixels = Vec::with_capacity(3 * width as usize * height as usize);
    for (part, height) in parts.into_iter().zip(heights) {
        if part.width() == width {
            pixels.extend_from_slice(part);
        } else {
            pixels.extend(resample::bicubic(part, width as usize, height as usize));
        }
    }
    Ok(RgbImage::from_raw(width, height as u32, pixels).expect("sized to match"))
}
