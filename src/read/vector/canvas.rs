//! Classifies the filled and stroked paths of an SVG or a PDF as the shapes of a scene.

use std::collections::HashSet;

use kurbo::{PathEl, Point, Rect};

use super::covers::{self, Cover};
use super::probe::VectorProbe;
use super::typeset::{Glyph, GlyphJoin, Typesetter, raise_exponents, remove_halos};
use crate::scene::{CAPITAL, Colour, Form, Scene, SceneProbe, Shape, Silhouette, usual_height};

/// The least and the most columns in a patch's `Silhouette`. Between these, there is one column per grain.
const COLUMNS: (usize, usize) = (16, 800);
/// In screen pixels: the shorter side that a small drawing is enlarged to, and the usual and the largest text height.
const SCREEN: f64 = 600.0;
const USUAL_TEXT: f64 = 13.0;
const LARGEST_TEXT: f64 = 22.0;
/// In grains (see `Canvas::grain`): a larger shape is not a marker or a letter, a thinner fill is a `Form::Rule`, and a
/// wider stroke is a bar, as some tools draw them.
const LARGEST_DOT: f64 = 14.0;
const THINNEST_FILL: f64 = 2.0;
const WIDEST_RULE: f64 = 7.0;
/// Paint with a lower opacity is ignored: it is a target for mouse events, or a label that the tool has hidden.
pub const FAINTEST: f32 = 0.03;
/// A clip with a side under `LARGEST_MARKER_CLIP` grains belongs to one marker. So may a clip with under `MARKER_SHARE`
/// of the area of the clip around it.
const LARGEST_MARKER_CLIP: f64 = 30.0;
const MARKER_SHARE: f64 = 0.04;
/// The most clipped rectangles that are recorded. No chart has more bars cut off by its axes.
const MOST_OVERFLOWING: usize = 2000;

/// How a path is painted.
#[derive(Clone, Copy)]
pub struct Paint {
    pub fill: Option<Colour>,
    /// Whether nothing shows through the fill.
    pub is_opaque: bool,
    /// The stroke's colour and width.
    pub stroke: Option<(Colour, f64)>,
    pub clip: Clip,
}

/// The current clip region, approximated by its bounding box.
#[derive(Clone, Copy)]
pub struct Clip {
    pub bounds: Rect,
    /// Whether a clip path is too complex to be a rectangle, so that the visible shape of a fill is unknown.
    is_stencil: bool,
    /// The enclosing clip's bounding box. In a PDF, each marker may have its own clip inside that of its plot.
    outer: Rect,
}

impl Clip {
    pub fn new(bounds: Rect) -> Self {
        Self { bounds, is_stencil: false, outer: bounds }
    }

    /// Intersects this clip with a clip path, given by its bounding box and segment count. A rounded rectangle has
    /// about ten segments.
    pub fn within(self, bounds: Rect, segments: usize) -> Self {
        let is_stencil = self.is_stencil || segments > 16;
        Self { bounds: self.bounds.intersect(bounds), is_stencil, outer: self.bounds }
    }
}

/// Collects what a vector file draws.
pub struct Canvas {
    bounds: Rect,
    /// The size of about one screen pixel in the drawing's units. Size thresholds are multiples of it.
    grain: f64,
    shapes: Vec<Shape>,
    lines: Vec<(Colour, Vec<Point>)>,
    /// The colour and the centre of each glyph.
    lettering: Vec<(Colour, Point)>,
    /// The distinct clip rectangles in drawing order, and a set of them to detect duplicates.
    clips: (Vec<Rect>, HashSet<[u64; 4]>),
    covers: Vec<Cover>,
    overflowing: Vec<Rect>,
    typesetter: Typesetter,
}

impl Canvas {
    /// Records the scene that `draw` paints. If its text turns out very large, a screen would show the drawing scaled
    /// down, so `draw` is run again with a coarser grain.
    pub fn record(bounds: Rect, draw: impl Fn(Self) -> Self) -> Scene {
        let at = |grain: f64| {
            let (shapes, lines, lettering, clips, covers, overflowing, typesetter) = Default::default();
            draw(Self { bounds, grain, shapes, lines, lettering, clips, covers, overflowing, typesetter }).finish()
        };
        let grain = (bounds.size().min_side() / SCREEN).min(1.0);
        let scene = at(grain);
        let height = usual_height(&scene.texts);
        if height > LARGEST_TEXT * grain { at(height / USUAL_TEXT) } else { scene }
    }

    fn finish(self) -> Scene {
        let is_paper = |shape: &&Shape| shape.form == Form::Block && shape.bounds.area() > 0.85 * self.bounds.area();
        // Pale text with no background is meant for a dark page.
        let is_light = !self.lettering.is_empty() && self.lettering.iter().all(|it| it.0.is_pale());
        let unpainted = if is_light { Colour::default() } else { Colour::WHITE };
        let paper = self.shapes.iter().rfind(is_paper).map_or(unpainted, |shape| shape.colour);
        let (mut shapes, mut texts) = (self.shapes, self.typesetter.finish());
        covers::remove_hidden(&self.covers, &mut texts, &mut shapes);
        remove_halos(&mut texts);
        raise_exponents(&mut texts);
        shapes.iter_mut().for_each(|shape| shape.colour = shape.colour.on_white(paper));
        let lines = self.lines.into_iter().map(|(colour, points)| (colour.on_white(paper), points)).collect();
        let lettering = self.lettering.into_iter().map(|(colour, point)| (colour.on_white(paper), point)).collect();
        let probe = SceneProbe::new(VectorProbe::new(lines, lettering, &shapes, self.bounds));
        let (clips, overflowing, is_negative) = (self.clips.0, self.overflowing, paper.is_dark());
        Scene { bounds: self.bounds, texts, shapes, clips, overflowing, is_negative, probe, ..Scene::default() }
    }

