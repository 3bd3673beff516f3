//! What is left once text and rules are gone: lines, markers, and pictures of continuous tone.

use kurbo::Rect;

use crate::read::raster::components;
use crate::read::raster::picture::TextFreeCopy;
use crate::scene::{Colour, Form, Shape};

/// Ink differs from the background by more than this many grey levels. A panel's tint differs by less.
const CONTRAST: u8 = 40;
/// A rule longer than this share of the image's shorter side is an axis or a gridline, not a flat part of a curve.
const LONG_RULE: f64 = 0.2;
/// The gap in pixels that a line may have between dashes, or where a gridline was erased.
const GAP: usize = 4;
/// The largest marker, in pixels.
const LARGEST_DOT: f64 = 22.0;

/// Erases the long `known` rules from the grey copy, then classifies each connected component of the remaining ink.
pub fn find(copy: &mut TextFreeCopy, known: &[Shape]) -> Vec<Shape> {
    let (width, height) = (copy.grey.width() as usize, copy.grey.height() as usize);
    let paper = copy.paper.grey();
    let is_long = |shape: &&Shape| {
        shape.form == Form::Rule && shape.bounds.size().max_side() > LONG_RULE * width.min(height) as f64
    };
    let pixels: &mut [u8] = &mut copy.grey;
    for rule in known.iter().filter(is_long) {
        let Rect { x0, y0, x1, y1 } = rule.bounds;
        for row in pixels.chunks_exact_mut(width).take(y1 as usize).skip(y0 as usize) {
            row[x0 as usize..(x1 as usize).min(width)].fill(paper);
        }
    }
    let (mut inked, mut mask) = (Vec::new(), vec![0; width]);
    for (y, row) in pixels.chunks_exact(width).enumerate() {
        mask.iter_mut().zip(row).for_each(|(is_ink, grey)| *is_ink = u8::from(grey.abs_diff(paper) > CONTRAST));
        inked.extend(components::in_mask(y, &mask));
    }
    let fills: Vec<&Shape> = known
        .iter()
        .filter(|it| it.area() > 0.0 && it.bounds.size().max_side() > LARGEST_DOT && !it.colour.is_pale())
        .collect();
    let shape = |group: Vec<components::PixelRun>| {
        let (bounds, area) = (components::bounds(&group), components::area(&group));
        let within = || fills.iter().filter(|fill| bounds.inflate(2.0, 2.0).contains_rect(fill.bounds));
        let form = if bounds.size().max_side() <= LARGEST_DOT {
            (bounds.size().min_side() >= 3.0).then_some(Form::Dot)?
        } else if area > 0.8 * bounds.area() && bounds.size().min_side() > 6.0 {
            // A solid component is a bitmap, unless flat fills in a few colours (bars or areas) cover most of it.
            let mut colours: Vec<Colour> =
                within().map(|fill| Colour(fill.colour.0.map(|channel| channel >> 4))).collect();
            colours.sort_by_key(|colour| colour.0);
            colours.dedup();
            (colours.len() > 12 || within().map(|fill| fill.area()).sum::<f64>() < 0.8 * area).then_some(Form::Image)?
        } else {
            (area < 10.0 * (bounds.width() + bounds.height()) || area < 0.15 * bounds.area()).then_some(Form::Line)?
        };
        Some(Shape { bounds, colour: Colour::default(), form })
    };
    components::connect(inked, GAP, GAP, |_, _| true).into_iter().filter_map(shape).collect()
}
