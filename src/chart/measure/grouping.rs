//! Which bars belong to one series.

use super::SAME_FILL;
use crate::chart::legend::{Legend, LegendKey};
use crate::model::{DataPoint, Mark, Series};
use crate::scene::{Colour, Scene};

/// One series per colour if the bars are stacked, alternate in colour or match a legend. Otherwise one series in all.
pub fn by_colour(scene: &Scene, points: Vec<(Colour, DataPoint)>, is_stacked: bool, legend: &Legend) -> Vec<Series> {
    if points.is_empty() {
        return Vec::new();
    }
    let (mut colours, mut owners): (Vec<Colour>, Vec<usize>) = (Vec::new(), Vec::new());
    for (colour, _) in &points {
        owners.push(colours.iter().position(|it| it.distance(*colour) <= SAME_FILL).unwrap_or_else(|| {
            colours.push(*colour);
            colours.len() - 1
        }));
    }
    let keys = legend.keys_of(&colours);
    let changes = owners.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let repeats = |colour: usize| owners.iter().filter(|it| **it == colour).count() > 1;
    let takes_turns = colours.len() > 1 && 4 * changes >= 3 * (owners.len() - 1) && (0..colours.len()).all(repeats);
    let is_named = colours.len() > 1 && keys.iter().flatten().count() > 1;
    if !is_stacked && !takes_turns && !is_named {
        let name = LegendKey::name(keys[0].filter(|_| colours.len() == 1));
        let own = |owner: usize| (owner > 0).then(|| scene.true_colour(colours[owner]));
        let points =
            points.into_iter().zip(owners).map(|(it, owner)| DataPoint { colour: own(owner), ..it.1 }).collect();
        return vec![Series::new(Mark::Bar, name, scene.true_colour(colours[0]), points)];
    }
    let blank = |(colour, key): (&Colour, Option<&LegendKey>)| {
        Series::new(Mark::Bar, LegendKey::name(key), scene.true_colour(*colour), Vec::new())
    };
    let mut series: Vec<Series> = colours.iter().zip(keys).map(blank).collect();
    points.into_iter().zip(owners).for_each(|((_, point), owner)| series[owner].points.push(point));
    series
}

/// Adds a bar too short to see, known by its printed value, to the series with the same offset from the category tick.
pub fn add_unseen(series: &mut [Series], ticks: &[f64], slack: f64, point: DataPoint) {
    let aside = |at: f64| ticks.iter().map(|tick| at - tick).min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
    let is_own = |it: &&mut Series| {
        it.points.first().is_some_and(|first| (aside(first.at) - aside(point.at)).abs() < 0.7 * slack)
    };
    if let Some(own) = series.iter_mut().find(is_own) {
        own.points.insert(own.points.partition_point(|it| it.at < point.at), point);
    }
}
