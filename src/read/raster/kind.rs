//! Names the kind of a picture. `training/kind.py` defines the network.

use image::RgbImage;
use kurbo::Rect;

use super::bitmap::{bounds, stretched};
use super::runtime::{Network, Planes};
use crate::read::ReadError;
use crate::scene::Looks;

thread_local! {
    static NETWORK: Network = const { Network::new(include_bytes!("../../../models/kind.onnx")) };
}

/// The network sees about this many pixels. With fewer, the slight depth of thin bars is lost.
const PIXELS: f64 = 90_000.0;
/// A strip is never enlarged to more than this length, however thin it is.
const LONGEST_SIDE: f64 = 1024.0;
/// The network's stride. It has only met sides that are multiples of it, and sees things at the edges of others.
const STRIDE: usize = 32;
/// A channel within this much of the corner's is margin, JPEG noise included.
const MARGIN_NOISE: u8 = 16;
/// This share of the content's longer side is kept around it, as the pictures in training have.
const KEPT_MARGIN: f64 = 0.02;

/// What the network makes of a picture.
#[derive(Debug, Clone, PartialEq)]
pub struct Encoding {
    /// Its answers.
    pub looks: Looks,
    /// Its last features, averaged over the picture.
    pub features: Vec<f32>,
}

/// What a picture looks like as a whole.
pub fn looks(image: &RgbImage) -> Result<Looks, ReadError> {
    Ok(encode(image)?.looks)
}

/// The looks of a picture, and the features that they come from.
pub fn encode(image: &RgbImage) -> Result<Encoding, ReadError> {
    let output = NETWORK.with(|network| network.run(planes(image)))?;
    let (answers, features) =
        output.values.split_first_chunk().ok_or_else(|| ReadError::Inference("too few outputs".to_owned()))?;
    let [depth, surface, map, stepped, bars, pie, line, no_chart] = answers.map(f64::from);
    Ok(Encoding {
        looks: Looks { depth, surface, map, stepped, bars, pie, line, no_chart },
        features: features.to_vec(),
    })
}

/// Red over green over blue, from 0 to 1. The proportions are kept, since squashing would tilt a flat pie.
fn planes(image: &RgbImage) -> Planes {
    let small = shrunk_content(image);
    let [columns, rows] = [small.width(), small.height()].map(|side| (side as usize).max(1).next_multiple_of(STRIDE));
    let (left, top) = ((columns - small.width() as usize) / 2, (rows - small.height() as usize) / 2);
    let paper = small.get_pixel_checked(0, 0).map_or([255; 3], |corner| corner.0);
    let mut values = paper.map(|channel| vec![f32::from(channel) / 255.0; rows * columns]).concat();
    for (channel, plane) in values.chunks_exact_mut(rows * columns).enumerate() {
        for (target, row) in plane.chunks_exact_mut(columns).skip(top).zip(small.rows()) {
            target[left..].iter_mut().zip(row).for_each(|(value, pixel)| *value = f32::from(pixel[channel]) / 255.0);
        }
    }
    Planes { rows: 3 * rows, columns, values }
}

/// The picture without its blank margins, at the size that the network sees.
fn shrunk_content(image: &RgbImage) -> RgbImage {
    let Some([left, top, right, bottom]) = content(image) else {
        return RgbImage::new(0, 0);
    };
    let kept = (KEPT_MARGIN * f64::from((right - left).max(bottom - top))) as u32;
    let (left, top) = (left.saturating_sub(kept), top.saturating_sub(kept));
    let part =
        Rect::new(left.into(), top.into(), (right + kept).into(), (bottom + kept).into()).intersect(bounds(image));
    let scale = (PIXELS / part.area()).sqrt().min(LONGEST_SIDE / part.size().max_side());
    stretched(image, part, scale, scale)
}

