//! What a picture looks like as a whole, by the kind model.

/// How sure the model is of each look, from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Looks {
    /// Bars, pies or ribbons that are drawn with depth.
    pub depth: f64,
    /// A surface, points or lines in three real dimensions.
    pub surface: f64,
    /// A map whose regions are coloured.
    pub map: f64,
    /// A map or heat map that is coloured in a few steps.
    pub stepped: f64,
    /// Bars.
    pub bars: f64,
    /// A pie or a donut.
    pub pie: f64,
    /// Lines or areas.
    pub line: f64,
    /// No chart at all.
    pub no_chart: f64,
}

impl Looks {
    /// The model is calibrated so that fewer than one in a hundred other pictures score this much.
    pub const SURE: f64 = 0.5;
    /// A look that scores this much is worth the geometry that would confirm it.
    pub const POSSIBLE: f64 = 0.1;

    /// Whether the marks are drawn with depth.
    pub fn is_solid(&self) -> bool {
        self.depth > Self::SURE
    }

    /// Whether it is a map.
    pub fn is_map(&self) -> bool {
        self.map > Self::SURE
    }
}