    /// Adds a glyph, or a whole line, unless it lies outside the clip.
    pub fn glyph(&mut self, glyph: &Glyph, colour: Colour, clip: Clip) {
        let size = glyph.em.hypot();
        let middle = glyph.origin + (glyph.em * glyph.advance - glyph.em.turn_90() * CAPITAL) / 2.0;
        if glyph.bond == GlyphJoin::Whole || clip.bounds.inflate(size, size).contains(glyph.origin) {
            self.lettering.push((colour, middle));
            self.typesetter.add(glyph);
        }
    }

    pub fn outlined_letter(&mut self, bounds: Rect) {
        self.push(bounds, Colour::default(), Form::Dot, self.bounds);
    }

    pub fn image(&mut self, bounds: Rect, clip: Clip) {
        self.record_clip(clip);
        self.push(bounds, Colour::WHITE, Form::Image, clip.bounds);
    }

    /// Records the clip's rectangle if it may be a plot area, and the enclosing one if the clip may be a marker's.
    fn record_clip(&mut self, Clip { bounds, is_stencil, outer }: Clip) {
        let is_sizeable =
            |it: &Rect| it.size().min_side() > LARGEST_MARKER_CLIP * self.grain && it.area() < self.bounds.area();
        let may_be_marker = !is_sizeable(&bounds) || bounds.area() < MARKER_SHARE * outer.area();
        for bounds in [bounds, outer].into_iter().take(1 + usize::from(may_be_marker)).filter(is_sizeable) {
            let is_new = !is_stencil && self.clips.0.last() != Some(&bounds);
            if is_new && self.clips.1.insert([bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(f64::to_bits)) {
                self.clips.0.push(bounds);
            }
        }
    }

    /// Adds a path that is already in the page's coordinates.
    pub fn path(&mut self, path: impl IntoIterator<Item = PathEl>, paint: Paint) {
        self.record_clip(paint.clip);
        let (mut points, mut parts, shapes) = (Vec::new(), 0, self.shapes.len());
        kurbo::flatten(path, self.grain / 2.0, |element| match element {
            PathEl::MoveTo(point) => {
                self.polyline(&points, paint);
                parts += usize::from(points.len() != 1);
                points.clear();
                points.push(point);
            }
            PathEl::LineTo(point) if points.last() != Some(&point) => points.push(point),
            PathEl::ClosePath => points.extend(points.first().copied()),
            _ => {}
        });
        self.polyline(&points, paint);
        // Only a single opaque rectangle hides what is under it. A path with several subpaths may have holes.
        let (texts, is_whole) = (self.typesetter.count(), parts == 1 && !paint.clip.is_stencil);
        if let Some(block) = self.shapes.get(shapes).filter(|it| it.form == Form::Block && paint.is_opaque && is_whole)
        {
            self.covers.extend((texts > 0).then_some(Cover { bounds: block.bounds, texts, shapes }));
        }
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
        if !square && bounds.size().max_side() < LARGEST_DOT * self.grain {
            // A hollow marker is often filled with white.
            let colour = paint.stroke.filter(|_| colour.is_pale()).map_or(colour, |stroke| stroke.0);
            return self.push(bounds, colour, Form::Dot, paint.clip.bounds);
        }
        if let Some(colour) = paint.fill.filter(|_| points.len() > 2 && bounds.area() > 0.0) {
            self.fill(points, bounds, square, colour, paint.clip);
        }
        let Some((colour, width)) = paint.stroke else { return };
        let closed = points.len() > 3 && first.distance(*last) < self.grain;
        // The outline of a bar that its axis clips is often left open on that side.
        if square && (closed || points.len() == 4 && !paint.clip.bounds.contains_rect(bounds)) {
            self.push(bounds, colour, Form::Frame, paint.clip.bounds);
        }
        if square {
            points
                .windows(2)
                .for_each(|ends| self.straight(Rect::from_points(ends[0], ends[1]), colour, width, paint.clip));
        } else if paint.fill.is_none() {
            self.push(bounds, colour, Form::Line, paint.clip.bounds);
            self.lines.extend((!closed).then(|| (colour, points.to_vec())));
        }
    }

    fn fill(&mut self, polygon: &[Point], bounds: Rect, square: bool, colour: Colour, clip: Clip) {
        let shown = bounds.intersect(clip.bounds);
        if bounds.size().min_side() < THINNEST_FILL * self.grain {
            self.push(bounds, colour, Form::Rule, clip.bounds);
        } else if square && polygon.len() > 3 {
            let is_cut = shown != bounds && shown.area() > 0.0 && self.overflowing.len() < MOST_OVERFLOWING;
            self.overflowing.extend(is_cut.then_some(bounds));
            self.push(bounds, colour, Form::Block, clip.bounds);
        } else if clip.is_stencil {
            self.push(bounds, colour, Form::Line, clip.bounds);
        } else if shown.area() > 0.0 {
            self.shapes.push(Shape::filled(shown, colour, silhouette(polygon, shown, self.grain), self.grain));
        }
    }

    /// Adds a horizontal or vertical segment of a stroke.
    fn straight(&mut self, segment: Rect, colour: Colour, width: f64, clip: Clip) {
        let (x, y) = if segment.width() > segment.height() { (0.0, width / 2.0) } else { (width / 2.0, 0.0) };
        let form = if width > WIDEST_RULE * self.grain { Form::Block } else { Form::Rule };
        if segment.size().max_side() > 0.0 {
            self.push(segment.inflate(x, y), colour, form, clip.bounds);
        }
    }
}

/// The top and bottom edges of the part of a polygon that lies in `shown`, sampled in columns.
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
