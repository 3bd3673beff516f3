//! Where the parts of a drawn panel are in its figure.

use kurbo::{Point, Rect};

use super::{AxisName, DataPoint, Panel};
use crate::scene::{Scene, hull, usual_height};
use crate::stats::median;

impl Panel {
    /// Maps a box from upright coordinates to those of the file, in which the figure may be rotated.
    pub fn in_file(&self, region: Rect) -> Rect {
        self.turn.map_or(region, |turn| turn.transform_rect_bbox(region))
    }

    /// The bounding box of the plot area, tick labels, legend and colour bar, in the file's coordinates.
    pub fn extent_in_file(&self) -> Option<Rect> {
        let labels = self.axes.iter().filter_map(|axis| Some(axis.placement.as_ref()?.region));
        let entries = self.legend.iter().filter_map(|entry| Some(entry.label.drawn?.0));
        let bar = self.appearance.colour_scale.as_ref().and_then(|it| it.region);
        Some(self.in_file(hull(labels.chain(entries).chain(bar).chain([self.region?]))))
    }

    /// The bounding box of the plot area and adjacent tick labels. Those of a shared axis may be several panels away,
    /// and are then left out.
    pub fn extent(&self) -> Rect {
        let plot = self.region.unwrap_or_default();
        let labels = self.axes.iter().filter_map(|axis| Some(axis.placement.as_ref()?.region));
        hull(labels.filter(|it| plot.inflate(it.size().min_side(), it.size().min_side()).overlaps(*it)).chain([plot]))
    }

    /// The median cap height of the tick labels, or else the usual height of the scene's text.
    pub fn text_height(&self, scene: &Scene) -> f64 {
        let heights = self.axes.iter().flat_map(|axis| &axis.ticks).filter_map(|tick| Some(tick.label.drawn?.1));
        Some(median(heights)).filter(|it| *it > 0.0).unwrap_or_else(|| usual_height(&scene.texts))
    }

    /// Converts a position on the category axis and one on the value axis to a point in the upright figure.
    pub fn place_of(&self, at: f64, value: f64) -> Point {
        let placed = |name: AxisName, position: f64| {
            let placement = self.axis(name).and_then(|axis| axis.placement.as_ref());
            placement.map_or(position, |it| it.origin + position * it.unit)
        };
        let (at, value) = (placed(self.category_axis(), at), placed(self.value_axis(), value));
        if self.value_axis() == AxisName::X { Point::new(value, -at) } else { Point::new(at, -value) }
    }

    /// The bounding box of a bar in the upright figure, if its sides were measured.
    pub fn box_of(&self, bar: &DataPoint) -> Option<Rect> {
        bar.span.map(|[start, end]| Rect::from_points(self.place_of(start, bar.from), self.place_of(end, bar.to)))
    }
}
