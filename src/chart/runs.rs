//! Cuts aligned texts into runs, and weighs the evidence that each is an axis.

use std::collections::HashSet;

use kurbo::Rect;

use super::aligned;
use super::frame::{Direction, Span};
use super::run::{Label, PLACEMENT_SLACK, Run, in_proportion, inner_edge, places, share, unevenness};
use super::strokes::Strokes;
use crate::label;
use crate::scale::{self, Explanation, Order};
use crate::scene::{Scene, Text};

/// An axis line or a tick mark starts within this many heights of its labels.
const REACH: f64 = 2.6;

/// Every run that could be an axis, best first. They overlap: the layout chooses among them.
pub fn find(scene: &Scene, strokes: &Strokes) -> Vec<Run> {
    let mut runs = Vec::new();
    for direction in Direction::BOTH {
        let mut seen = HashSet::new();
        for members in aligned::sets(&scene.texts, direction) {
            let height = scale::median(members.iter().map(|&index| scene.texts[index].height));
            for inward in [1.0, -1.0] {
                let finder = Finder { scene, strokes, direction, inward, height };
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
    strokes: &'a Strokes,
    direction: Direction,
    inward: f64,
    height: f64,
}

impl Finder<'_> {
    fn tick(&self, place: f64, slack: f64, edge: f64) -> Option<Rect> {
        let [from, to] = [0.1, REACH].map(|heights| edge + self.inward * heights * self.height);
        self.strokes.tick(self.direction, place, slack, from, to)
    }

    /// The texts as labels in order, each placed by the part of it that points at its tick.
    fn labels(&self, members: &[usize]) -> Vec<Label> {
        let label = |&index: &usize| {
            let text = &self.scene.texts[index];
            let bounds = self.direction.rect(text.bounds());
            Label {
                lines: vec![index],
                bounds,
                place: bounds.center().x,
                value: label::value_of(&text.string),
                tick: None,
            }
        };
        let mut labels: Vec<Label> = members.iter().map(label).collect();
        let edge = inner_edge(&labels, self.inward);
        let inner_end = |label: &Label| {
            let [start, end] = self.scene.texts[label.lines[0]].ends().map(|end| self.direction.point(end));
            let level = (start.y - end.y).abs() < 0.2 * (start.x - end.x).abs();
            if level || (start.y - end.y) * self.inward > 0.0 { start.x } else { end.x }
        };
        let by_end: Vec<f64> = labels.iter().map(inner_end).collect();
        let by_middle: Vec<f64> = labels.iter().map(|label| label.place).collect();
        let merit = |places: &[f64]| {
            let ticked = places.iter().filter(|&&place| self.tick(place, 0.7 * self.height, edge).is_some()).count();
            let mut sorted = places.to_vec();
            sorted.sort_by(f64::total_cmp);
            ticked as f64 / places.len() as f64 - 4.0 * unevenness(&sorted)
        };
        let slanted = (2.0 * self.scene.texts[members[0]].angle).sin().abs() > 0.25;
        if self.direction == Direction::Horizontal
            && merit(&by_end) > merit(&by_middle) + if slanted { -0.02 } else { 0.3 }
        {
            labels.iter_mut().zip(by_end).for_each(|(label, place)| label.place = place);
        }
        labels.sort_by(|a, b| a.place.total_cmp(&b.place));
        labels.dedup_by(|next, kept| next.place - kept.place < 0.5 * self.height);
        if self.direction == Direction::Horizontal && self.scene.texts[members[0]].angle == 0.0 {
            // The labels at the ends of a row are often pulled in, flush with their ticks, so as not to stick out.
            for side in [|it: Rect| it.x1, |it: Rect| it.x0] {
                let is_right = |labels: &[Label]| {
                    let (ticked, from) = (
                        self.tick(labels[labels.len() - 1].place, 0.5 * self.height, edge).is_some(),
                        labels.len().saturating_sub(3),
                    );
                    u8::from(ticked) + u8::from(labels.len() > 2 && in_proportion(&labels[from..], self.height))
                };
                let (before, last) = (is_right(&labels), labels.len() - 1);
                let middle = labels[last].place;
                labels[last].place = side(labels[last].bounds);
                if is_right(&labels) <= before {
                    labels[last].place = middle;
                }
                labels.reverse();
            }
        }
        labels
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

    /// Cuts the labels where one panel ends and the next begins, and around text that lines up by chance.
    fn split(&self, labels: Vec<Label>) -> Vec<Vec<Label>> {
        let spines = self.spines(&labels);
        let gap = |at: usize| Some(labels.get(at + 1)?.place - labels.get(at)?.place);
        let goes_on = |at: usize| {
            let (this, next) = (&labels[at], &labels[at + 1]);
            let windows = [at.checked_sub(1).map(|from| &labels[from..at + 2]), labels.get(at..at + 3)];
            let proportionate = windows.map(|three| three.map(|three| in_proportion(three, self.height)));
            let spine = |label| spines.iter().find(|spine| self.is_beside(spine, label));
            if [(this, next), (next, this)].iter().any(|(a, b)| spine(a).is_some_and(|spine| self.is_beside(spine, b)))
            {
                return true;
            }
            // Between two axis lines, one triple that happens to fit is not enough.
            let on_two_lines = spine(this).is_some() && spine(next).is_some();
            if proportionate.contains(&Some(true)) && !(on_two_lines && proportionate.contains(&Some(false))) {
                return true;
            }
            let own = next.place - this.place;
            let around = [at.checked_sub(1).and_then(gap), gap(at + 1)];
            let is = |times: f64, other: &f64| (own - times * other).abs() < (0.08 * own).max(0.5 * self.height);
            let ended = |three: Option<&[Label]>| three.is_some_and(|three| in_proportion(three, self.height));
            let before = ended(at.checked_sub(2).map(|from| &labels[from..=at]));
            let after = ended(labels.get(at + 1..at + 4));
            let even = around.iter().flatten().any(|other| is(1.0, other));
            match (spine(this), spine(next)) {
                (Some(_), Some(_)) => even && this.value.is_none() && next.value.is_none(),
                _ if even => !(before && after && (this.value > next.value) == (labels[at - 1].value < this.value)),
                (None, None) if before || after => false,
                // One label went missing, or the two are alone.
                (None, None) => around.iter().flatten().all(|other| is(2.0, other) || is(0.5, other)),
                _ => false,
            }
        };
        let mut pieces = vec![Vec::new()];
        for (at, label) in labels.iter().enumerate() {
            if at > 0 && !goes_on(at - 1) {
                pieces.push(Vec::new());
            }
            pieces.last_mut().expect("never empty").push(label.clone());
        }
        // Uneven dates, and labels of several lines, make sense only as a whole.
        if pieces.len() > 1 {
            pieces.extend(self.stacked(&labels).filter(|it| it.len() >= 3 && unevenness(&places(it)) < 0.05));
            if self.explain(&labels, labels.len() / 5).is_some_and(|it| it.scale.is_some() && it.ticks.len() > 3) {
                pieces.push(labels);
            }
        }
        pieces.into_iter().map(|piece| self.trimmed(piece)).filter(|piece| piece.len() >= 2).collect()
    }

    /// The labels of a column with the lines of each joined, if some have several.
    fn stacked(&self, labels: &[Label]) -> Option<Vec<Label>> {
        let mut joined: Vec<Label> = Vec::new();
        for label in labels.iter().rev() {
            match joined.last_mut() {
                Some(above) if above.bounds.x0 - label.bounds.x1 < 0.95 * self.height && above.lines.len() < 3 => {
                    above.lines.extend(&label.lines);
                    above.bounds = above.bounds.union(label.bounds);
                    (above.place, above.value) = (above.bounds.center().x, None);
                }
                _ => joined.push(label.clone()),
            }
        }
        joined.reverse();
        let is_column_of_words = self.direction == Direction::Vertical && share(labels, |it| it.value.is_none()) > 0.4;
        (is_column_of_words && joined.len() < labels.len() && joined.len() >= 2).then_some(joined)
    }

    /// Without a title, an offset or a corner label that happens to line up at either end.
    fn trimmed(&self, labels: Vec<Label>) -> Vec<Label> {
        let has_clear_gaps =
            |it: &Vec<Label>| it.windows(2).all(|pair| pair[1].bounds.x0 - pair[0].bounds.x1 > 1.1 * self.height);
        let is_better = |joined: &Vec<Label>| {
            unevenness(&places(joined)) + 0.03 < unevenness(&places(&labels))
                && (joined.len() > 2 || has_clear_gaps(joined))
        };
        let mut labels =
            (labels.len() > 2).then(|| self.stacked(&labels)).flatten().filter(is_better).unwrap_or(labels);
        for _ in 0..4 {
            labels.reverse();
            let [.., a, b, c, end] = labels.as_slice() else { continue };
            let step = |from: &Label, to: &Label| (to.place - from.place).abs();
            let in_step = (step(c, end) / step(b, c) - 1.0).abs() < 0.15;
            let rest = [a.clone(), b.clone(), c.clone()];
            let belongs = in_proportion(&[b.clone(), c.clone(), end.clone()], self.height);
            let ticked =
                || self.tick(end.place, PLACEMENT_SLACK * self.height, inner_edge(&rest, self.inward)).is_some();
            if !in_step && !belongs && in_proportion(&rest, self.height) && (end.value.is_none() || !ticked()) {
                labels.pop();
            }
        }
        labels
    }

    /// `spare` labels may go unparsed, if they are from pixels.
    fn explain(&self, labels: &[Label], spare: usize) -> Option<Explanation> {
        let texts: Vec<&Text> = labels.iter().map(|label| &self.scene.texts[label.lines[0]]).collect();
        let strings: Vec<&str> = texts.iter().map(|text| text.string.as_str()).collect();
        let short = strings.iter().all(|string| string.len() < 30);
        short
            .then(|| {
                Explanation::find(
                    &strings,
                    &places(labels),
                    PLACEMENT_SLACK * self.height,
                    if texts[0].confidence < 1.0 { spare } else { 0 },
                )
            })
            .flatten()
    }

    fn run(&self, mut labels: Vec<Label>) -> Run {
        let Self { direction, inward, height, .. } = *self;
        let edge = inner_edge(&labels, inward);
        let count = labels.len();
        labels.iter_mut().for_each(|label| label.tick = self.tick(label.place, 0.7 * height, edge));
        let covered = |spine: &Rect| share(&labels, |label| self.is_beside(spine, label));
        let spines = self.spines(&labels);
        let spine =
            [0.99, 0.7].into_iter().find_map(|least| spines.iter().find(|spine| covered(spine) > least)).copied();
        let explanation = (count >= 3).then(|| self.explain(&labels, count / 5)).flatten();
        let in_order = explanation.as_ref().is_some_and(|it| it.order <= Order::Descending);
        // A misread label spoils the three triples that it is in.
        let sound = labels.windows(3).filter(|three| in_proportion(three, height)).count();
        let is_unsure = |label: &Label| self.scene.texts[label.lines[0]].confidence < 0.95 || label.value.is_none();
        let fits = explanation.is_some_and(|it| it.scale.is_some())
            || (sound > 0 && 2 * sound + 4 >= count && (sound > 1 || labels.iter().any(is_unsure)));
        let on_page = |label: &Label| self.scene.texts[label.lines[0]].bounds();
        let keyed = share(&labels, |label| self.strokes.has_key(on_page(label), height));
        let doubtful = share(&labels, |label| {
            self.scene.texts[label.lines[0]].confidence < 0.5 && self.scene.texts[label.lines[0]].string.len() < 6
        });
        // The numbers of a numbered list, or of lines, have words right after them.
        let leads_words = |label: &Label| {
            let follows = |it: &Text| {
                (it.centre.y + label.place).abs() < 0.4 * height
                    && (0.0..2.5 * height).contains(&(it.ends()[0].x - label.bounds.y1))
            };
            label.value.is_some()
                && self.scene.texts.iter().any(|it| {
                    follows(it) && it.angle == 0.0 && label::value_of(&it.string).is_none() && it.string.len() > 2
                })
        };
        let listed =
            if direction == Direction::Vertical && fits && inward > 0.0 { share(&labels, leads_words) } else { 0.0 };
        let gap = scale::usual_gap(labels.iter().map(|label| label.place));
        let mut run = Run { direction, inward, labels, height, edge, gap, spine, fits, score: 0.0 };
        let evidence = [
            (f64::from(fits), if count > 3 { 3.5 } else { 2.5 }),
            (f64::from(in_order && !fits || count == 2 && run.is_numeric()), 1.0),
            (f64::from(run.is_even()), 1.5),
            (doubtful, -4.0),
            (listed, -5.0),
            (
                f64::from(
                    count > 2
                        && run
                            .texts()
                            .all(|it| self.scene.texts[it].string == self.scene.texts[run.labels[0].lines[0]].string),
                ),
                -4.0,
            ),
            (run.ticked(), 2.5),
            (f64::from(spine.is_some()), 1.5),
            (f64::from(inward == direction.usual_inward()), 0.4),
            (keyed, if spine.is_some() && run.ticked() > 0.9 { -1.0 } else { -4.0 }),
            ((run.texts().count() as f64).ln(), 0.7),
        ];
        run.score = evidence.iter().map(|(amount, weight)| amount * weight).sum();
        run
    }
}
