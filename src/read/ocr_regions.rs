//! The regions of an SVG or a PDF page that need OCR, since their text is in a bitmap or drawn as glyph outlines.

use std::collections::HashMap;

use kurbo::Rect;

use crate::read::raster::components;
use crate::scene::{Colour, Form, PlotKind, Role, Scene, Shape, overlap};

/// For clustering, the page's longer side is divided into this many cells. Shapes within a cell of each other cluster.
const GRID: usize = 64;
/// The labels of two short axes have about this many letters.
const FEWEST_LETTERS: usize = 8;
/// A chart takes at least this share of its page's area.
const SMALLEST: f64 = 0.015;
/// A bitmap whose shorter side is over this many points or pixels may be a chart even below `SMALLEST`, as on a poster.
const LARGEST_ICON: f64 = 100.0;
/// Adjacent strips of one picture overlap, or leave a gap, by less than this share of a strip's area.
const SEAM: f64 = 0.1;
/// Boxes whose intersection over union is above this show the same picture.
const SAME_PICTURE: f64 = 0.5;

/// The regions to run OCR on, outside the panels already `found` from exact text: each large bitmap, and each cluster
/// of shapes with outlined letters. If a page has either, no panel and almost no text, the region is the whole page.
pub fn regions_needing_ocr(scene: &Scene, found: &[Rect]) -> Vec<Rect> {
    let page = scene.bounds;
    let is_compact = |it: &Rect| it.size().max_side() < 8.0 * it.size().min_side();
    let is_sizeable = |it: &Rect| it.area() > SMALLEST * page.area() && is_compact(it);
    let mut parts = bitmaps(scene);
    parts.retain(|it| is_sizeable(it) || it.size().min_side() > LARGEST_ICON && is_compact(it));
    let is_letter = |shape: &&Shape| {
        matches!(shape.form, Form::Dot | Form::Patch(_))
            && shape.bounds.size().max_side() < page.size().max_side() / 20.0
    };
    let letters: Vec<&Shape> = scene.shapes.iter().filter(is_letter).collect();
    let has_letters = letters.len() >= FEWEST_LETTERS;
    if found.is_empty() && !scene.spells_out_text() && (has_letters || parts.iter().any(is_sizeable)) {
        return vec![page];
    }
    if has_letters {
        let is_outlined = |it: &Rect| is_lettered(*it, &letters) && !has_tick_labels(scene, *it);
        for cluster in clusters(scene).into_iter().filter(is_sizeable).filter(is_outlined) {
            // A bitmap among outlined letters is the plot that they label, such as a heatmap, so read them together.
            parts.retain(|bitmap| !cluster.contains(bitmap.center()));
            parts.push(cluster);
        }
    }
    parts.retain(|part| found.iter().all(|panel| panel.intersect(*part).area() < 0.2 * part.area().min(panel.area())));
    // Where one picture lies on another, keep only the larger, so that a chart is read once.
    parts.sort_by(|a, b| b.area().total_cmp(&a.area()));
    let is_covered = |at: usize| parts[..at].iter().any(|it| overlap(*it, parts[at]) > SAME_PICTURE);
    (0..parts.len()).filter(|at| !is_covered(*at)).map(|at| parts[at]).collect()
}

/// The boxes of the bitmaps. Printer drivers store one picture as a run of strips, which are joined.
fn bitmaps(scene: &Scene) -> Vec<Rect> {
    let images = scene.shapes.iter().filter(|shape| shape.form == Form::Image);
    let mut bitmaps: Vec<Rect> = images.map(|shape| shape.bounds.intersect(scene.bounds)).collect();
    bitmaps.dedup_by(|strip, kept| {
        let joined = kept.union(*strip);
        let goes_on = (joined.area() - kept.area() - strip.area()).abs() < SEAM * strip.area();
        *kept = if goes_on { joined } else { *kept };
        goes_on
    });
    bitmaps
}

/// Drops the plots that the layout network found inside bitmaps with no exact labels, so that OCR reads them instead.
/// Otherwise they would pass for unlabelled panels that share a neighbour's axes. A heatmap stays, since its bitmap
/// holds only the cells and not the labels.
pub fn leave_bitmaps_to_ocr(scene: &mut Scene) {
    let bitmaps = bitmaps(scene);
    let has_exact_labels = |bitmap: Rect| scene.texts.iter().filter(|it| bitmap.contains(it.centre)).nth(1).is_some();
    let is_pictured = |plot: Rect| {
        bitmaps.iter().any(|it| it.contains(plot.center()) && it.area() > plot.area() && !has_exact_labels(*it))
    };
    if let Some(layout) = &mut scene.layout {
        layout.plots.retain(|plot| plot.kind() == PlotKind::Heatmap || !is_pictured(plot.bounds));
    }
}

/// Whether a region has enough small shapes of one colour to be text. Legend keys are as small, but differ in colour.
fn is_lettered(region: Rect, letters: &[&Shape]) -> bool {
    let mut counts: HashMap<Colour, usize> = HashMap::new();
    letters.iter().filter(|letter| region.contains(letter.bounds.center())).any(|letter| {
        let count = counts.entry(letter.colour).or_default();
        *count += 1;
        *count >= FEWEST_LETTERS
    })
}

/// Whether the file spells out the tick labels of a region. Its small shapes are then marks, such as the facets of a
/// surface, and OCR would only invent labels.
fn has_tick_labels(scene: &Scene, region: Rect) -> bool {
    const FEWEST: usize = 8;
    let ticks = scene.texts.iter().filter(|it| matches!(it.role, Some(Role::Tick(_))) && region.contains(it.centre));
    ticks.count() >= FEWEST
}

/// The boxes around groups of shapes that lie near each other.
fn clusters(scene: &Scene) -> Vec<Rect> {
    let page = scene.bounds;
    let cell = page.size().max_side() / GRID as f64;
    let mut rows = [0u64; GRID];
    let is_backdrop = |shape: &&Shape| {
        shape.form == Form::Block && (shape.colour.is_pale() || shape.bounds.area() > 0.8 * page.area())
    };
    for shape in scene.shapes.iter().filter(|shape| !is_backdrop(shape)) {
        let Rect { x0, y0, x1, y1 } = shape.bounds.inflate(cell / 2.0, cell / 2.0);
        let [left, top, right, bottom] = [x0, y0, x1, y1].map(|it| ((it / cell) as usize).min(GRID - 1));
        let columns = (u64::MAX << left) & (u64::MAX >> (GRID - 1 - right));
        rows[top..=bottom].iter_mut().for_each(|row| *row |= columns);
    }
    let runs =
        rows.iter().enumerate().flat_map(|(y, row)| components::in_row(y, (0..GRID).map(move |x| row >> x & 1 == 1)));
    let groups = components::connect(runs.collect(), 1, 1, |_, _| true);
    groups.iter().map(|group| components::bounds(group).scale_from_origin(cell).intersect(page)).collect()
}
