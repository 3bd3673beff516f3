//! Resizing that matches Pillow and PyTorch. DePlot's output can change with a pixel's last bit, and resizing crates
//! round differently.

use image::RgbImage;

/// For each output pixel along one axis: the first input pixel that contributes, and the filter weights from there on.
type Taps = Vec<(usize, Vec<f64>)>;

fn taps(old: usize, new: usize, reach: f64, filter: fn(f64) -> f64) -> Taps {
    let scale = old as f64 / new as f64;
    let stretch = scale.max(1.0);
    let tap = |index: usize| {
        let centre = (index as f64 + 0.5) * scale;
        let [first, end] = [-reach, reach].map(|side| ((centre + side * stretch + 0.5) as usize).min(old));
        let weights: Vec<f64> = (first..end).map(|at| filter(((at as f64 + 0.5 - centre) / stretch).abs())).collect();
        let total: f64 = weights.iter().sum();
        (first, weights.iter().map(|weight| weight / total).collect())
    };
    (0..new).map(tap).collect()
}

/// One pass of a separable filter: resizes lines of `old` items, each of `depth` values, to `taps.len()` items.
fn pass<S: Copy + Into<f64>, T>(source: &[S], old: usize, depth: usize, taps: &Taps, keep: fn(f64) -> T) -> Vec<T> {
    let mut target = Vec::with_capacity(source.len() / old * taps.len());
    let mut sums = vec![0.0; depth];
    for line in source.chunks_exact(old * depth) {
        for (first, weights) in taps {
            sums.fill(0.0);
            for (item, weight) in line[first * depth..].chunks_exact(depth).zip(weights) {
                sums.iter_mut().zip(item).for_each(|(sum, value)| *sum += weight * (*value).into());
            }
            target.extend(sums.iter().copied().map(keep));
        }
    }
    target
}

/// Pillow's default, which rounds its weights to 22 bits and its pixels after each direction.
pub fn bicubic(image: &RgbImage, width: usize, height: usize) -> Vec<u8> {
    const ONE: f64 = (1 << 22) as f64;
    let rounded = |old: u32, new: usize| {
        let mut taps = taps(old as usize, new, 2.0, keys);
        taps.iter_mut().flat_map(|tap| &mut tap.1).for_each(|weight| *weight = (*weight * ONE).round() / ONE);
        taps
    };
    let byte = |sum: f64| (sum + 0.5) as u8;
    let wide = pass(image, image.width() as usize, 3, &rounded(image.width(), width), byte);
    pass(&wide, image.height() as usize, 3 * width, &rounded(image.height(), height), byte)
}

/// Keys' cubic, with a = -0.5.
fn keys(x: f64) -> f64 {
    match x {
        ..1.0 => (1.5 * x - 2.5) * x * x + 1.0,
        ..2.0 => (((x - 5.0) * x + 8.0) * x - 4.0) * -0.5,
        _ => 0.0,
    }
}

/// PyTorch's antialiased bilinear filter.
pub fn bilinear(image: &RgbImage, width: usize, height: usize) -> Vec<f32> {
    let tent = |old: u32, new: usize| taps(old as usize, new, 1.0, |x| (1.0 - x).max(0.0));
    let wide = pass(image, image.width() as usize, 3, &tent(image.width(), width), |sum| sum as f32);
    pass(&wide, image.height() as usize, 3 * width, &tent(image.height(), height), |sum| sum as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(greys: &[u8]) -> RgbImage {
        RgbImage::from_fn(greys.len() as u32, 1, |x, _| [greys[x as usize]; 3].into())
    }

    #[test]
    fn pixels_are_those_of_pillow_and_pytorch() {
        let image = row(&[0, 255, 40, 200, 10]);
        assert_eq!(bicubic(&image, 8, 1), row(&[0, 111, 254, 95, 74, 199, 93, 0]).into_raw());
        assert_eq!(bicubic(&image, 5, 1), image.as_raw()[..]);
        let shrunk = bilinear(&image, 2, 1);
        assert!((shrunk[0] - 122.5).abs() < 1e-3 && (shrunk[3] - 105.6818).abs() < 1e-3, "{shrunk:?}");
    }
}
