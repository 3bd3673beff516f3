//! Facts about all the panels of a figure together.

use schemars::JsonSchema;
use serde::Serialize;

use super::colours::distinct;
use crate::model::{Panel, Series};

/// Facts about a whole figure: a picture, a page, a notebook's output or a native chart.
#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct FigureFacts {
    /// How many of the figure's panels were read.
    pub panel_count: u32,
    /// The distinct chart types of the panels.
    pub chart_types: Vec<String>,
    /// The `texts` of all panels, followed by their captions.
    pub texts: Vec<String>,
    /// The distinct `colours` of all panels.
    pub colours: Vec<String>,
    /// The names of the axes that have a title in at least one panel.
    pub titled_axes: Vec<String>,
    /// The font size of the smallest text in any panel, in points, or 0 if unknown.
    pub smallest_text_size: f64,
}

impl FigureFacts {
    /// Measures a figure.
    pub fn of(panels: &[Panel]) -> Self {
        let captions = distinct(panels.iter().map(|it| it.caption.to_lowercase()).filter(|it| !it.is_empty()));
        let titled = panels.iter().flat_map(|it| &it.axes).filter(|axis| !axis.title.is_empty());
        let sizes = panels.iter().filter_map(|it| Some(it.appearance.smallest_text.as_ref()?.size));
        Self {
            panel_count: panels.len() as u32,
            chart_types: distinct(panels.iter().filter_map(|it| it.chart_type)).iter().map(super::word).collect(),
            texts: panels.iter().flat_map(super::text::texts).chain(captions).collect(),
            colours: distinct(panels.iter().flat_map(|it| &it.series).flat_map(Series::colours).map(String::from)),
            titled_axes: distinct(titled.map(|axis| axis.name.to_string())),
            smallest_text_size: sizes.reduce(f64::min).unwrap_or(0.0),
        }
    }
}
