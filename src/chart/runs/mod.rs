//! Cuts aligned texts into runs, and weighs the evidence that each is an axis.

mod aligned;
mod cutting;
mod evidence;
mod placing;

use std::collections::HashSet;

use kurbo::Rect;

use super::frame::{Direction, Span};
use super::run::{Label, PLACEMENT_SLACK, Run, inner_edge, places};
use super::strokes::Strokes;
use crate::label::value_of;
use crate::scale::Explanation;
use crate::scene::{Scene, Text};
use crate::stats::median;

/// An axis line or a tick mark starts within this many heights of its labels.
const REACH: f64 = 2.6;
/// A longer label is words, and not worth parsing.
const LONGEST_VALUE: usize = 29;

/// Every run that could be an axis, best first. They overlap: the layout chooses among them.
pub fn find(scene: &Scene, strokes: &Strokes) -> Vec<Run> {
    let values: Vec<Option<f64>> = scene.texts.iter().map(|text| value_of(&text.string)).collect();
    let mut runs = Vec::new();
    for direction in Direction::BOTH {
        let mut seen = HashSet::new();
        for members in aligned::sets(&scene.texts, direction) {
            let height = median(members.iter().map(|&index| scene.texts[index].height));
            for inward in [1.0, -1.0] {
                let finder = Finder { scene, values: &values, strokes, direction, inward, height };
                for labels in finder.split(finder.labels(&members)) {
                    if seen.insert((inward > 0.0, labels.iter().map(|label| label.lines[0]).collect::<Vec<_>>())) {
                        runs.push(finder.run(labels));
                    }
                }
            }
        }
    }
    runs.sort_by(|a, b| b.score.total_cmp(&a.score));
    without_parts(runs, scene.texts.len())
}

/// Drops each run that is only a part of another with about as much evidence. Labels of equal length line up by
/// both their sides, and so make such parts.
fn without_parts(runs: Vec<Run>, text_count: usize) -> Vec<Run> {
    let members: Vec<HashSet<usize>> = runs.iter().map(|run| run.texts().collect()).collect();
    let mut holders = vec![Vec::new(); text_count];
    members.iter().enumerate().for_each(|(index, texts)| texts.iter().for_each(|&text| holders[text].push(index)));
    let is_part = |index: usize| {
        let part = &runs[index];
        holders[part.labels[0].lines[0]].iter().any(|&other| {
            let whole = &runs[other];
            let comparable = (whole.direction, whole.inward) == (part.direction, part.inward)
                && whole.score
                    > part.score - if whole.fits && whole.labels.len() > part.labels.len() + 1 { 3.0 } else { 1.0 };
            comparable && members[other].len() > members[index].len() && members[index].is_subset(&members[other])
        })
    };
    let parts: Vec<bool> = (0..runs.len()).map(is_part).collect();
    runs.into_iter().zip(parts).filter(|it| !it.1).map(|it| it.0).collect()
}

/// Makes runs of one set of aligned texts, for a plot on one side of it.
struct Finder<'a> {
    scene: &'a Scene,
    /// The value of each of its texts.
    values: &'a [Option<f64>],
    strokes: &'a Strokes,
    direction: Direction,
    inward: f64,
    height: f64,
}

impl Finder<'_> {
    /// A label's first line.
    fn text(&self, label: &Label) -> &Text {
        &self.scene.texts[label.lines[0]]
    }

    fn tick(&self, place: f64, slack: f64, edge: f64) -> Option<Rect> {
        let [from, to] = [0.1, REACH].map(|heights| edge + self.inward * heights * self.height);
        self.strokes.tick(self.direction, place, slack, from, to)
    }

    /// The lines beside the labels that could be their axis line, nearest first.
    fn spines(&self, labels: &[Label]) -> Vec<Rect> {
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

    fn is_beside(&self, spine: &Rect, label: &Label) -> bool {
        Span::along(*spine).distance(label.place) <= 0.7 * self.height
    }

    /// One label in five may go unparsed, if they are from pixels.
    fn explain(&self, labels: &[Label]) -> Option<Explanation> {
        let strings: Vec<&str> = labels.iter().map(|label| self.text(label).string.as_str()).collect();
        if strings.iter().any(|string| string.len() > LONGEST_VALUE) {
            return None;
        }
        let spare = if self.text(&labels[0]).is_exact() { 0 } else { labels.len() / 5 };
        Explanation::find(&strings, &places(labels), PLACEMENT_SLACK * self.height, spare)
    }
}
