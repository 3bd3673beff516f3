//! What the parts of a scene are for: its plot areas, what they hold, and the role of each text.

use kurbo::{Rect, TranslateScale};
use serde::{Deserialize, Serialize};

/// A side of a plot area.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Side {
    Bottom,
    Left,
    Right,
    Top,
}

impl Side {
    /// The most common sides for an axis come first.
    pub const ALL: [Self; 4] = [Self::Bottom, Self::Left, Self::Right, Self::Top];
}

/// What a line of text is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Prose, a remark, a cell of a table.
    Other,
    /// The title of a figure or of a panel.
    Title,
    /// The title of an axis.
    AxisTitle,
    /// A tick label, with the side of the plot that it is on, if known.
    Tick(Option<Side>),
    /// An entry of a legend, or the name beside a line or a slice.
    Legend,
    /// A number beside a colour bar.
    ColourBar,
    /// A value that is printed on a mark.
    Value,
}

/// What a plot area holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum PlotKind {
    Bars,
    HorizontalBars,
    /// Boxes, violins and floating bars.
    Ranges,
    Lines,
    Areas,
    Points,
    /// Also contour plots, and images shown between axes.
    Heatmap,
    Pie,
    Map,
    /// A 3D plot of three variables, as opposed to a 2D chart with decorative depth.
    Space,
    /// A radar chart, a treemap, a funnel and so on.
    Other,
}

impl PlotKind {
    /// In the order of the layout network's outputs.
    pub const ALL: [Self; 11] = {
        use PlotKind::*;
        [Bars, HorizontalBars, Ranges, Lines, Areas, Points, Heatmap, Pie, Map, Space, Other]
    };

    /// Whether this kind of plot has a horizontal and a vertical axis.
    pub fn has_axes(self) -> bool {
        !matches!(self, Self::Pie | Self::Map | Self::Space | Self::Other)
    }
}

/// The largest area of an inset, as a fraction of the plot that contains it.
pub const LARGEST_INSET: f64 = 0.45;

/// A plot area as the layout network predicts it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlotArea {
    /// Its bounding box. Each side may be off by a few percent of the picture's size.
    pub bounds: Rect,
    /// The probability that it is a plot at all.
    pub presence: f64,
    /// The probability of each kind, in the order of [`PlotKind::ALL`].
    pub kinds: [f64; PlotKind::ALL.len()],
    /// The probability that its marks have a 3D effect.
    pub depth: f64,
    /// The probability that its colour scale has discrete steps.
    pub stepped: f64,
}

impl PlotArea {
    /// The probability of one kind.
    pub fn chance(&self, kind: PlotKind) -> f64 {
        self.kinds[kind as usize]
    }

    /// The likeliest kind.
    pub fn kind(&self) -> PlotKind {
        PlotKind::ALL.into_iter().max_by(|a, b| self.chance(*a).total_cmp(&self.chance(*b))).expect("not empty")
    }

    /// Whether the kinds that have axes are, together, likely enough to look for axes.
    pub fn has_axes(&self) -> bool {
        const POSSIBLE: f64 = 0.15;
        PlotKind::ALL.into_iter().filter(|kind| kind.has_axes()).map(|kind| self.chance(kind)).sum::<f64>() > POSSIBLE
    }

    /// Whether its marks probably have a decorative 3D effect.
    pub fn is_solid(&self) -> bool {
        self.depth > 0.5 && self.kind() != PlotKind::Space
    }
}

/// A probability for each cell of a grid that lies over a scene.
#[derive(Debug, Clone, Default)]
pub struct Mask {
    /// How many cells a row has.
    pub columns: usize,
    /// Row by row.
    pub cells: Vec<f32>,
    /// The transform from cell coordinates to scene coordinates.
    pub to_scene: TranslateScale,
}

impl Mask {
    /// The area-weighted mean over a region of the scene. Anything outside the grid counts as 0.
    pub fn mean(&self, region: Rect) -> f64 {
        let own = self.to_scene.inverse() * region;
        let overlap = |cell: usize, from: f64, to: f64| (to.min(cell as f64 + 1.0) - from.max(cell as f64)).max(0.0);
        let rows = self.cells.chunks_exact(self.columns.max(1)).enumerate().take(own.y1.ceil() as usize);
        let sums = rows.skip(own.y0 as usize).map(|(y, row)| {
            let cells = row.iter().enumerate().take(own.x1.ceil() as usize).skip(own.x0 as usize);
            overlap(y, own.y0, own.y1) * cells.map(|(x, it)| f64::from(*it) * overlap(x, own.x0, own.x1)).sum::<f64>()
        });
        if own.area() > 0.0 { sums.sum::<f64>() / own.area() } else { 0.0 }
    }
}

/// The layout network's predictions for a scene. Text roles are stored in each text instead.
#[derive(Debug, Clone, Default)]
pub struct Layout {
    /// The plot areas, insets included.
    pub plots: Vec<PlotArea>,
    /// Per cell, the probability of a bar that stands on a baseline.
    pub bars: Mask,
}

impl Layout {
    /// Moves and scales it.
    pub fn transform(&mut self, by: TranslateScale) {
        self.plots.iter_mut().for_each(|plot| plot.bounds = by * plot.bounds);
        self.bars.to_scene = by * self.bars.to_scene;
    }

    /// The predicted plot area that best matches `bounds`, if any overlaps it enough.
    pub fn plot_at(&self, bounds: Rect) -> Option<&PlotArea> {
        /// The minimum intersection over union. It is low, as bars with no axis fill only part of their plot.
        const ALIKE: f64 = 0.35;
        let scored = self.plots.iter().map(|plot| (plot, super::overlap(plot.bounds, bounds)));
        scored.filter(|it| it.1 > ALIKE).max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }
}
