//! A plot with two axes: its size, its scales and its titles.

mod marks;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};

pub use marks::{DOT, STROKE, rgb};

use super::keys::Keys;
use super::lettering::{AXIS_TITLE, INK, LABEL, Notation};
use super::ruler::Ruler;
use super::{Area, DrawResult};
use crate::data::{Data, Mark};
use crate::model::ChartType;
use marks::{BAR_SHARE, MarkExtents};

/// The minimum size of the plot area, in pixels.
const WIDTH: i32 = 600;
const HEIGHT: i32 = 400;
/// The plot widens up to this to keep its tick labels horizontal, and up to `MOST_WIDTH` to avoid dropping any.
const WIDTH_FOR_LEVEL_LABELS: i32 = 1100;
const MOST_WIDTH: i32 = 1500;
const TICK: i32 = 5;
/// The space between neighbouring texts, in pixels.
const GAP: i32 = 14;
/// A change smaller than this fraction of the values would be exaggerated if it filled the plot.
const SLIGHT_CHANGE: f64 = 0.05;
/// The fraction of the axis that a slight change gets: visible, but not dramatic.
const SLIGHT_SHARE: f64 = 0.35;
/// Larger changes are padded by this fraction above and below, so that no mark lies on the frame.
const CLEAR_SHARE: f64 = 0.04;
/// The space beyond the longest bar, in widths and in heights of its data label. Both exceed 1 because extending the
/// axis also shrinks the space.
const HEADROOM_WIDTHS: f64 = 1.3;
const HEADROOM_HEIGHTS: f64 = 1.5;
const GRID: RGBColor = RGBColor(228, 228, 228);

/// The orientation of the category labels.
#[derive(Clone, Copy, PartialEq)]
enum LabelRotation {
    Level,
    Turned,
    /// Listed down the vertical axis, beside horizontal bars.
    Listed,
}

pub struct CartesianPlot<'a> {
    data: &'a Data,
    extents: MarkExtents,
    keys: Keys,
    lie: LabelRotation,
    values: Ruler,
    notation: Notation,
    /// The size of the plot area, in pixels.
    width: i32,
    height: i32,
    /// The room for the labels and the title of the vertical axis.
    left: i32,
}

/// The value axis. For bars and areas it includes zero; for lines and dots its range keeps their change in proportion.
fn value_ruler(data: &Data, (low, high): (f64, f64), headroom: f64, notation: Notation) -> Ruler {
    let has_lengths = data.columns.iter().any(|column| matches!(column.mark, Mark::Bar | Mark::Area));
    if !has_lengths && low > 0.0 && data.columns.iter().all(|column| column.logarithmic) {
        return Ruler::logarithmic(low, high, notation).padded();
    }
    let change = high - low;
    // If the data come near zero, including it costs little space.
    if has_lengths || change == 0.0 || low.abs().min(high.abs()) < change / 2.0 {
        let (low, high) = (low.min(0.0), high.max(0.0));
        let beyond = |end: f64| if end == 0.0 { 0.0 } else { end + end.signum() * headroom * (high - low) };
        let ruler = Ruler::linear(low, high, 0.0, notation).reaching(beyond(low), beyond(high));
        return if has_lengths { ruler } else { ruler.padded() };
    }
    let is_slight = change < SLIGHT_CHANGE * low.abs().max(high.abs());
    let pad = if is_slight { (change / SLIGHT_SHARE - change) / 2.0 } else { CLEAR_SHARE * change };
    Ruler::linear(low - pad, high + pad, 0.0, notation)
}

/// A plot size and label orientation that leave room for the category labels and the bars' data labels.
struct PlotSize {
    keys: Keys,
    lie: LabelRotation,
    width: i32,
    height: i32,
    /// The share of the values' range to add beyond the longest bar.
    headroom: f64,
}

impl PlotSize {
    /// `abreast` is the number of bars per category, and `printed` the width of the widest data label in pixels.
    fn new(data: &Data, abreast: f64, printed: i32) -> Self {
        let mut keys = Keys::rightward(data);
        let along = |keys: &Keys, each: f64| if keys.listed { (keys.slots() * each).ceil() as i32 } else { WIDTH };
        let (level, turned) = (LABEL.widest(keys.ruler.labels()) + GAP, LABEL.line_height());
        let for_values = along(&keys, abreast * f64::from(printed + GAP / 2) / BAR_SHARE);
        let for_level = along(&keys, level.into());
        let is_crowded = !keys.ordered && for_level.max(for_values) > WIDTH_FOR_LEVEL_LABELS;
        let lie = if data.has_only(Mark::Bar) && (data.chart_type == ChartType::HorizontalBar || is_crowded) {
            LabelRotation::Listed
        } else if for_level <= WIDTH_FOR_LEVEL_LABELS.max(for_values.min(MOST_WIDTH)) {
            LabelRotation::Level
        } else {
            LabelRotation::Turned
        };
        let (width, height, headroom) = if lie == LabelRotation::Listed {
            keys = Keys::downward(data);
            let row = abreast * f64::from(LABEL.line_height() + 2) / BAR_SHARE;
            (
                WIDTH,
                along(&keys, row).max(HEIGHT * 3 / 4),
                HEADROOM_WIDTHS * f64::from(printed + GAP) / f64::from(WIDTH),
            )
        } else {
            let each = if lie == LabelRotation::Level { level } else { turned };
            let wanted = along(&keys, each.into()).max(if for_values <= MOST_WIDTH { for_values } else { 0 });
            if wanted > MOST_WIDTH {
                keys.thin(f64::from(each) / f64::from(MOST_WIDTH));
            }
            (wanted.clamp(WIDTH, MOST_WIDTH), HEIGHT, HEADROOM_HEIGHTS * f64::from(turned) / f64::from(HEIGHT))
        };
        Self { keys, lie, width, height, headroom }
    }
}

