//! The marks that geometry finds in a plot.

mod area;
mod bare;
mod bars;
mod grid;
mod standing;

use kurbo::Rect;

pub use bars::Bars;
pub use standing::EDGE_SLACK;

use super::candidate::AxisCandidate;
use super::frame::{Direction, Span};
use super::plots::Plot;
use crate::model::ChartType;
use crate::scene::{Colour, Form, PlotKind, Scene, Shape, hull};
use crate::stats::{disparity, median};

/// The relative tolerance within which a floating shape is as wide as a bar.
const SAME_WIDTH: f64 = 0.25;
/// The `Colour::distance` that noise causes between pieces of a plot's background.
const SAME_TINT: u8 = 12;
/// Marks may overshoot a plot by two text heights plus these fractions of its `(width, height)`.
const OVERSHOOT: (f64, f64) = (0.03, 0.1);
/// A shape belongs to a plot if this fraction of it lies within the plot and its overshoot.
const MOSTLY: f64 = 0.7;
/// A shape spans the plot if it covers this fraction of its width or height.
const SPANNING: f64 = 0.93;
/// The pieces of a background cover more than this fraction of the plot's top edge.
const TINT_BREADTH: f64 = 0.8;
/// The fewest full-height pieces of background between bars, unless they are joined into one comb shape.
const FEWEST_GAPS: usize = 3;
/// Positions within this many text heights of each other count as equal.
const LEVEL: f64 = 0.6;
/// The largest marker, in text heights.
const LARGEST_MARKER: f64 = 3.0;
/// The largest box or floating bar, as a fraction of the plot's area.
const LARGEST_BOX: f64 = 0.2;
/// The lines of a line chart add up to more than this fraction of the plot's shorter side.
const SHORTEST_LINES: f64 = 0.4;
/// The fewest bins of a histogram, and the fewest points of a scatter plot.
const FEWEST_BINS: usize = 4;
const FEWEST_POINTS: usize = 3;
/// The minimum mean of the layout network's bar mask just inside the axis line, for bars to stand on it.
const FOOTING: f64 = 0.3;
/// The minimum mean of that mask over a whole plot that has bars.
const FAINTEST_BARS: f64 = 0.03;

/// The marks of one plot.
#[derive(Debug, Clone, Default)]
pub struct Marks {
    pub chart_type: Option<ChartType>,
    /// Where bars or an area start, as a position along the value axis.
    pub baseline: Option<f64>,
    pub bars: Option<Bars>,
}

impl Marks {
    pub fn of_type(chart_type: ChartType) -> Self {
        Self { chart_type: Some(chart_type), ..Self::default() }
    }

    /// Vertical bars that touch are a histogram if the labels of `x` fit a scale and do not name one bar each.
    fn of_bars(bars: Bars, x: Option<&AxisCandidate>) -> Self {
        let chart_type = match bars.direction {
            Direction::Vertical => ChartType::HorizontalBar,
            Direction::Horizontal
                if bars.stacks.len() >= FEWEST_BINS
                    && x.is_some_and(|x| x.fits && bars.touch(x.height) && !bars.are_named_by(x)) =>
            {
                ChartType::Histogram
            }
            Direction::Horizontal => ChartType::Bar,
        };
        let baseline = Some(bars.baseline * bars.direction.usual_inward());
        Self { chart_type: Some(chart_type), baseline, bars: Some(bars) }
    }

    /// The total width of the bars, or 0 without bars.
    pub fn breadth(&self) -> f64 {
        self.bars.as_ref().map_or(0.0, Bars::breadth)
    }

    /// Whether there are bars and they touch. `height` is the text height.
    pub fn touch(&self, height: f64) -> bool {
        self.bars.as_ref().is_some_and(|bars| bars.touch(height))
    }
}

/// The shapes of one plot, in which each kind of mark can be looked for.
pub struct PlotShapes<'a> {
    scene: &'a Scene,
    plot: &'a Plot,
    all: Vec<&'a Shape>,
    /// `all` without the pieces of the plot's background.
    shapes: Vec<&'a Shape>,
}

impl<'a> PlotShapes<'a> {
    pub fn new(scene: &'a Scene, plot: &'a Plot) -> Self {
        let all = shapes_in(scene, plot);
        let tint = background(&all, plot);
        let is_tint = |shape: &Shape| {
            shape.area() > 0.0
                && shape.form != Form::Image
                && tint.is_some_and(|it| it.distance(shape.colour) <= SAME_TINT)
        };
        Self { scene, plot, shapes: all.iter().copied().filter(|shape| !is_tint(shape)).collect(), all }
    }

