//! Answers `SceneProbe` queries for a vector drawing, whose lines and markers are known exactly.

use kurbo::{Point, Rect};

use crate::scene::{Colour, Form, ProbeSource, Shape, Trace, TraceQuery};
use crate::stats::between;

/// The largest height of a marker or a legend key, in heights of the text near it.
const LARGEST: f64 = 3.2;

/// The polylines and the glyph centres of a drawing, and its small shapes sorted from top to bottom.
pub struct VectorProbe {
    lines: Vec<(Colour, Vec<Point>)>,
    lettering: Vec<(Colour, Point)>,
    small: Vec<Shape>,
}

impl VectorProbe {
    pub fn new(
        lines: Vec<(Colour, Vec<Point>)>,
        lettering: Vec<(Colour, Point)>,
        shapes: &[Shape],
        page: Rect,
    ) -> Self {
        let is_small = |shape: &&Shape| shape.bounds.size().max_side() < 0.15 * page.size().max_side();
        let plain = |shape: &Shape| {
            let form = if matches!(shape.form, Form::Patch(_)) { Form::Dot } else { shape.form.clone() };
            Shape { form, ..*shape }
        };
        let mut small: Vec<Shape> = shapes.iter().filter(is_small).map(plain).collect();
        small.sort_by(|a, b| a.bounds.center().y.total_cmp(&b.bounds.center().y));
        Self { lines, lettering, small }
    }

    fn level_with(&self, top: f64, bottom: f64) -> &[Shape] {
        between(&self.small, |shape| shape.bounds.center().y, top, bottom)
    }

    /// The polylines in the plot that are monotonic in x. Pieces of one colour that meet end to start are joined.
    fn lines(&self, search: &TraceQuery) -> Vec<Trace> {
        let room = search.area.inflate(search.height, search.height);
        let mut traces: Vec<Trace> = Vec::new();
        for (colour, points) in self.lines.iter().filter(|line| room.contains(line.1[line.1.len() / 2])) {
            let mut line: Vec<Point> = points.iter().copied().filter(|it| (room.x0..room.x1).contains(&it.x)).collect();
            if line.first().map(|it| it.x) > line.last().map(|it| it.x) {
                line.reverse();
            }
            let is_key = search.skip.iter().any(|region| line.iter().all(|point| region.contains(*point)));
            if is_key || line.len() < 2 || !line.is_sorted_by(|a, b| a.x <= b.x + 0.1 * search.height) {
                continue;
            }
            let goes_on = |it: &&mut Trace| {
                it.colour == *colour && it.line[it.line.len() - 1].distance(line[0]) < 0.1 * search.height
            };
            match traces.iter_mut().rev().take(32).find(goes_on) {
                Some(trace) => trace.line.extend(&line[1..]),
                None => traces.push(Trace { colour: *colour, line, ..Trace::default() }),
            }
        }
        traces.retain(|it| it.line[it.line.len() - 1].x - it.line[0].x > 0.1 * search.area.width());
        traces
    }
}

impl ProbeSource for VectorProbe {
    fn beside(&self, from: Point, way: f64, height: f64) -> Option<Shape> {
        let gap = |shape: &Shape| ((shape.bounds.x0 - from.x) * way).min((shape.bounds.x1 - from.x) * way) / height;
        let fits = |it: &&Shape| it.bounds.height() < LARGEST * height && it.bounds.width() > 0.3 * height;
        let level = self.level_with(from.y - 0.7 * height, from.y + 0.7 * height).iter().filter(fits);
        let near: Vec<&Shape> = level.filter(|it| (-0.3..4.0).contains(&gap(it))).collect();
        let nearest = near.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).filter(|it| gap(it) < 3.0)?;
        // A legend key is often several stacked shapes: a pale background, a fill, an outline and a marker.
        let parts = near.iter().filter(|it| it.bounds.inflate(0.0, 0.2 * height).overlaps(nearest.bounds));
        let rank = |it: &Shape| (!it.colour.is_pale(), it.form == Form::Block, it.form == Form::Dot);
        let main = parts.clone().max_by_key(|it| rank(it))?;
        let is_lined =
            parts.clone().any(|it| it.colour == main.colour && it.bounds.width() > 1.5 * main.bounds.width());
        let bounds = parts.fold(main.bounds, |bounds, it| bounds.union(it.bounds));
        let form = if is_lined || main.form == Form::Rule { Form::Line } else { main.form.clone() };
        Some(Shape { bounds, colour: main.colour, form })
    }

    fn ink(&self, region: Rect) -> Option<Colour> {
        self.lettering.iter().filter(|it| region.contains(it.1)).map(|it| it.0).max_by_key(|colour| colour.has_hue())
    }

    fn traces(&self, search: &TraceQuery) -> Vec<Trace> {
        let mut traces = self.lines(search);
        let room = search.area.inflate(0.2 * search.height, 0.2 * search.height);
        let is_marker = |it: &&Shape| {
            let size = it.bounds.size();
            (matches!(it.form, Form::Dot | Form::Block | Form::Line) && !it.colour.is_pale())
                && size.max_side() < (LARGEST * search.height).min(2.0 * size.min_side())
                && room.contains(it.bounds.center())
                && !search.known.contains(&it.colour)
        };
        let mut skip = search.skip.clone();
        skip.sort_by(|a, b| a.y0.total_cmp(&b.y0));
        let tallest = skip.iter().map(Rect::height).fold(0.0, f64::max);
        for marker in self.level_with(room.y0, room.y1).iter().filter(is_marker) {
            let centre = marker.bounds.center();
            if between(&skip, |it| it.y0, centre.y - tallest, centre.y).iter().any(|it| it.contains_rect(marker.bounds))
            {
                continue;
            }
            // With a continuous colour scale each marker may have its own colour, so the number of traces is capped.
            let at = traces.iter().position(|it| it.colour == marker.colour).or((traces.len() > 64).then_some(64));
            match at.map(|at| &mut traces[at]) {
                Some(trace) if trace.dots.last().is_some_and(|it| it.distance(centre) < 1e-3 * search.height) => {}
                Some(trace) => trace.dots.push(centre),
                None => traces.push(Trace { colour: marker.colour, dots: vec![centre], ..Trace::default() }),
            }
        }
        traces
    }
}
