//! Finds axis candidates: groups aligned texts, cuts the groups into single axes, and scores each.

mod aligned;
mod cutting;
mod evidence;
mod placing;

use std::collections::{HashMap, HashSet};

use kurbo::Rect;

use super::candidate::{AxisCandidate, MAJORITY, PLACEMENT_SLACK, TickLabel, inner_edge, places};
use super::frame::{Direction, Span};
use super::strokes::Strokes;
use crate::label::value_of;
use crate::scale::Explanation;
use crate::scene::{Form, Role, Scene, Shape, Side, Text};
use crate::stats::median;

/// An axis line or a tick mark starts within this many text heights of its labels.
const REACH: f64 = 2.6;
/// A tick mark, or the end of an axis line, lies within this many text heights of a label's position.
const TICK_SLACK: f64 = 0.7;
/// A label of more bytes is prose, and not worth parsing.
const LONGEST_VALUE: usize = 29;
/// The greatest thickness of a colour bar: `(in text heights, as a fraction of its length)`.
const WIDEST_BAR: (f64, f64) = (5.0, 1.0 / 6.0);
/// Replaces that fraction for a bitmap beside exact text, as a colour bar is in a vector file.
const STOUTEST_STRIP: f64 = 0.25;
/// A colour bar's labels are within this many text heights of it.
const STRIP_GAP: f64 = 1.2;
/// The lead in score that a subset of another candidate needs to be kept: `(usually, over a much longer scale)`.
const LEAD_OF_A_PART: (f64, f64) = (1.0, 3.0);

/// Generates axis candidates from the texts of a scene that no axis has claimed yet.
pub struct AxisCandidates<'a> {
    scene: &'a Scene,
    pub strokes: &'a Strokes,
    /// The value of each text.
    values: Vec<Option<f64>>,
    claimed: Vec<bool>,
    /// The scene's bitmaps and gradients, which may be colour bars.
    images: Vec<&'a Shape>,
}

impl<'a> AxisCandidates<'a> {
    pub fn new(scene: &'a Scene, strokes: &'a Strokes) -> Self {
        let values = scene.texts.iter().map(|text| value_of(&text.string)).collect();
        let images = scene.shapes.iter().filter(|shape| shape.form == Form::Image).collect();
        Self { scene, strokes, values, images, claimed: vec![false; scene.texts.len()] }
    }

    pub fn claim(&mut self, texts: impl Iterator<Item = usize>) {
        texts.for_each(|index| self.claimed[index] = true);
    }

    pub fn are_free(&self, candidate: &AxisCandidate) -> bool {
        candidate.texts().all(|index| !self.claimed[index])
    }

    /// The candidates for the axis on `side`, from the unclaimed texts that pass `is_there`. They may share labels.
    pub fn on(&self, side: Side, is_there: impl Fn(&Text) -> bool) -> Vec<AxisCandidate> {
        let Self { scene, strokes, values, .. } = self;
        let members = (0..scene.texts.len()).filter(|&index| !self.claimed[index] && is_there(&scene.texts[index]));
        let ((direction, inward), mut candidates, mut seen) = (Direction::of(side), Vec::new(), HashSet::new());
        let members = Vec::from_iter(members);
        for members in aligned::sets(&scene.texts, &members, direction).into_iter().chain(aligned::named(
            &scene.texts,
            &members,
            side,
        )) {
            let height = median(members.iter().map(|&index| scene.texts[index].height));
            let finder = CandidateFinder { scene, values, strokes, side, direction, inward, height };
            for labels in finder.split(finder.labels(&members)) {
                if seen.insert(labels.iter().map(|label| label.lines[0]).collect::<Vec<_>>()) {
                    candidates.push(finder.candidate(labels));
                }
            }
        }
        without_parts(candidates)
    }

    /// The candidates for all sides, from unclaimed texts whose role allows a tick label there, best first.
    pub fn anywhere(&self) -> Vec<AxisCandidate> {
        let may_be_on = |side: Side| {
            move |text: &Text| text.role.is_none_or(|it| it == Role::Tick(None) || it == Role::Tick(Some(side)))
        };
        let mut candidates: Vec<AxisCandidate> =
            Side::ALL.into_iter().flat_map(|side| self.on(side, may_be_on(side))).collect();
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        candidates
    }