impl<'a> CartesianPlot<'a> {
    pub fn new(data: &'a Data) -> Self {
        let extents = MarkExtents::new(data);
        let (low, high) = extents.range();
        let notation = Notation::new(low.abs().max(high.abs()), data.columns.iter().all(|column| column.percent));
        let bars = || data.columns.iter().filter(|column| column.mark == Mark::Bar);
        let printed = LABEL.widest(bars().flat_map(|it| it.cells.iter().flatten()).map(|it| notation.write(*it, 0)));
        let PlotSize { keys, lie, width, height, headroom } = PlotSize::new(data, extents.abreast.into(), printed);
        let values = value_ruler(data, (low, high), headroom, notation);
        let mut plot = Self { data, extents, keys, lie, values, notation, width, height, left: 0 };
        let (horizontal, vertical) = plot.rulers();
        // A numeric axis has few ticks, so the plot can always widen to fit their labels.
        let numbers = (LABEL.widest(horizontal.labels()) + GAP) * horizontal.ticks.len() as i32;
        plot.left = LABEL.widest(vertical.labels()) + 2 * TICK + GAP + Self::room_for(&plot.titles().1);
        if lie == LabelRotation::Listed || !plot.keys.listed {
            plot.width = plot.width.max(numbers);
        }
        plot
    }

    /// Gives all plots the same left margin and width, so that equal keys line up in plots above one another.
    pub fn align(mut plots: Vec<&mut Self>) {
        let most = |of: fn(&Self) -> i32| plots.iter().map(|plot| of(plot)).max().unwrap_or(0);
        let edges = (most(|plot| plot.left), most(|plot| plot.width));
        plots.iter_mut().for_each(|plot| (plot.left, plot.width) = edges);
    }

    /// Orders a key-axis item and a value-axis item as `(horizontal, vertical)`.
    fn oriented<T>(&self, key: T, value: T) -> (T, T) {
        if self.lie == LabelRotation::Listed { (value, key) } else { (key, value) }
    }

    fn rulers(&self) -> (&Ruler, &Ruler) {
        self.oriented(&self.keys.ruler, &self.values)
    }

    /// The wrapped titles of the horizontal and the vertical axis.
    fn titles(&self) -> (Vec<String>, Vec<String>) {
        let value_title = self.data.columns.iter().map(|column| column.title.as_str()).find(|it| !it.is_empty());
        let (horizontal, vertical) = self.oriented(self.data.key_title.as_str(), value_title.unwrap_or_default());
        (AXIS_TITLE.wrap(horizontal, self.width), AXIS_TITLE.wrap(vertical, self.height))
    }

    fn room_for(title: &[String]) -> i32 {
        title.len() as i32 * AXIS_TITLE.line_height()
    }

    /// The distance from the horizontal axis down to its title.
    fn depth_of_labels(&self) -> i32 {
        let labels = if self.lie == LabelRotation::Turned {
            LABEL.widest(self.keys.ruler.labels())
        } else {
            LABEL.line_height()
        };
        2 * TICK + labels + GAP / 2
    }

    /// The right margin, since half of the last tick label may extend past the plot.
    fn right(&self) -> i32 {
        let last = self.rulers().0.labels().last().filter(|_| self.lie == LabelRotation::Listed || !self.keys.listed);
        LABEL.widest(last) / 2 + GAP
    }

    pub fn size(&self) -> (i32, i32) {
        let below = self.depth_of_labels() + Self::room_for(&self.titles().0);
        (self.left + self.width + self.right(), GAP + self.height + below)
    }

    pub fn draw(&self, area: &Area) -> DrawResult {
        let (horizontal, vertical) = self.rulers();
        let mut chart = ChartBuilder::on(area)
            .margin_top(GAP)
            .margin_right(self.right())
            .y_label_area_size(self.left)
            .x_label_area_size(self.size().1 - GAP - self.height)
            .build_cartesian_2d(horizontal.clone(), vertical.clone())?;
        let label = LABEL.style(HPos::Right, VPos::Center);
        let mut mesh = chart.configure_mesh();
        mesh.set_all_tick_mark_size(TICK).axis_style(INK).bold_line_style(GRID).label_style(label.clone());
        if self.lie == LabelRotation::Listed {
            mesh.disable_y_mesh();
        } else {
            mesh.disable_x_mesh();
        }
        // plotters would centre rotated labels on the axis, so hide them here and draw them further down.
        if self.lie == LabelRotation::Turned {
            mesh.x_label_style(label.color(&TRANSPARENT));
        }
        mesh.draw()?;
        self.draw_marks(&mut chart)?;

        let foot = GAP + self.height;
        for (place, text) in horizontal.ticks.iter().filter(|_| self.lie == LabelRotation::Turned) {
            let x = self.left + horizontal.map(place, (0, self.width - 1));
            area.draw_text(text, &label.transform(FontTransform::Rotate270), (x, foot + 2 * TICK))?;
        }
        let (style, (below, beside)) = (AXIS_TITLE.style(HPos::Center, VPos::Top), self.titles());
        for (row, line) in (0..).zip(&below) {
            let y = foot + self.depth_of_labels() + row * AXIS_TITLE.line_height();
            area.draw_text(line, &style, (self.left + self.width / 2, y))?;
        }
        for (row, line) in (0..).zip(&beside) {
            let at = (row * AXIS_TITLE.line_height(), GAP + self.height / 2);
            area.draw_text(line, &style.transform(FontTransform::Rotate270), at)?;
        }
        Ok(())
    }
}
