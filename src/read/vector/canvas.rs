//! Painted paths to shapes, for all vector formats.

use kurbo::{PathEl, Point, Rect};

use super::exact::Exact;
use super::typeset::Typesetter;
use crate::scene::{Closer, Colour, Form, Scene, Shape, Silhouette};

/// How many columns describe a patch: one to a pixel, within these bounds.
const COLUMNS: (usize, usize) = (16, 800);
/// Anything fainter is there to catch the mouse or to hide a culled label.
pub const FAINTEST: f32 = 0.03;

/// How a path is painted.
#[derive(Clone, Copy)]
pub struct Paint {
    pub fill: Option<Colour>,
    /// The stroke's colour and width.
    pub stroke: Option<(Colour, f64)>,
    pub clip: Clip,
}

/// The part of the page in which paint shows.
#[derive(Clone, Copy)]
pub struct Clip {
    pub bounds: Rect,
    /// Whether it has an outline of its own, which may leave any part of a fill.
    is_stencil: bool,
}

impl Clip {
    pub fn new(bounds: Rect) -> Self {
        Self { bounds, is_stencil: false }
    }

    /// Narrowed by a path of so many segments. A rounded rectangle has about ten.
    pub fn within(self, bounds: Rect, segments: usize) -> Self {
        Self { bounds: self.bounds.intersect(bounds), is_stencil: self.is_stencil || segments > 16 }
    }
}

/// Collects what a vector file draws.
pub struct Canvas {
    bounds: Rect,
    /// About one pixel, were the drawing shown on a screen.
    grain: f64,
    shapes: Vec<Shape>,
    lines: Vec<(Colour, Vec<Point>)>,
    pub typesetter: Typesetter,
}

impl Canvas {
    pub fn new(bounds: Rect) -> Self {
        let grain = (bounds.width().min(bounds.height()) / 600.0).min(1.0);
        Self { bounds, grain, shapes: Vec::new(), lines: Vec::new(), typesetter: Typesetter::default() }
    }

    pub fn finish(self) -> Scene {
        let is_paper = |shape: &&Shape| shape.form == Form::Block && shape.bounds.area() > 0.85 * self.bounds.area();
        let paper = self.shapes.iter().rfind(is_paper).map_or(Colour::WHITE, |shape| shape.colour);
        let mut shapes = self.shapes;
        shapes.iter_mut().for_each(|shape| shape.colour = shape.colour.on_white(paper));
        let lines = self.lines.into_iter().map(|(colour, points)| (colour.on_white(paper), points)).collect();
        let closer = Closer::new(Exact::new(lines, &shapes, self.bounds));
        let texts = self.typesetter.finish();
        Scene { bounds: self.bounds, texts, shapes, is_negative: paper.is_dark(), closer, ..Scene::default() }
    }

    pub fn outlined_letter(&mut self, bounds: Rect) {
        self.push(bounds, Colour::default(), Form::Dot, self.bounds);
    }

    pub fn image(&mut self, bounds: Rect, clip: Rect) {
        self.push(bounds, Colour::WHITE, Form::Image, clip);
    }

    /// Adds a path that is already in the page's coordinates.
    pub fn path(&mut self, path: impl IntoIterator<Item = PathEl>, paint: Paint) {
        let mut points: Vec<Point> = Vec::new();
        kurbo::flatten(path, self.grain / 2.0, |element| match element {
            PathEl::MoveTo(point) => {
                self.polyline(&points, paint);
                points.clear();
                points.push(point);
            }
            PathEl::LineTo(point) if points.last() != Some(&point) => points.push(point),
            PathEl::ClosePath => points.extend(points.first().copied()),
            _ => {}
        });
        self.polyline(&points, paint);
    }

    fn push(&mut self, bounds: Rect, colour: Colour, form: Form, clip: Rect) {
        if bounds.is_finite() && bounds.overlaps(clip) {
            self.shapes.push(Shape { bounds: bounds.intersect(clip), colour, form });
        }
    }

    fn polyline(&mut self, points: &[Point], paint: Paint) {
        let [first, .., last] = points else { return };
        let bounds = points.iter().fold(Rect::from_points(*first, *first), |bounds, point| bounds.union_pt(*point));
        let level =
            |pair: &[Point]| (pair[0].x - pair[1].x).abs().min((pair[0].y - pair[1].y).abs()) < self.grain / 2.0;
        let square = points.len() <= 7 && points.windows(2).all(level);
        let Some(colour) = paint.fill.or(paint.stroke.map(|(colour, _)| colour)) else { return };
        if !square && bounds.width().max(bounds.height()) < 14.0 * self.grain {
            // A hollow marker is often filled with white.
            let colour = paint.stroke.filter(|_| colour.is_pale()).map_or(colour, |stroke| stroke.0);
            return self.push(bounds, colour, Form::Dot, paint.clip.bounds);
        }
        let closed = points.len() > 3 && first.distance(*last) < self.grain;
        if paint.fill.is_some() && points.len() > 2 && bounds.area() > 0.0 {
            if bounds.width().min(bounds.height()) < 2.0 * self.grain {
                self.push(bounds, colour, Form::Rule, paint.clip.bounds);
            } else if square && points.len() > 3 {
                self.push(bounds, colour, Form::Block, paint.clip.bounds);
            } else if paint.clip.is_stencil {
                self.push(bounds, colour, Form::Line, paint.clip.bounds);
            } else if bounds.intersect(paint.clip.bounds).area() > 0.0 {
                let shown = bounds.intersect(paint.clip.bounds);
                self.shapes.push(Shape::filled(shown, colour, silhouette(points, shown, self.grain), self.grain));
            }
        }
        let Some((colour, width)) = paint.stroke else { return };
        if square && closed {
            self.push(bounds, colour, Form::Frame, paint.clip.bounds);
        }
        if square {
            for pair in points.windows(2) {
                let segment = Rect::from_points(pair[0], pair[1]);
                let (x, y) = if segment.width() > segment.height() { (0.0, width / 2.0) } else { (width / 2.0, 0.0) };
                // Some tools draw a bar as a very wide stroke.
                let form = if width > 7.0 * self.grain { Form::Block } else { Form::Rule };
                if pair[0] != pair[1] {
                    self.push(segment.inflate(x, y), colour, form, paint.clip.bounds);
                }
            }
        } else if paint.fill.is_none() {
            self.push(bounds, colour, Form::Line, paint.clip.bounds);
            self.lines.extend((!closed).then(|| (colour, points.to_vec())));
        }
    }
}

/// The edges of the part of a polygon that lies in `shown`.
fn silhouette(polygon: &[Point], shown: Rect, grain: f64) -> Silhouette {
    let count = ((shown.width() / grain) as usize).clamp(COLUMNS.0, COLUMNS.1);
    let pitch = shown.width() / count as f64;
    let mut columns = vec![(shown.y1, shown.y0); count];
    let mut signed_area = 0.0;
    for (a, b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let column_at = |x: f64| (((x - shown.x0) / pitch - 0.5).ceil().max(0.0) as usize).min(count);
        let crossed = column_at(a.x.min(b.x))..column_at(a.x.max(b.x));
        for (index, (top, bottom)) in crossed.clone().zip(&mut columns[crossed]) {
            let x = shown.x0 + (index as f64 + 0.5) * pitch;
            let y = (a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x)).max(shown.y0).min(shown.y1);
            (*top, *bottom) = (top.min(y), bottom.max(y));
            signed_area += y * pitch * (b.x - a.x).signum();
        }
    }
    Silhouette { columns, area: signed_area.abs() }
}