    /// The bars whose category axis runs in `direction`.
    pub fn bars(&self, direction: Direction) -> Option<Marks> {
        let Self { scene, plot, shapes, .. } = self;
        let values = plot.across(direction);
        let by_values = || bare::find(scene, shapes, direction).filter(|_| values.is_none());
        let by_feet = || bars::find(scene, shapes, plot, direction);
        let is_measurable = values.is_none_or(AxisCandidate::is_numeric)
            || plot.seen.is_some_and(|seen| seen.kind() != PlotKind::Heatmap);
        let bars = is_measurable.then(|| match plot.along(direction) {
            Some(_) => by_feet().or_else(by_values),
            None => by_values().or_else(by_feet),
        })??;
        Some(if self.mostly_float(&bars) { Marks::of_type(ChartType::RangeBar) } else { against_axis(bars, plot) })
    }

    /// Whether as many bar-sized shapes float clear of the baseline as stand on it, like the arrows of a waterfall.
    fn mostly_float(&self, bars: &Bars) -> bool {
        let width = median(bars.stacks.iter().map(Rect::width));
        let floats = |it: &Rect| {
            disparity(it.width(), width) < SAME_WIDTH
                && Span::across(*it).distance(bars.baseline) > self.plot.height
                && bars.stacks.iter().all(|stack| Span::along(*stack).distance(it.center().x) > 0.0)
        };
        let fills = self.shapes.iter().filter(|it| it.area() > 0.0 && it.colour.has_hue() && !it.is_point());
        let has_no_zero = |axis: &AxisCandidate| axis.labels.iter().all(|label| label.value != Some(0.0));
        self.plot.across(bars.direction).is_some_and(has_no_zero)
            && fills.map(|it| bars.direction.rect(it.bounds)).filter(floats).count() >= bars.stacks.len()
    }

    /// A baseline for bars too dithered, hatched or thin to separate, if the layout network's bar mask shows them
    /// standing on the axis line.
    pub fn bars_as_one(&self, direction: Direction) -> Option<Marks> {
        let Self { scene, plot, .. } = self;
        let (area, inward) = (direction.rect(plot.area), direction.usual_inward());
        let line = plot.along(direction).filter(|candidate| candidate.inward == inward)?.spine?.center().y;
        let foot = Rect::new(area.x0, line + inward * plot.height / 2.0, area.x1, line + inward * plot.height).abs();
        let stands = scene.layout.as_ref()?.bars.mean(direction.on_page(foot)) > FOOTING
            && plot.is_certain()
            && plot.kind() != Some(PlotKind::Heatmap);
        let chart_type = if direction == Direction::Horizontal { ChartType::Bar } else { ChartType::HorizontalBar };
        stands.then(|| Marks { baseline: Some(line * inward), ..Marks::of_type(chart_type) })
    }

    /// Whether bars are unlikely: there is a long line and no sizeable fill, or the bar mask is nearly empty.
    pub fn is_bare(&self) -> bool {
        let is_body =
            |it: &Shape| it.area() > 0.0 && !it.colour.is_pale() && it.bounds.size().min_side() > self.plot.height;
        let is_line = |it: &&Shape| it.form == Form::Line && it.bounds.width() > MOSTLY * self.plot.area.width();
        self.shapes.iter().any(is_line) && !self.shapes.iter().filter(|it| it.form != Form::Line).any(|it| is_body(it))
            || self.scene.layout.as_ref().is_some_and(|layout| layout.bars.mean(self.plot.area) < FAINTEST_BARS)
    }

    pub fn area(&self) -> Option<Marks> {
        area::foot(&self.all, self.plot).map(|foot| Marks { baseline: Some(-foot), ..Marks::of_type(ChartType::Area) })
    }

    pub fn is_tiled(&self) -> bool {
        grid::is_tiled(&self.shapes, self.plot.area)
            || self.plot.seen.is_some() && grid::is_annotated(&self.scene.texts, self.plot)
    }

    pub fn is_covered(&self) -> bool {
        grid::is_covered(&self.shapes, self.plot.area)
    }

    pub fn unanchored(&self) -> Marks {
        Marks { chart_type: unanchored(&self.shapes, self.plot), ..Marks::default() }
    }
}

/// The bounding box of a row of bars with printed values, anywhere in the scene.
pub fn bare_bars(scene: &Scene) -> Option<Rect> {
    let shapes: Vec<&Shape> = scene.shapes.iter().collect();
    let rows = Direction::BOTH.into_iter().filter_map(|direction| bare::find(scene, &shapes, direction));
    let bars = rows.max_by_key(|it| it.stacks.len())?;
    Some(bars.direction.on_page(hull(bars.stacks.iter().copied())))
}

