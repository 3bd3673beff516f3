//! Lines of points that run from left to right.

use kurbo::Point;

use crate::model::MOST_POINTS;

/// The tolerance for simplifying a line, in text heights.
pub const BEND: f64 = 0.08;

/// The indices of the points that Douglas-Peucker simplification keeps.
pub fn bends(line: &[Point], tolerance: f64) -> Vec<usize> {
    let (mut kept, mut pending) = (vec![0], vec![line.len() - 1]);
    while let Some(&end) = pending.last() {
        let start = kept[kept.len() - 1];
        let way = line[end] - line[start];
        let aside = |at: usize| way.cross(line[at] - line[start]).abs();
        // Sample the points, or a long noisy line would take quadratic time.
        let probes = (start + 1..end).step_by((end - start) / 2000 + 1);
        match probes.max_by(|&a, &b| aside(a).total_cmp(&aside(b))).filter(|&at| aside(at) > tolerance * way.hypot()) {
            Some(at) if kept.len() + pending.len() <= MOST_POINTS => pending.push(at),
            _ => kept.extend(pending.pop()),
        }
    }
    kept
}

/// The interpolated y of a line at `x`, if the line covers `x`.
pub fn height_at(line: &[Point], x: f64) -> Option<f64> {
    let after = line.partition_point(|point| point.x < x).max(1);
    let (a, b) = (line.first().filter(|it| it.x <= x).and(line.get(after - 1))?, line.get(after)?);
    Some(if b.x > a.x { a.lerp(*b, (x - a.x) / (b.x - a.x)).y } else { a.y })
}
