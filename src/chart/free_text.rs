//! The text that axes have not claimed: titles, axis offsets, continuation lines of tick labels, and value labels.

use std::ops::Range;
use std::rc::Rc;

use kurbo::Rect;

use super::candidate::AxisCandidate;
use super::frame::{Direction, Span};
use crate::label::{self, Offset};
use crate::model::Label;
use crate::scene::Text;
use crate::stats::{between, disparity};

/// A label under a plot is broken into at most this many lines.
const MOST_LINES: usize = 4;
/// Text is horizontal if the sine of its angle is below this, and vertical if the cosine is.
const STRAIGHT: f64 = 0.2;
/// In text heights: the line spacing within a paragraph, and the tolerance on the lines' alignment.
const LEADING: Range<f64> = 1.1..2.2;
const ALIGNED: f64 = 0.6;
/// The lines of one label differ in height by less than this fraction.
const SAME_SIZE: f64 = 0.22;
/// A continuation line may be this many times as wide as the gap between ticks.
const WIDEST_LABEL: f64 = 1.15;
/// In text heights: the distance of an offset from the end of its axis, and of an axis title from the labels.
const OFFSET_REACH: f64 = 4.5;
const TITLE_REACH: Range<f64> = -0.3..8.0;
/// In text heights: the distance of a horizontal title above a y axis, and of a panel title above the plot.
const TOP_REACH: Range<f64> = -1.0..4.0;
const HEADING_REACH: f64 = 12.0;
/// A centred title is off centre by less than this fraction of the axis's length.
const CENTRED: f64 = 0.1;
/// In text heights of distance: the cost of an axis title per axis length off centre, and the bonus for a panel title
/// per multiple of the labels' size.
const CENTRING_WORTH: f64 = 6.0;
const SIZE_WORTH: f64 = 10.0;
/// A y-axis title of at most this many characters, such as `y`, is often left horizontal.
const SHORT_TITLE: usize = 2;

impl Text {
    /// This text as a mark's value label, with the confidence of its digits.
    pub(crate) fn as_value(&self) -> Label {
        Label::drawn(self.string.clone(), self.digit_confidence, self.bounds(), self.height)
    }
}

/// The texts of a scene that nothing has claimed yet.
#[derive(Clone)]
pub struct FreeText<'a> {
    texts: &'a [Text],
    claimed: Vec<bool>,
    /// The indices of the texts, from left to right.
    by_column: Rc<[usize]>,
}

/// Whether a line gives a source or a web address. Such a line often stands where an axis title would.
fn is_credit(line: &str) -> bool {
    ["Source:", "Sources:", "©", ".org", ".com", "www."].iter().any(|sign| line.contains(sign))
}

fn is_level(text: &Text) -> bool {
    text.angle.sin().abs() < STRAIGHT
}

fn is_under(text: &Text, above: &Text) -> bool {
    let offset = text.centre - above.centre;
    offset.x.abs() < text.length / 2.0 && (1.0..2.0 * LEADING.end).contains(&(offset.y / above.height))
}

impl<'a> FreeText<'a> {
    pub fn new(texts: &'a [Text], tick_labels: impl Iterator<Item = usize>) -> Self {
        let mut claimed = vec![false; texts.len()];
        tick_labels.for_each(|index| claimed[index] = true);
        let mut by_column: Vec<usize> = (0..texts.len()).collect();
        by_column.sort_by(|&a, &b| texts[a].centre.x.total_cmp(&texts[b].centre.x));
        Self { texts, claimed, by_column: by_column.into() }
    }

    pub fn is_free(&self, index: usize) -> bool {
        !self.claimed[index]
    }

