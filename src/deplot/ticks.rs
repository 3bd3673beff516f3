//! Clusters patches into tick labels by the tick position that each predicts. All lengths are in patches.

use std::collections::BTreeSet;

use crate::model::AxisName;

/// Labels nearer than this cannot be told apart, however small they are.
const NEAREST: f64 = 0.6;
/// A vote joins a label if it is within this share of the label's width. Labels that touch are a whole width apart.
const SAME_WIDTHS: f64 = 0.55;
/// A vote also joins a label if it is within this many times its own predicted error.
const SAME_ERRORS: f64 = 2.5;
/// A patch needs this probability of being on its axis to start a label. Others can only join one.
const FOUNDING_CHANCE: f64 = 0.6;
/// Attention biases for the patches next to a label. A free one may hold its minus sign, and one of another label may
/// be shared. All other patches are masked with `UNSEEN`. Must match `training/deplot/adapter.py`.
const BESIDE_FREE: f32 = -2.0;
const BESIDE_TAKEN: f32 = -8.0;
const UNSEEN: f32 = -1e4;

/// One patch's prediction of the tick that it belongs to.
#[derive(Debug, Clone, Copy)]
pub struct TickVote {
    /// The patch's column and row.
    cell: [usize; 2],
    axis: Option<AxisName>,
    chance: f64,
    /// The tick's place along the axis, rightward or downward.
    place: f64,
    error: f64,
    /// The label's size along the axis.
    width: f64,
}

/// Which element of `[column, row]` varies along an axis.
fn along(axis: AxisName) -> usize {
    usize::from(axis != AxisName::X)
}

impl TickVote {
    /// Parses the finder's output for one patch: logits for no axis, x, y1 and y2, then for x and for y the offset to
    /// the tick, the log of its error, and the log of the label's width.
    pub fn new(cell: [usize; 2], said: &[f32; 10]) -> Self {
        let said = said.map(f64::from);
        let class = (0..4).fold(0, |best, class| if said[class] > said[best] { class } else { best });
        let chance = said[..4].iter().map(|logit| (logit - said[class]).exp()).sum::<f64>().recip();
        let axis = [None, Some(AxisName::X), Some(AxisName::Y1), Some(AxisName::Y2)][class];
        let side = axis.map_or(0, along);
        let [way, error, width] = [4, 5, 6].map(|index| said[index + 3 * side]);
        Self { cell, axis, chance, place: cell[side] as f64 + 0.5 + way, error: error.exp(), width: width.exp() }
    }
}

/// The patches of one tick label.
pub struct LabelPatches {
    pub axis: AxisName,
    /// Their indices among the votes, surest first.
    members: Vec<usize>,
    pub place: f64,
}

impl LabelPatches {
    /// The columns and rows of its patches.
    pub fn cells<'a>(&'a self, votes: &'a [TickVote]) -> impl Iterator<Item = [usize; 2]> + 'a {
        self.members.iter().map(|member| votes[*member].cell)
    }

    /// The rows of its patches, or on a vertical axis the columns.
    fn lines<'a>(&'a self, votes: &'a [TickVote]) -> impl Iterator<Item = usize> + 'a {
        self.cells(votes).map(|cell| cell[1 - along(self.axis)])
    }

    /// The attention bias for each patch that restricts the decoder to this label.
    pub fn focus(&self, votes: &[TickVote]) -> Vec<f32> {
        let touches = |vote: &TickVote| {
            self.cells(votes).any(|cell| (0..2).all(|side| cell[side].abs_diff(vote.cell[side]) <= 1))
        };
        let bias = |(index, vote): (usize, &TickVote)| match vote.axis {
            _ if self.members.contains(&index) => 0.0,
            _ if !touches(vote) => UNSEEN,
            Some(_) => BESIDE_TAKEN,
            None => BESIDE_FREE,
        };
        votes.iter().enumerate().map(bias).collect()
    }