/// The shapes that lie mostly in a plot, except `Form::Rule` strokes and the contents of insets.
fn shapes_in<'a>(scene: &'a Scene, plot: &Plot) -> Vec<&'a Shape> {
    let margin = 2.0 * plot.height;
    let room = plot.area.inflate(OVERSHOOT.0 * plot.area.width() + margin, OVERSHOOT.1 * plot.area.height() + margin);
    let is_inside =
        |bounds: Rect| room.contains(bounds.center()) && room.intersect(bounds).area() >= MOSTLY * bounds.area();
    scene.shapes.iter().filter(|it| it.form != Form::Rule && is_inside(it.bounds) && plot.owns(it.bounds)).collect()
}

/// Checks bars against their value axis. If all its labels are positive, bars must all grow one way from its end.
fn against_axis(bars: Bars, plot: &Plot) -> Marks {
    let values = plot.across(bars.direction);
    let mut bars = bars.on_zero_of(values);
    let is_positive =
        |candidate: &&AxisCandidate| candidate.labels.iter().all(|label| label.value.is_none_or(|value| value > 0.0));
    if let Some(values) = values.filter(is_positive) {
        let (start, labelled) = (bars.baseline * bars.direction.usual_inward(), values.labelled());
        let is_among_labels = (start - labelled.start).min(labelled.end - start) > LEVEL * values.height;
        // Bars that start mid-axis show differences from a reference value.
        if is_among_labels && !bars.stand_at_edge(bars.direction.rect(plot.area), plot.height) {
            return Marks::of_type(ChartType::RangeBar);
        }
        // Blocks that hang from the highest value are background, and the real bars were missed.
        let (first, last) = (&values.labels[0], &values.labels[values.labels.len() - 1]);
        if start > labelled.middle() && first.value.zip(last.value).is_some_and(|(first, last)| first < last) {
            return Marks { chart_type: Marks::of_bars(bars, None).chart_type, ..Marks::default() };
        }
        // Drop blocks that point the opposite way from most: they are the background behind the labels.
        let outward: f64 = bars.stacks.iter().map(|it| it.area() * (it.center().y - bars.baseline).signum()).sum();
        bars.stacks.retain(|stack| (stack.center().y - bars.baseline) * outward > 0.0);
    }
    Marks::of_bars(bars, plot.x.as_deref())
}

/// The chart type for marks that have no baseline: lines, floating bars or points.
fn unanchored(shapes: &[&Shape], plot: &Plot) -> Option<ChartType> {
    let inner = plot.area.inflate(-EDGE_SLACK * plot.height, -EDGE_SLACK * plot.height);
    let of =
        |form: Form| shapes.iter().filter(move |shape| shape.form == form && inner.contains(shape.bounds.center()));
    let floats = |it: &&&Shape| {
        !it.colour.is_pale()
            && it.bounds.size().max_side() > LARGEST_MARKER * plot.height
            && it.bounds.area() < LARGEST_BOX * plot.area.area()
    };
    if of(Form::Line).map(|it| it.bounds.size().max_side()).sum::<f64>() > SHORTEST_LINES * plot.area.size().min_side()
    {
        Some(ChartType::Line)
    } else if of(Form::Block).filter(floats).count() > 1 {
        Some(ChartType::RangeBar)
    } else {
        let points = shapes.iter().filter(|it| it.is_point() && inner.contains(it.bounds.center()));
        (points.count() >= FEWEST_POINTS).then_some(ChartType::Scatter)
    }
}

/// The colour of a plot background that bars cut into pieces. Such pieces hang from the whole top edge, and reach the
/// bottom between the bars.
fn background(shapes: &[&Shape], plot: &Plot) -> Option<Colour> {
    let hanging =
        || shapes.iter().filter(|it| it.area() > 0.0 && (it.bounds.y0 - plot.area.y0).abs() < LEVEL * plot.height);
    let gaps: Vec<_> = hanging().filter(|it| it.bounds.height() > SPANNING * plot.area.height()).collect();
    let is_comb = |it: &Shape| it.bounds.width() > SPANNING * plot.area.width();
    let colour = gaps.first().filter(|it| gaps.len() >= FEWEST_GAPS || is_comb(it))?.colour;
    let breadth: f64 = hanging().filter(|it| it.colour.distance(colour) <= SAME_TINT).map(|it| it.bounds.width()).sum();
    let is_alone = hanging().all(|it| it.colour.distance(colour) <= SAME_TINT || it.bounds.width() < plot.height);
    (breadth > TINT_BREADTH * plot.area.width() && is_alone && plot.y.as_ref().is_some_and(|y| y.is_numeric()))
        .then_some(colour)
}