    /// Whether the labels belong to a colour bar: a thin image beside them, or a thin box formed with their axis line.
    pub fn is_colour_bar(&self, candidate: &AxisCandidate) -> bool {
        let is_exact = candidate.texts().all(|text| self.scene.texts[text].is_exact());
        let is_strip = |shape: &&Shape| {
            let own = candidate.direction.rect(shape.bounds);
            own.height()
                < (WIDEST_BAR.0 * candidate.height)
                    .min(if is_exact { STOUTEST_STRIP } else { WIDEST_BAR.1 } * own.width())
        };
        let touches = |strip: &Shape| {
            let own = candidate.direction.rect(strip.bounds);
            let is_near =
                Span::across(own).gap(Span::joining(candidate.edge, candidate.back)) < STRIP_GAP * candidate.height;
            is_near && Span::along(own).overlap(candidate.labelled()) > MAJORITY * candidate.labelled().length()
        };
        if self.images.iter().copied().filter(is_strip).any(touches) && (is_exact || !candidate.is_named) {
            return true;
        }
        let Some(spine) = candidate.spine else { return false };
        let (widest, slack) =
            ((WIDEST_BAR.0 * candidate.height).min(WIDEST_BAR.1 * spine.width()), candidate.height / 2.0);
        let inside = |line: Rect, reach: f64| line.center().y + candidate.inward * reach;
        let is_twin = |line: &&Rect| Span::along(**line).matches(Span::along(spine), slack);
        // A gridline near the axis matches too, but there the plot's edges continue past it.
        let ends_there = |line: &Rect| {
            let [from, to] = [slack, candidate.height].map(|reach| inside(*line, reach));
            [spine.x0, spine.x1]
                .iter()
                .all(|&end| self.strokes.tick(candidate.direction, end, slack, from, to).is_none())
        };
        let is_gridded =
            candidate.labels.iter().filter_map(|label| label.tick).any(|tick| tick.height() / 2.0 > widest);
        let near = self.strokes.along(candidate.direction, inside(spine, slack), inside(spine, widest));
        widest > slack && !is_gridded && near.iter().filter(is_twin).any(ends_there)
    }
}

/// Drops each candidate that is a subset of another with about the same score. Such subsets arise because labels of
/// equal length are aligned by both edges.
fn without_parts(candidates: Vec<AxisCandidate>) -> Vec<AxisCandidate> {
    let members: Vec<HashSet<usize>> = candidates.iter().map(|candidate| candidate.texts().collect()).collect();
    let mut holders: HashMap<usize, Vec<usize>> = HashMap::new();
    for (index, texts) in members.iter().enumerate() {
        texts.iter().for_each(|&text| holders.entry(text).or_default().push(index));
    }
    let is_part = |index: usize| {
        let part = &candidates[index];
        holders[&part.labels[0].lines[0]].iter().any(|&other| {
            let whole = &candidates[other];
            let is_far_longer = whole.fits && whole.labels.len() > part.labels.len() + 1;
            let lead = if is_far_longer { LEAD_OF_A_PART.1 } else { LEAD_OF_A_PART.0 };
            whole.score > part.score - lead
                && members[other].len() > members[index].len()
                && members[index].is_subset(&members[other])
        })
    };
    let parts: Vec<bool> = (0..candidates.len()).map(is_part).collect();
    candidates.into_iter().zip(parts).filter(|it| !it.1).map(|it| it.0).collect()
}

/// Builds candidates from one set of aligned texts, for one side of a plot.
struct CandidateFinder<'a> {
    scene: &'a Scene,
    /// The value of each of the scene's texts.
    values: &'a [Option<f64>],
    strokes: &'a Strokes,
    side: Side,
    direction: Direction,
    inward: f64,
    height: f64,
}

impl CandidateFinder<'_> {
    /// A label's first line.
    fn text(&self, label: &TickLabel) -> &Text {
        &self.scene.texts[label.lines[0]]
    }

    fn tick(&self, place: f64, slack: f64, edge: f64) -> Option<Rect> {
        let [from, to] = [0.1, REACH].map(|heights| edge + self.inward * heights * self.height);
        self.strokes.tick(self.direction, place, slack, from, to)
    }

    /// The lines beside the labels that could be their axis line, nearest first.
    fn spines(&self, labels: &[TickLabel]) -> Vec<Rect> {
        let edge = inner_edge(labels, self.inward);
        let [from, to] = [-0.1, REACH + 0.6].map(|heights| edge + self.inward * heights * self.height);
        let beside_two = |line: &&Rect| {
            let first = labels.partition_point(|label| label.place < line.x0 - self.height);
            line.width() > 2.5 * self.height && labels.get(first + 1).is_some_and(|label| self.is_beside(line, label))
        };
        let mut spines: Vec<Rect> =
            self.strokes.along(self.direction, from, to).iter().filter(beside_two).copied().collect();
        spines.sort_by(|a, b| (a.center().y - edge).abs().total_cmp(&(b.center().y - edge).abs()));
        spines
    }

    fn is_beside(&self, spine: &Rect, label: &TickLabel) -> bool {
        Span::along(*spine).distance(label.place) <= TICK_SLACK * self.height
    }

    /// Interprets the labels as values. With OCR, one label in five may fail to parse.
    fn explain(&self, labels: &[TickLabel]) -> Option<Explanation> {
        let strings: Vec<&str> = labels.iter().map(|label| self.text(label).string.as_str()).collect();
        if strings.iter().any(|string| string.len() > LONGEST_VALUE) {
            return None;
        }
        let spare = if self.text(&labels[0]).is_exact() { 0 } else { labels.len() / 5 };
        Explanation::find(&strings, &places(labels), PLACEMENT_SLACK * self.height, spare)
    }
}