    fn add(&mut self, index: usize, votes: &[TickVote]) {
        self.members.push(index);
        let weighed =
            self.members.iter().map(|it| &votes[*it]).map(|vote| (vote.chance / vote.error.powi(2), vote.place));
        let (total, sum) =
            weighed.fold((0.0, 0.0), |so_far, (weight, place)| (so_far.0 + weight, so_far.1 + weight * place));
        self.place = sum / total;
    }
}

/// The row or the column that most of an axis's labels stand in.
fn main_line(axis: AxisName, groups: &[LabelPatches], votes: &[TickVote]) -> usize {
    let own = || groups.iter().filter(|group| group.axis == axis);
    let standing_in = |line: &usize| own().filter(|group| group.lines(votes).any(|it| it == *line)).count();
    let lines: BTreeSet<usize> = own().flat_map(|group| group.lines(votes)).collect();
    lines.into_iter().max_by_key(standing_in).unwrap_or_default()
}

/// The labels, sorted by axis and then rightward or upward. Those off their axis's main row or column, such as value
/// labels, are dropped.
pub fn group(votes: &[TickVote]) -> Vec<LabelPatches> {
    let mut order: Vec<(usize, AxisName)> = (0..votes.len()).filter_map(|it| Some((it, votes[it].axis?))).collect();
    let doubt = |index: usize| votes[index].error / votes[index].chance.powi(4);
    order.sort_by(|a, b| doubt(a.0).total_cmp(&doubt(b.0)));
    let mut groups: Vec<LabelPatches> = Vec::new();
    for (index, axis) in order {
        let vote = &votes[index];
        let distance = |group: &LabelPatches| (group.place - vote.place).abs();
        let reach = |group: &LabelPatches| {
            NEAREST.max(SAME_WIDTHS * votes[group.members[0]].width).max(SAME_ERRORS * vote.error)
        };
        let near = groups.iter_mut().filter(|group| group.axis == axis && distance(group) < reach(group));
        match near.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            Some(group) => group.add(index, votes),
            None if vote.chance > FOUNDING_CHANCE => {
                groups.push(LabelPatches { axis, members: vec![index], place: vote.place })
            }
            None => {}
        }
    }
    let lines = [AxisName::X, AxisName::Y1, AxisName::Y2].map(|axis| main_line(axis, &groups, votes));
    groups.retain(|group| group.lines(votes).any(|line| line.abs_diff(lines[group.axis as usize]) <= 1));
    let onward = |group: &LabelPatches| if group.axis == AxisName::X { group.place } else { -group.place };
    groups.sort_by(|a, b| a.axis.cmp(&b.axis).then(onward(a).total_cmp(&onward(b))));
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    fn vote(cell: [usize; 2], axis: Option<AxisName>, place: f64, width: f64) -> TickVote {
        TickVote { cell, axis, chance: 0.95, place, error: 0.1, width }
    }

    #[test]
    fn patches_that_agree_on_a_tick_are_one_label() {
        let (x, y) = (Some(AxisName::X), Some(AxisName::Y1));
        let votes = [
            vote([1, 4], y, 4.5, 0.9),
            vote([1, 5], y, 5.6, 0.9),
            vote([2, 5], y, 5.8, 0.9),
            vote([0, 5], None, 0.0, 1.0),
            vote([6, 9], x, 7.0, 4.0),
            vote([8, 9], x, 8.0, 4.0),
            vote([11, 9], x, 12.0, 4.0),
            vote([16, 3], x, 16.0, 1.0),
            TickVote { chance: 0.5, ..vote([20, 9], x, 20.0, 1.0) },
        ];
        let groups = group(&votes);
        let found: Vec<String> = groups.iter().map(|it| format!("{} {:.1}", it.axis, it.place)).collect();
        assert_eq!(found, ["x 7.5", "x 12.0", "y1 5.7", "y1 4.5"]);
        assert_eq!(groups[2].focus(&votes)[..5], [BESIDE_TAKEN, 0.0, 0.0, BESIDE_FREE, UNSEEN]);
    }
}
