//! Paints text out of a picture, so that its letters make no shapes.

use image::RgbImage;
use kurbo::Vec2;

use super::bitmap::{bounds, nearest};
use crate::scene::{Colour, Text};

/// The `Colour::distance` that noise causes within one background.
pub const SAME_GROUND: u8 = 16;

/// The rotated box of a line of text, with room for descenders.
struct TextBox {
    centre: Vec2,
    direction: Vec2,
    /// Half its length and half its height.
    along: f64,
    across: f64,
}

impl TextBox {
    /// Seven pixels sampled along the box. `down` runs from -1 at its top edge to 1 at its bottom edge.
    fn row(&self, image: &RgbImage, down: f64) -> [Colour; 7] {
        std::array::from_fn(|step| {
            let point = self.centre
                + self.direction * self.along * (step as f64 - 3.0) / 3.0
                + self.direction.turn_90() * self.across * down;
            nearest(image, point.x, point.y)
        })
    }

    /// The background colour: the median of the top and bottom edges. One edge may lie on a drawn line, so an edge
    /// whose colour shows far more between the letters wins.
    fn ground(&self, image: &RgbImage) -> Colour {
        let middle = |mut colours: Vec<Colour>| {
            colours.sort_by_key(|colour| colour.grey());
            colours[colours.len() / 2]
        };
        let [above, below] = [-1.0, 1.0].map(|down| self.row(image, down));
        let rim = middle(above.into_iter().zip(below).flat_map(<[Colour; 2]>::from).collect());
        let inside = [-0.8, -0.4, 0.0, 0.4, 0.8].map(|down| self.row(image, down)).concat();
        let shown = |colour: Colour| inside.iter().filter(|it| it.distance(colour) < SAME_GROUND).count();
        [above, below]
            .map(|side| middle(side.into()))
            .into_iter()
            .find(|side| shown(*side) > 2 * shown(rim) + inside.len() / 5)
            .unwrap_or(rim)
    }
}

/// Fills a line's box with its background colour, and returns that colour. `scale` maps `text` to `image`.
pub fn paint_out(image: &mut RgbImage, text: &Text, scale: f64) -> Colour {
    let (centre, direction) = (text.centre.to_vec2() * scale, text.direction());
    let (along, across) = ((text.length + 0.1 * text.height) * scale / 2.0, 0.72 * text.height * scale);
    let ground = TextBox { centre, direction, along, across }.ground(image);
    let region = text.bounds().scale_from_origin(scale).inflate(across, across).expand().intersect(bounds(image));
    for (x, y) in
        (region.y0 as u32..region.y1 as u32).flat_map(|y| (region.x0 as u32..region.x1 as u32).map(move |x| (x, y)))
    {
        let offset = Vec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5) - centre;
        if offset.dot(direction).abs() <= along && offset.cross(direction).abs() <= across {
            image.put_pixel(x, y, ground.0.into());
        }
    }
    ground
}
