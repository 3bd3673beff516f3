//! A series as a polyline: interpolation, and how well vertices at given positions approximate it.

use super::{DataPoint, Series};
use crate::stats::range;

impl Series {
    /// Linearly interpolates the line or area at position `at`. `None` outside its extent.
    pub fn data_point_at(&self, at: f64) -> Option<DataPoint> {
        let after = self.points.partition_point(|data_point| data_point.at < at).max(1);
        let (a, b) = (self.points.get(after - 1).filter(|it| it.at <= at)?, self.points.get(after)?);
        let share = if b.at > a.at { (at - a.at) / (b.at - a.at) } else { 0.0 };
        Some(DataPoint::new(at, a.from + share * (b.from - a.from), a.to + share * (b.to - a.to)))
    }

    /// Estimates the line's vertex at position `grid[index]`, if the line comes within `reach` of that position.
    ///
    /// In a raster image, corners are rounded and markers blur them, so the vertex is extrapolated from the straight
    /// segments on either side where possible.
    pub fn vertex(&self, grid: &[f64], index: usize, reach: f64) -> Option<DataPoint> {
        let (at, first, last) = (grid[index], self.points.first()?.at, self.points.last()?.at);
        let direct = self.data_point_at(at.max(first).min(last)).filter(|it| (it.at - at).abs() <= reach + 1e-3)?;
        let is_hidden = |at: f64| self.hidden.iter().any(|[from, to]| (from + reach..to - reach).contains(&at));
        let extended = |neighbour: &f64| {
            let [near, middle, far] = [0.25, 0.5, 0.75]
                .map(|share| at + share * (neighbour - at))
                .map(|at| self.data_point_at(at).filter(|_| !is_hidden(at)));
            let (near, middle, far) = (near?, middle?, far?);
            let is_straight = (near.to.midpoint(far.to) - middle.to).abs() < 0.02 + 0.02 * (near.to - far.to).abs();
            let ahead = |of: fn(&DataPoint) -> f64| 1.5 * of(&near) - 0.5 * of(&far);
            let slope = 2.0 * (far.to - near.to) / (neighbour - at);
            let is_near = (ahead(|it| it.to) - direct.to).abs() < 0.15 + slope.abs() * reach || is_hidden(at);
            (is_straight && is_near && (neighbour - at).abs() > 2.0 * reach)
                .then(|| (ahead(|it| it.from), ahead(|it| it.to), 1.0 / (0.1 + slope.abs())))
        };
        let sides = [index.checked_sub(1).map(|it| &grid[it]), grid.get(index + 1)];
        let sums = sides
            .into_iter()
            .flatten()
            .filter_map(extended)
            .fold([0.0; 3], |[a, b, c], (from, to, weight)| [a + from * weight, b + to * weight, c + weight]);
        if sums[2] > 0.0 {
            Some(DataPoint::new(at, sums[0] / sums[2], sums[1] / sums[2]))
        } else {
            (!is_hidden(at)).then_some(direct)
        }
    }

    /// The largest vertical distance between the line and a polyline through its vertices at the positions in `grid`.
    /// `None` if the line extends more than `reach` beyond those vertices.
    pub fn misfit(&self, grid: &[f64], reach: f64) -> Option<f64> {
        let points: Vec<DataPoint> = (0..grid.len()).filter_map(|index| self.vertex(grid, index, reach)).collect();
        let joined = Self::new(self.mark, String::new(), self.colour, points);
        let (first, last) = (joined.points.first()?.at, joined.points.last()?.at);
        let miss = |data_point: &DataPoint| {
            // On a steep segment a small horizontal error causes a large vertical one, so allow some sideways shift.
            let heights = [-0.25, 0.0, 0.25]
                .map(|side| joined.data_point_at((data_point.at + side * reach).clamp(first, last)).map(|it| it.to));
            let (low, high) = range(heights.into_iter().flatten());
            let next = joined.points.partition_point(|it| it.at < data_point.at - 0.5 * reach);
            let is_at_vertex = joined.points.get(next).is_some_and(|it| it.at < data_point.at + 0.5 * reach);
            (first - reach - 1e-3..=last + reach + 1e-3).contains(&data_point.at).then(|| {
                (low - data_point.to).max(data_point.to - high).max(0.0) * if is_at_vertex { 0.5 } else { 1.0 }
            })
        };
        let misses: Vec<f64> = self.points.iter().map(miss).collect::<Option<_>>()?;
        // A crossing gridline displaces a pixel or two of the traced line, so isolated spikes count for less.
        let is_blip =
            |at: usize| (1..misses.len() - 1).contains(&at) && self.points[at + 1].at - self.points[at - 1].at < reach;
        Some((0..misses.len()).map(|at| misses[at] * if is_blip(at) { 0.3 } else { 1.0 }).fold(0.0, f64::max))
    }
}