/// The left, top, right and bottom of what differs from the first pixel.
fn content(image: &RgbImage) -> Option<[u32; 4]> {
    let corner = image.get_pixel_checked(0, 0)?.0;
    let width = image.width() as usize;
    let (blank, mut mask) = (corner.repeat(width), vec![0; 3 * width]);
    let (mut left, mut right, mut rows) = (width, 0, None);
    for (y, row) in (0..).zip(image.as_raw().chunks_exact(3 * width)) {
        for (differs, (own, blank)) in mask.iter_mut().zip(row.iter().zip(&blank)) {
            *differs = u8::from(own.abs_diff(*blank) > MARGIN_NOISE);
        }
        if let Some((first, last)) = memchr::memchr(1, &mask).zip(memchr::memrchr(1, &mask)) {
            (left, right) = (left.min(first / 3), right.max(last / 3 + 1));
            rows = Some((rows.map_or(y, |(top, _)| top), y + 1));
        }
    }
    rows.map(|(top, bottom)| [left as u32, top, right as u32, bottom])
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;
    use crate::read::vector::Drawing;
    use crate::read::vector::svg::{Font, Svg};

    fn painted(body: &str) -> RgbImage {
        let source = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="480" height="360">{body}</svg>"#);
        let svg = Svg::parse(&source, &Font::default()).unwrap();
        crate::read::raster::flatten(svg.render(svg.bounds(), 1.0).into())
    }

    fn bars(depth: u32) -> RgbImage {
        let bar = |(x, top): (u32, u32)| {
            format!(
                r##"<path d="M{x} 320V{top}h50V320z" fill="#4f81bd"/>
                <path d="M{x} {top}l{depth} -{depth}h50l-{depth} {depth}z" fill="#7ba0cd"/>
                <path d="M{x} 320m50 0V{top}l{depth} -{depth}V320v-{depth}z" fill="#2f4d71"/>"##
            )
        };
        let marks = [(70, 200), (170, 90), (270, 150), (370, 60)].map(bar).concat();
        painted(&format!(r#"<path d="M40 30V320H460" fill="none" stroke="black"/>{marks}"#))
    }

    fn pie(squash: f64, rim: &str) -> RgbImage {
        painted(&format!(
            r##"<g transform="translate(240 170) scale(1 {squash})">{rim}<circle r="150" fill="#4285f4"/>
            <path d="M0 0V-150A150 150 0 0 1 150 0z" fill="#ea4335"/>
            <path d="M0 0V-150A150 150 0 0 0 -130 -75z" fill="#fbbc04"/></g>"##
        ))
    }

    #[test]
    fn depth_is_seen_where_it_is_drawn() {
        let rim = r##"<path d="M-150 0v60a150 150 0 0 0 300 0v-60z" fill="#2a559c"/>"##;
        for (name, image, has_depth, is_pie) in [
            ("flat bars", bars(0), false, false),
            ("boxes", bars(16), true, false),
            ("flat pie", pie(1.0, ""), false, true),
            ("tilted pie", pie(0.55, rim), true, true),
        ] {
            let looks = looks(&image).unwrap();
            let seen = [looks.depth, looks.pie, looks.bars, looks.map, looks.surface].map(|it| it > 0.5);
            assert_eq!(seen, [has_depth, is_pie, !is_pie, false, false], "{name}: {looks:?}");
        }
    }

    #[test]
    fn margins_change_nothing() {
        let (chart, mut page) = (bars(16), RgbImage::from_pixel(2000, 1500, Rgb([255; 3])));
        image::imageops::replace(&mut page, &chart, 900, 700);
        assert_eq!(looks(&page).unwrap(), looks(&chart).unwrap());
    }

    #[test]
    fn any_size_of_picture_gets_an_answer() {
        for (width, height) in [(0, 0), (1, 1), (2, 1), (20_000, 1), (3, 9_000)] {
            let image = RgbImage::from_fn(width, height, |x, y| Rgb([(97 * (x + y)) as u8; 3]));
            assert!(looks(&image).unwrap().depth < 0.5, "{width} by {height}");
        }
    }
}
