//! The paper, meaning the page's background: its colour, whether it is dark, and what to put behind transparency.

use image::buffer::ConvertBuffer;
use image::{DynamicImage, RgbImage, RgbaImage};

use crate::scene::Colour;

/// Composites a transparent image on white, or on a dark background if its text is light.
pub fn flatten(image: DynamicImage) -> RgbImage {
    // The generic conversion goes through floating point, which for greyscale files is slower than decoding.
    let image: RgbaImage = match image {
        DynamicImage::ImageLuma8(grey) => return grey.convert(),
        DynamicImage::ImageLumaA8(grey) => grey.convert(),
        opaque if !opaque.color().has_alpha() => return opaque.into_rgb8(),
        other => other.into_rgba8(),
    };
    let backdrop: u16 = if has_light_outlines(&image) { 20 } else { 255 };
    let (width, height) = image.dimensions();
    let mut bytes = image.into_raw();
    let count = bytes.len() / 4;
    for at in 0..count {
        let pixel: [u8; 4] = bytes[4 * at..4 * at + 4].try_into().expect("four bytes");
        let alpha = u16::from(pixel[3]);
        let blend = |channel: u8| ((u16::from(channel) * alpha + backdrop * (255 - alpha)) / 255) as u8;
        let colour = [pixel[0], pixel[1], pixel[2]];
        bytes[3 * at..3 * at + 3].copy_from_slice(&if alpha == 255 { colour } else { colour.map(blend) });
    }
    bytes.truncate(3 * count);
    RgbImage::from_raw(width, height, bytes).expect("three bytes to a pixel")
}

/// Whether the pixels next to transparent ones are light, with almost no black or grey, as in a chart for a dark theme.
/// The ratio is high so that pale gridlines alone do not decide it.
fn has_light_outlines(image: &RgbaImage) -> bool {
    let (mut light, mut dark) = (0, 0);
    for row in image.as_raw().chunks_exact(4 * image.width() as usize).step_by(3) {
        for three in row.as_chunks::<4>().0.windows(3).filter(|it| it[0][3] < 16 && it[1][3].max(it[2][3]) > 100) {
            let [red, green, blue, _] = three[if three[1][3] > three[2][3] { 1 } else { 2 }];
            let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
            light += usize::from(least > 170);
            dark += usize::from(most < 150 && most - least < 60);
        }
    }
    light > 30 * dark
}

/// The background colour: the mode of a sparse sample, weighted to the margins since marks may cover the middle.
pub fn colour(image: &RgbImage) -> Colour {
    const SAMPLES: u32 = 48;
    let mut counts = vec![(0, Colour::WHITE); 1 << 12];
    for (column, row) in (0..SAMPLES).flat_map(|column| (0..SAMPLES).map(move |row| (column, row))) {
        let at = |step: u32, size: u32| (u64::from(2 * step + 1) * u64::from(size) / u64::from(2 * SAMPLES)) as u32;
        let colour = image.get_pixel(at(column, image.width()), at(row, image.height())).0;
        let bucket = &mut counts[colour.iter().fold(0, |bucket, channel| bucket << 4 | usize::from(channel >> 4))];
        let in_margin = column.min(row) < 3 || column.max(row) >= SAMPLES - 3;
        *bucket = (bucket.0 + if in_margin { 6 } else { 1 }, Colour(colour));
    }
    counts.into_iter().max_by_key(|bucket| bucket.0).map_or(Colour::WHITE, |bucket| bucket.1)
}

/// Whether most strokes lie on a dark background. The margins are no guide, as in a screenshot they may differ.
pub fn is_dark(image: &RgbImage) -> bool {
    const STRIP: usize = 24;
    let (mut dark, mut light) = (0, 0);
    let rows = image.as_raw().chunks_exact(3 * image.width() as usize).step_by(image.height() as usize / 100 + 1);
    for strip in rows.flat_map(|row| row.as_chunks::<3>().0.as_chunks::<STRIP>().0) {
        // Count the strips that hold a stroke with the same background on both sides.
        let [left, right] = [strip[0], strip[STRIP - 1]].map(|pixel| Colour(pixel).grey());
        if left.abs_diff(right) < 20 && strip.iter().step_by(2).any(|pixel| Colour(*pixel).grey().abs_diff(left) > 80) {
            *(if left < 110 { &mut dark } else { &mut light }) += 1;
        }
    }
    dark > 2 * light
}