    pub fn free(&self) -> impl Iterator<Item = &'a Text> {
        self.texts.iter().zip(&self.claimed).filter(|it| !it.1).map(|it| it.0)
    }

    /// Claims texts, such as a legend's labels, so that later searches skip them.
    pub fn set_aside(&mut self, texts: impl Iterator<Item = usize>) {
        texts.for_each(|index| self.claimed[index] = true);
    }

    /// The unclaimed text with the lowest cost. A cost of `None` rules a text out.
    fn best(&self, cost: impl Fn(&Text) -> Option<f64>) -> Option<usize> {
        self.best_of(0..self.texts.len(), cost)
    }

    fn best_of(&self, indices: impl Iterator<Item = usize>, cost: impl Fn(&Text) -> Option<f64>) -> Option<usize> {
        let costs =
            indices.filter(|&index| self.is_free(index)).filter_map(|index| Some((index, cost(&self.texts[index])?)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    fn claim(&mut self, cost: impl Fn(&Text) -> Option<f64>) -> Option<&'a Text> {
        let index = self.best(cost)?;
        self.claimed[index] = true;
        Some(&self.texts[index])
    }

    /// The next line of the paragraph that `above` is in, if it is shorter than `widest`.
    fn line_below(&self, above: &Text, widest: f64) -> Option<usize> {
        let [left, right] = [-above.height, above.height].map(|aside| above.centre.x + aside);
        let column = between(&self.by_column, |&index| self.texts[index].centre.x, left, right);
        self.best_of(column.iter().copied(), |text| {
            let offset = text.centre - above.centre;
            let (aside, below) = (offset.dot(above.direction()).abs(), above.direction().cross(offset) / above.height);
            let aligned = aside < ALIGNED * above.height;
            let alike = disparity(text.height, above.height) < SAME_SIZE && text.is_parallel(above);
            (aligned && alike && LEADING.contains(&below) && text.length < widest).then_some(below)
        })
    }

    /// The lines of each of a candidate's labels. Claims continuation lines under a bottom axis.
    pub fn lines_of(&mut self, candidate: &AxisCandidate) -> Vec<Vec<&'a Text>> {
        let mut labels: Vec<Vec<usize>> = candidate.labels.iter().map(|label| label.lines.clone()).collect();
        let widest = WIDEST_LABEL * candidate.gap;
        let is_under_plot = candidate.direction == Direction::Horizontal && candidate.inward < 0.0;
        for _ in (1..MOST_LINES).filter(|_| is_under_plot) {
            let last = |lines: &Vec<usize>| &self.texts[lines[lines.len() - 1]];
            let below = |lines| self.line_below(Some(last(lines)).filter(|it| is_level(it))?, widest);
            let next: Vec<Option<usize>> = labels.iter().map(below).collect();
            // A short title stands under the middle label just as a second line would.
            let is_central = |index: &usize| {
                (self.texts[*index].centre.x - candidate.span().middle()).abs() < ALIGNED * candidate.gap
            };
            let is_title =
                |index: &usize| is_central(index) && !self.free().any(|it| is_under(it, &self.texts[*index]));
            if next.iter().flatten().count() == 1 && next.iter().flatten().all(is_title) {
                break;
            }
            for (lines, index) in labels.iter_mut().zip(next) {
                lines.extend(index);
                index.into_iter().for_each(|index| self.claimed[index] = true);
            }
        }
        labels.into_iter().map(|lines| lines.into_iter().map(|index| &self.texts[index]).collect()).collect()
    }

    /// The multiplier or offset at the far end of an axis.
    pub fn offset(&mut self, candidate: &AxisCandidate, area: Rect) -> String {
        let corner = kurbo::Point::new(candidate.direction.rect(area).x1, candidate.boundary());
        let cost = |text: &Text| {
            let bounds = candidate.direction.rect(text.bounds());
            let distance = Span::along(bounds).distance(corner.x).hypot(Span::across(bounds).distance(corner.y))
                / candidate.height;
            // A signed number on the plot's side of an x axis is the data label of the nearest bar.
            let is_data_label = candidate.direction == Direction::Horizontal
                && text.string.starts_with(['+', '-', '−'])
                && (bounds.center().y - corner.y) * candidate.inward > 0.0;
            (distance < OFFSET_REACH && !is_data_label && Offset::parse(&text.string).is_some()).then_some(distance)
        };
        candidate.is_numeric().then(|| self.claim(cost)).flatten().map(|text| text.string.clone()).unwrap_or_default()
    }

    /// Claims an axis's title: beyond its labels and parallel to it, or horizontal at the top of a y axis.
    pub fn axis_title(&mut self, candidate: &AxisCandidate, area: Rect) -> String {
        let span = Span::along(candidate.direction.rect(area));
        let cost = |text: &Text| {
            let bounds = candidate.direction.rect(text.bounds());
            let beyond = candidate.clearance(Span::across(bounds));
            let along = is_level(text) == (candidate.direction == Direction::Horizontal)
                || text.string.chars().count() <= SHORT_TITLE;
            let off_centre = (bounds.center().x - span.middle()).abs() / span.length();
            if is_credit(&text.string) {
                return None;
            }
            if along && TITLE_REACH.contains(&beyond) && off_centre < (1.0 + CENTRED) / 2.0 {
                return Some(beyond + CENTRING_WORTH * off_centre);
            }
            let above = (bounds.x0 - span.end) / candidate.height;
            let at_top = Span::across(bounds).distance(candidate.edge) < 2.0 * candidate.height;
            let beside = TITLE_REACH.contains(&beyond) && off_centre < CENTRED;
            (candidate.direction == Direction::Vertical && (at_top && TOP_REACH.contains(&above) || beside))
                .then_some(TITLE_REACH.end + CENTRING_WORTH + above.abs())
        };
        let Some(first) = self.claim(cost) else { return String::new() };
        let is_next_line = |text: &Text| {
            let offset = text.centre - first.centre;
            let close =
                offset.dot(first.direction()).abs() < first.height && offset.hypot() < LEADING.end * first.height;
            (close && text.is_parallel(first)).then_some(0.0)
        };
        match self.claim(is_next_line) {
            Some(other) if first.direction().cross(other.centre - first.centre) > 0.0 => {
                format!("{} {}", first.string, other.string)
            }
            Some(other) => format!("{} {}", other.string, first.string),
            None => first.string.clone(),
        }
    }

    /// Claims the panel title: large text just above the plot, with its other lines.
    pub fn title(&mut self, area: Rect, height: f64) -> String {
        let cost = |text: &Text| {
            let above = (area.y0 - text.centre.y) / height;
            let over = Span::along(text.bounds()).overlap(Span::along(area)) > 0.5 * text.length;
            (is_level(text) && over && (0.0..HEADING_REACH).contains(&above) && label::value_of(&text.string).is_none())
                .then(|| above - SIZE_WORTH * text.height / height)
        };
        let Some(mut lines) = self.claim(cost).map(|text| vec![text]) else { return String::new() };
        // A title may be broken into lines, which are centred or flush left.
        for _ in 1..MOST_LINES {
            let (first, last) = (lines[0], lines[lines.len() - 1]);
            let follows = |above: &Text, below: &Text| {
                let aside = (above.centre.x - below.centre.x).abs().min((above.ends()[0].x - below.ends()[0].x).abs());
                LEADING.contains(&((below.centre.y - above.centre.y) / above.height))
                    && aside < ALIGNED * above.height
                    && disparity(above.height, below.height) < SAME_SIZE / 2.0
                    && above.length > 0.7 * below.length.max(area.width() / 2.0)
            };
            let is_next =
                |it: &Text| is_level(it) && it.centre.y < area.y0 && (follows(it, first) || follows(last, it));
            lines.extend(self.claim(|text| is_next(text).then_some(0.0)));
            lines.sort_by(|a, b| a.centre.y.total_cmp(&b.centre.y));
        }
        lines.iter().map(|line| line.string.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// The vertical titles left and right of a plot that has no y labels. Empty unless there are both.
    pub fn side_titles(&mut self, area: Rect, height: f64) -> Vec<String> {
        let beside = |way: f64| {
            move |text: &Text| {
                let beyond = ((text.centre.x - area.center().x) * way - area.width() / 2.0) / height;
                let centred = (text.centre.y - area.center().y).abs() < CENTRED * area.height();
                (text.angle.cos().abs() < STRAIGHT && centred && (0.0..TITLE_REACH.end).contains(&beyond))
                    .then_some(beyond)
            }
        };
        let both = self.best(beside(-1.0)).zip(self.best(beside(1.0)));
        both.map(|(left, right)| [left, right].map(|index| self.texts[index].string.clone()).into()).unwrap_or_default()
    }
}
