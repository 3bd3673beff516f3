//! A second look at part of a scene, once it is known what to look for there.

use std::sync::Arc;

use kurbo::{Point, Rect, TranslateScale};

use super::{Colour, Shape};

/// All that is drawn in one colour in a plot, as a line or as markers.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Trace {
    /// Its colour.
    pub colour: Colour,
    /// The middle of its line from left to right, or nothing.
    pub line: Vec<Point>,
    /// The stretches of x in which the line does not show, and is only joined up.
    pub hidden: Vec<[f64; 2]>,
    /// The centres of its markers.
    pub dots: Vec<Point>,
}

/// Where to look for lines and markers.
#[derive(Debug, Clone, Default)]
pub struct TraceQuery {
    /// The plot.
    pub area: Rect,
    /// The height of the text around it.
    pub height: f64,
    /// Text and legends inside it.
    pub skip: Vec<Rect>,
    /// The colours that a legend promises.
    pub expected: Vec<Colour>,
    /// The colours of marks that are known already.
    pub known: Vec<Colour>,
}

/// What a reader keeps of its file to answer from, in its own units.
pub trait ProbeSource {
    /// The small shape that lies nearest beside `from`, to the left if `way` is -1 and to the right if it is 1.
    fn beside(&self, from: Point, way: f64, height: f64) -> Option<Shape>;

    /// The lines and markers of a plot.
    fn traces(&self, search: &TraceQuery) -> Vec<Trace>;

    /// The bars that stand on the bottom of a plot if `upright`, or else on its left, where fills may not show them.
    fn skyline(&self, _area: Rect, _upright: bool, _height: f64) -> Vec<Shape> {
        Vec::new()
    }

    /// The middle colour of a region, if the reader keeps it.
    fn fill(&self, _region: Rect) -> Option<Colour> {
        None
    }

    /// The colour of the lettering in a region. A title may be coloured where its labels are not, and then has the say.
    fn ink(&self, region: Rect) -> Option<Colour>;
}

/// A source, in the units of its scene.
#[derive(Clone, Default)]
pub struct SceneProbe {
    source: Option<Arc<dyn ProbeSource + Send + Sync>>,
    to_scene: TranslateScale,
}

impl std::fmt::Debug for SceneProbe {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Closer")
    }
}

impl SceneProbe {
    /// A source in its own units.
    pub fn new(source: impl ProbeSource + Send + Sync + 'static) -> Self {
        Self { source: Some(Arc::new(source)), to_scene: TranslateScale::default() }
    }

    pub(super) fn transform(&mut self, by: TranslateScale) {
        self.to_scene = by * self.to_scene;
    }

    /// The small shape that lies nearest beside `from`, as a legend's key does beside text of that height.
    pub fn beside(&self, from: Point, way: f64, height: f64) -> Option<Shape> {
        let back = self.to_scene.inverse();
        let mut shape = self.source.as_ref()?.beside(back * from, way, back.scale * height)?;
        shape.transform(self.to_scene);
        Some(shape)
    }

    /// The bars that stand on the bottom of a plot if `upright`, or else on its left, where fills may not show them.
    pub fn skyline(&self, area: Rect, upright: bool, height: f64) -> Vec<Shape> {
        let back = self.to_scene.inverse();
        let mut shapes =
            self.source.as_ref().map(|it| it.skyline(back * area, upright, back.scale * height)).unwrap_or_default();
        shapes.iter_mut().for_each(|shape| shape.transform(self.to_scene));
        shapes
    }

    /// The middle colour of a region, if that is known.
    pub fn fill(&self, region: Rect) -> Option<Colour> {
        self.source.as_ref()?.fill(self.to_scene.inverse() * region)
    }

    /// The colour of the lettering in a region, if that is known.
    pub fn ink(&self, region: Rect) -> Option<Colour> {
        self.source.as_ref()?.ink(self.to_scene.inverse() * region)
    }

    /// The lines and markers of a plot.
    pub fn traces(&self, mut search: TraceQuery) -> Vec<Trace> {
        let (there, back) = (self.to_scene, self.to_scene.inverse());
        (search.area, search.height) = (back * search.area, back.scale * search.height);
        search.skip.iter_mut().for_each(|region| *region = back * *region);
        let mut traces = self.source.as_ref().map(|source| source.traces(&search)).unwrap_or_default();
        for trace in &mut traces {
            trace.line.iter_mut().chain(&mut trace.dots).for_each(|point| *point = there * *point);
            trace.hidden.iter_mut().flatten().for_each(|x| *x = there.scale * *x + there.translation.x);
        }
        traces
    }
}
