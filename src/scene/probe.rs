//! On-demand queries about a region of a scene, for features that can be found only once the plot is known.

use std::sync::Arc;

use kurbo::{Point, Rect, TranslateScale};

use super::{Colour, Shape};

/// All that is drawn in one colour in a plot, as a line or as markers.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Trace {
    /// Its colour.
    pub colour: Colour,
    /// The centreline from left to right. Empty if there are only markers.
    pub line: Vec<Point>,
    /// The x ranges in which the line is not visible and was interpolated.
    pub hidden: Vec<[f64; 2]>,
    /// The centres of its markers.
    pub dots: Vec<Point>,
}

/// Where to look for lines and markers.
#[derive(Debug, Clone, Default)]
pub struct TraceQuery {
    /// The plot area.
    pub area: Rect,
    /// The height of the plot's label text, which sets the size of tolerances.
    pub height: f64,
    /// Regions to ignore, such as text and legend swatches.
    pub skip: Vec<Rect>,
    /// The legend's colours, which should have lines or markers.
    pub expected: Vec<Colour>,
    /// Colours to ignore, since they belong to marks that are already measured.
    pub known: Vec<Colour>,
}

/// The pixels or paths that a reader keeps to answer [`SceneProbe`] queries, in the reader's own coordinates.
pub trait ProbeSource {
    /// The nearest small shape beside `from`, such as a legend swatch. `way` is -1 for left and 1 for right.
    fn beside(&self, from: Point, way: f64, height: f64) -> Option<Shape>;

    /// The lines and markers of a plot.
    fn traces(&self, search: &TraceQuery) -> Vec<Trace>;

    /// Finds bars by their profile, for those with no flat fill. They start at the bottom if `upright`, else the left.
    fn skyline(&self, _area: Rect, _upright: bool, _height: f64) -> Vec<Shape> {
        Vec::new()
    }

    /// The median colour of a region, if the reader keeps pixels.
    fn fill(&self, _region: Rect) -> Option<Colour> {
        None
    }

    /// The colour of the text in a region. Coloured text wins over grey, since an axis may colour only its title.
    fn ink(&self, region: Rect) -> Option<Colour>;
}

/// Queries a [`ProbeSource`] in scene coordinates.
#[derive(Clone, Default)]
pub struct SceneProbe {
    source: Option<Arc<dyn ProbeSource + Send + Sync>>,
    to_scene: TranslateScale,
}

impl std::fmt::Debug for SceneProbe {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("SceneProbe")
    }
}

impl SceneProbe {
    /// Wraps a source whose coordinates are, so far, those of the scene.
    pub fn new(source: impl ProbeSource + Send + Sync + 'static) -> Self {
        Self { source: Some(Arc::new(source)), to_scene: TranslateScale::default() }
    }

    pub(super) fn transform(&mut self, by: TranslateScale) {
        self.to_scene = by * self.to_scene;
    }

    /// The nearest small shape left (`way` -1) or right (1) of `from`, such as the swatch of a label `height` high.
    pub fn beside(&self, from: Point, way: f64, height: f64) -> Option<Shape> {
        let back = self.to_scene.inverse();
        let mut shape = self.source.as_ref()?.beside(back * from, way, back.scale * height)?;
        shape.transform(self.to_scene);
        Some(shape)
    }

    /// Finds bars by their profile, for those with no flat fill. They start at the bottom if `upright`, else the left.
    pub fn skyline(&self, area: Rect, upright: bool, height: f64) -> Vec<Shape> {
        let back = self.to_scene.inverse();
        let mut shapes =
            self.source.as_ref().map(|it| it.skyline(back * area, upright, back.scale * height)).unwrap_or_default();
        shapes.iter_mut().for_each(|shape| shape.transform(self.to_scene));
        shapes
    }

    /// The median colour of a region, if known.
    pub fn fill(&self, region: Rect) -> Option<Colour> {
        self.source.as_ref()?.fill(self.to_scene.inverse() * region)
    }

    /// The colour of the text in a region, if known.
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
