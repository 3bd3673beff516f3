//! Where the parts of a drawn panel are in its figure.

use kurbo::{Point, Rect};

use super::{AxisName, DataPoint, Panel};
use crate::scene::{Scene, hull, usual_height};
use crate::stats::median;

impl Panel {
    /// One of its boxes as the file has it.
    pub fn in_file(&self, region: Rect) -> Rect {
        self.turn.map_or(region, |turn| turn.transform_rect_bbox(region))
    }

    /// Its plot with all its labels and its legend, as the file has it.
    pub fn extent_in_file(&self) -> Option<Rect> {
        let labels = self.axes.iter().filter_map(|axis| Some(axis.placement.as_ref()?.region));
        let entries = self.legend.iter().filter_map(|entry| Some(entry.label.drawn?.0));
        let bar = self.appearance.colour_scale.as_ref().and_then(|it| it.region);
        Some(self.in_file(hull(labels.chain(entries).chain(bar).chain([self.region?]))))
    }

    /// Its plot with the labels that stand beside it. An axis that it shares may be several panels away.
    pub fn extent(&self) -> Rect {
        let plot = self.region.unwrap_or_default();
        let labels = self.axes.iter().filter_map(|axis| Some(axis.placement.as_ref()?.region));
        hull(labels.filter(|it| plot.inflate(it.size().min_side(), it.size().min_side()).overlaps(*it)).chain([plot]))
    }

    /// The height of the capitals of its tick labels, or else of its scene's text.
    pub fn text_height(&self, scene: &Scene) -> f64 {
        let heights = self.axes.iter().flat_map(|axis| &axis.ticks).filter_map(|tick| Some(tick.label.drawn?.1));
        Some(median(heights)).filter(|it| *it > 0.0).unwrap_or_else(|| usual_height(&scene.texts))
    }

    /// The place in the upright figure that a position on the category axis and one on the value axis give.
    pub fn place_of(&self, at: f64, value: f64) -> Point {
        let placed = |name: AxisName, position: f64| {
            let placement = self.axis(name).and_then(|axis| axis.placement.as_ref());
            placement.map_or(position, |it| it.origin + position * it.unit)
        };
        let (at, value) = (placed(self.category_axis(), at), placed(self.value_axis(), value));
        if self.value_axis() == AxisName::X { Point::new(value, -at) } else { Point::new(at, -value) }
    }

    /// The box of a bar there.
    pub fn box_of(&self, bar: &DataPoint) -> Option<Rect> {
        bar.span.map(|[start, end]| Rect::from_points(self.place_of(start, bar.from), self.place_of(end, bar.to)))
    }
}
