//! The parts of a drawing that may hold a chart whose text the file does not spell out.

use kurbo::Rect;

use crate::read::raster::runs;
use crate::scene::{Form, Scene, Shape, hull};

/// The page is divided into this many cells each way. Shapes within a cell of each other belong to one figure.
const GRID: usize = 64;
/// Two short axes have about this many letters.
const FEWEST_LETTERS: usize = 8;
/// A chart takes at least this share of its page.
const SMALLEST: f64 = 0.015;

/// Regions that are worth reading as pixels, unless a chart is found there without.
pub struct Suspects {
    /// The page, if it has outlined letters or bitmaps and next to no text.
    whole: Option<Rect>,
    /// Each large bitmap, and each cluster of shapes that has outlined letters.
    parts: Vec<Rect>,
}

impl Suspects {
    /// The suspects of a scene.
    pub fn new(scene: &Scene) -> Self {
        let page = scene.bounds;
        let is_sizeable = |bounds: &Rect| {
            bounds.area() > SMALLEST * page.area() && bounds.size().max_side() < 8.0 * bounds.size().min_side()
        };
        let bitmaps =
            scene.shapes.iter().filter(|shape| shape.form == Form::Image).map(|shape| shape.bounds.intersect(page));
        let mut parts: Vec<Rect> = bitmaps.filter(is_sizeable).collect();
        let is_letter = |shape: &&Shape| {
            matches!(shape.form, Form::Dot | Form::Patch(_))
                && shape.bounds.size().max_side() < page.size().max_side() / 20.0
        };
        let letters: Vec<_> = scene.shapes.iter().filter(is_letter).map(|shape| shape.bounds.center()).collect();
        let whole = (scene.texts.len() < 4 && (letters.len() >= FEWEST_LETTERS || !parts.is_empty())).then_some(page);
        if letters.len() >= FEWEST_LETTERS {
            let lettered =
                |cluster: &Rect| letters.iter().filter(|letter| cluster.contains(**letter)).count() >= FEWEST_LETTERS;
            for cluster in clusters(scene).into_iter().filter(is_sizeable).filter(lettered) {
                // A bitmap among outlined letters is their plot, as a heatmap is.
                parts.retain(|bitmap| !cluster.contains(bitmap.center()));
                parts.push(cluster);
            }
        }
        Self { whole, parts }
    }

    /// Those that lie outside the panels already `found`.
    pub fn outside(self, found: &[Rect]) -> Vec<Rect> {
        let is_free =
            |part: &Rect| found.iter().all(|panel| panel.intersect(*part).area() < 0.2 * part.area().min(panel.area()));
        self.whole
            .filter(|_| found.is_empty())
            .map_or_else(|| self.parts.into_iter().filter(is_free).collect(), |page| vec![page])
    }
}

/// The part of the page that holds sizeable fills other than rectangles and circles, with a margin, if there is one.
pub fn irregular_part(scene: &Scene, explained: &[Rect]) -> Option<Rect> {
    /// Outlined letters, markers and arrowheads are smaller than this share of the page's longer side.
    const SIZEABLE: f64 = 0.04;
    let is_irregular = |it: &&Shape| {
        let is_bubble = (it.area() / it.bounds.size().max_side().powi(2) - std::f64::consts::FRAC_PI_4).abs() < 0.02;
        matches!(it.form, Form::Patch(_))
            && !is_bubble
            && it.bounds.size().max_side() > SIZEABLE * scene.bounds.size().max_side()
            && explained.iter().all(|plot| !plot.contains(it.bounds.center()))
    };
    let fills: Vec<Rect> = scene.shapes.iter().filter(is_irregular).map(|it| it.bounds).collect();
    let all = (fills.len() >= 2).then(|| hull(fills.into_iter()))?;
    let margin = 0.3 * all.size().max_side();
    let part = all.inflate(margin, margin).intersect(scene.bounds);
    (all.area() > SMALLEST * scene.bounds.area() && part.size().min_side() > 0.05 * part.size().max_side())
        .then_some(part)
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
    let runs = rows.iter().enumerate().flat_map(|(y, row)| runs::in_row(y, (0..GRID).map(move |x| row >> x & 1 == 1)));
    let groups = runs::connect(runs.collect(), 1, 1, |_, _| true);
    groups.iter().map(|group| runs::bounds(group).scale_from_origin(cell).intersect(page)).collect()
}
