//! Converts positions in the scene to the axis table's units.

use crate::model::{AxisName, Panel, rounded};

/// `(origin, unit)` of the category axis and of the value axis. A missing axis keeps the scene's units.
pub struct Units {
    placed: [(f64, f64); 2],
    pub has_value_axis: bool,
}

impl Units {
    pub fn of(panel: &Panel) -> Self {
        let placed = |name: AxisName| panel.axis(name)?.placement.as_ref().map(|it| (it.origin, it.unit));
        let [category, value] = [panel.category_axis(), panel.value_axis()].map(placed);
        Self { placed: [category, value].map(|it| it.unwrap_or((0.0, 1.0))), has_value_axis: value.is_some() }
    }

    pub fn category(&self, place: f64) -> f64 {
        rounded((place - self.placed[0].0) / self.placed[0].1)
    }

    pub fn value(&self, place: f64) -> f64 {
        rounded((place - self.placed[1].0) / self.placed[1].1)
    }
}
