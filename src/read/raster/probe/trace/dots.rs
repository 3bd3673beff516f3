//! Finds the markers among the pixels of one colour.

use kurbo::{Point, Vec2};

use crate::read::raster::components::{self, PixelRun};
use crate::stats::median;

/// A blob with the area of more markers than this is not split.
const MOST_IN_A_CLUMP: f64 = 8.0;

/// The centres of the markers. The runs are transposed (`y` is the column), and `height` is the text height.
pub fn among(runs: Vec<PixelRun>, height: f64) -> Vec<Point> {
    let mut blobs = components::connect(runs, 2, 2, |_, _| true);
    blobs.retain(|blob| components::area(blob) >= 4.0 && components::bounds(blob).size().min_side() >= 2.0);
    let size = |blob: &Vec<PixelRun>| components::bounds(blob).size();
    let round = || blobs.iter().filter(|blob| size(blob).max_side() < 1.3 * size(blob).min_side() + 1.0);
    let (area, side) = (median(round().map(|it| components::area(it))), median(round().map(|it| size(it).max_side())));
    if side == 0.0 || side > 5.0 * height {
        return Vec::new();
    }
    let centres = |blob: &Vec<PixelRun>| {
        let (bounds, share) = (components::bounds(blob), components::area(blob) / area);
        let is_one =
            size(blob).max_side() < side + 1.5 || size(blob).max_side() < 1.08 * size(blob).min_side() && share > 2.5;
        match share {
            ..0.25 => Vec::new(),
            _ if is_one => vec![Point::new(bounds.center().y, bounds.center().x)],
            _ if share > MOST_IN_A_CLUMP || size(blob).min_side() < 0.5 * side => Vec::new(),
            _ => parted(blob, (share + 0.75).max(2.0) as usize),
        }
    };
    blobs.iter().flat_map(centres).collect()
}

/// The centres of `count` overlapping markers, by k-means.
fn parted(blob: &[PixelRun], count: usize) -> Vec<Point> {
    let pixels =
        blob.iter().flat_map(|run| (run.start..run.end).map(|y| Point::new(run.y as f64 + 0.5, y as f64 + 0.5)));
    let pixels: Vec<Point> = pixels.collect();
    let nearest = |centres: &[Point], pixel: &Point| {
        let distances = centres.iter().map(|centre| centre.distance_squared(*pixel)).enumerate();
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).expect("never empty")
    };
    let mut centres = vec![pixels[0]];
    while centres.len() < count {
        let farthest = pixels.iter().max_by(|a, b| nearest(&centres, a).1.total_cmp(&nearest(&centres, b).1));
        centres.extend(farthest.copied());
    }
    for _ in 0..6 {
        let mut sums = vec![(Vec2::ZERO, 0.0_f64); count];
        for pixel in &pixels {
            let sum = &mut sums[nearest(&centres, pixel).0];
            *sum = (sum.0 + pixel.to_vec2(), sum.1 + 1.0);
        }
        centres = sums.into_iter().map(|(sum, weight)| (sum / weight.max(1.0)).to_point()).collect();
    }
    centres
}
