//! A decoded image as dark ink on light paper, at the sizes that the stages work at.

use std::borrow::Cow;

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::{DynamicImage, GrayImage, ImageBuffer, Pixel, RgbImage, RgbaImage};
use kurbo::Rect;

use crate::scene::{Colour, Text};

/// Shapes are found in a copy in which text is at most about this high, which keeps tick marks distinct.
const WORKING_TEXT_HEIGHT: f64 = 11.0;
/// And which has at most this many pixels.
const WORKING_PIXELS: f64 = 4e6;

/// An opaque image with a light background.
pub struct Picture<'a> {
    pub colour: Cow<'a, RgbImage>,
    pub grey: GrayImage,
    paper: Colour,
    /// Whether it is the negative of the file.
    pub is_negative: bool,
}

/// A smaller copy with the text painted out.
pub struct Sheet {
    pub colour: RgbImage,
    pub grey: GrayImage,
    pub paper: Colour,
    /// Its pixels to one of the picture's.
    pub scale: f64,
}

/// Lays a transparent image on white, or on a dark page if its lettering is light.
pub fn flatten(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let image = image.into_rgba8();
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

/// Whether what borders on nothing is white, with next to no black or grey. Pale gridlines alone do not decide it.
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

/// The commonest colour of a sparse sample, in which the margins count most: marks may cover most of the middle.
fn paper(image: &RgbImage) -> Colour {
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

/// Whether most of the picture's detail stands on a dark ground. In a screenshot the margins do not say.
fn has_dark_ground(image: &RgbImage) -> bool {
    const STRIP: usize = 24;
    let (mut dark, mut light) = (0, 0);
    let rows = image.as_raw().chunks_exact(3 * image.width() as usize).step_by(image.height() as usize / 100 + 1);
    for strip in rows.flat_map(|row| row.as_chunks::<3>().0.as_chunks::<STRIP>().0) {
        // A stroke with the same ground on both its sides.
        let [left, right] = [strip[0], strip[STRIP - 1]].map(|pixel| Colour(pixel).grey());
        if left.abs_diff(right) < 20 && strip.iter().step_by(2).any(|pixel| Colour(*pixel).grey().abs_diff(left) > 80) {
            *(if left < 110 { &mut dark } else { &mut light }) += 1;
        }
    }
    dark > 2 * light
}

fn to_grey(image: &RgbImage) -> GrayImage {
    let greys = image.as_raw().as_chunks::<3>().0.iter().map(|pixel| Colour(*pixel).grey()).collect();
    GrayImage::from_raw(image.width(), image.height(), greys).expect("a byte to a pixel")
}

/// Shrinks by averaging, and enlarges smoothly.
pub fn resized<P: Pixel<Subpixel = u8>>(image: &ImageBuffer<P, Vec<u8>>, scale: f64) -> ImageBuffer<P, Vec<u8>> {
    stretched(image, bounds(image), scale, scale)
}

/// The same of a part of an image, with a scale for each direction.
pub fn stretched<P: Pixel<Subpixel = u8>>(
    image: &ImageBuffer<P, Vec<u8>>,
    part: Rect,
    across: f64,
    down: f64,
) -> ImageBuffer<P, Vec<u8>> {
    let part = part.intersect(bounds(image));
    let [width, height] = [part.width() * across, part.height() * down].map(|side| side.round().max(1.0) as u32);
    let kind = if P::CHANNEL_COUNT == 1 { PixelType::U8 } else { PixelType::U8x3 };
    let source = ImageRef::new(image.width(), image.height(), image.as_raw(), kind).expect("sized to match");
    let mut target = Image::new(width, height, kind);
    let filter = if across < 1.0 { FilterType::Hamming } else { FilterType::Bilinear };
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter));
    let options = options.crop(part.x0, part.y0, part.width(), part.height());
    Resizer::new().resize(&source, &mut target, &options).expect("of the same pixel type");
    ImageBuffer::from_raw(width, height, target.into_vec()).expect("sized to match")
}

pub fn bounds<P: Pixel<Subpixel = u8>>(image: &ImageBuffer<P, Vec<u8>>) -> Rect {
    Rect::new(0.0, 0.0, image.width().into(), image.height().into())
}

impl<'a> Picture<'a> {
    pub fn new(image: &'a RgbImage) -> Self {
        let mut colour = Cow::Borrowed(image);
        let mut paper = paper(&colour);
        let is_negative = has_dark_ground(image);
        if is_negative {
            colour.to_mut().iter_mut().for_each(|channel| *channel = 255 - *channel);
            paper = paper.opposite();
        }
        Self { grey: to_grey(&colour), colour, paper, is_negative }
    }

    pub fn bounds(&self) -> Rect {
        bounds(&self.grey)
    }

    /// The sheet, and the same pixels with their text.
    pub fn without_text(&self, texts: &[Text]) -> (Sheet, RgbImage) {
        let height = crate::scene::usual_height(texts);
        let wanted = if texts.len() < 3 { (0.3e6 / self.bounds().area()).sqrt() } else { WORKING_TEXT_HEIGHT / height };
        let wanted = wanted.min((WORKING_PIXELS / self.bounds().area()).sqrt());
        let scale = if wanted > 0.75 { 1.0 } else { wanted };
        let whole = if scale == 1.0 { (*self.colour).clone() } else { resized(&self.colour, scale) };
        let mut colour = whole.clone();
        // Most text stands on the paper, even in a screenshot whose margins are something else.
        let painted = texts.iter().map(|text| (paint_out(&mut colour, text, scale), text));
        let mut behind: Vec<Colour> =
            painted.filter(|it| it.1.confidence > 0.9 && it.1.string.len() > 1).map(|it| it.0).collect();
        behind.sort_by_key(|colour| colour.grey());
        let on_margin = behind.iter().filter(|it| it.distance(self.paper) < 16).count();
        let paper = if 4 * on_margin >= behind.len() { self.paper } else { behind[behind.len() / 2] };
        (Sheet { grey: to_grey(&colour), colour, paper, scale }, whole)
    }
}

/// Fills a line's box with the colour that most of its rim has, and gives that colour.
fn paint_out(image: &mut RgbImage, text: &Text, scale: f64) -> Colour {
    let (centre, direction) = (text.centre.to_vec2() * scale, text.direction());
    let (along, across) = ((text.length + 0.1 * text.height) * scale / 2.0, 0.72 * text.height * scale);
    let (width, height) = image.dimensions();
    let clamped = |x: f64, y: f64| ((x as u32).min(width - 1), (y as u32).min(height - 1));
    let rim = (-3..=3).flat_map(|step| {
        [-1.0, 1.0].map(|side| {
            let point = centre + direction * along * f64::from(step) / 3.0 + direction.turn_90() * across * side;
            clamped(point.x, point.y)
        })
    });
    let mut rim: Vec<_> = rim.map(|(x, y)| *image.get_pixel(x, y)).collect();
    rim.sort_by_key(|pixel| Colour(pixel.0).grey());
    let bounds = text.bounds().scale_from_origin(scale).inflate(across, across);
    let ((left, top), (right, bottom)) = (clamped(bounds.x0, bounds.y0), clamped(bounds.x1, bounds.y1));
    for (x, y) in (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y))) {
        let offset = kurbo::Vec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5) - centre;
        if offset.dot(direction).abs() <= along && offset.cross(direction).abs() <= across {
            image.put_pixel(x, y, rim[rim.len() / 2]);
        }
    }
    Colour(rim[rim.len() / 2].0)
}
