//! A picture as DePlot's grid of patches, as `Pix2StructImageProcessor` cuts it.

use image::RgbImage;

use super::resample;

/// The side of a patch, in pixels.
pub const SIDE: usize = 16;
/// A picture is scaled to at most this many patches. With fewer, stock DePlot loops.
const MOST: usize = 2048;

/// Patches are numbered row by row, from 0.
pub struct PatchGrid {
    pub rows: usize,
    pub columns: usize,
    /// Interleaved RGB in row-major order, standardised by the picture's mean and standard deviation.
    pub values: Vec<f32>,
}

impl PatchGrid {
    pub fn of(image: &RgbImage) -> Self {
        let (width, height, side) = (f64::from(image.width()), f64::from(image.height()), SIDE as f64);
        let scale = (MOST as f64 * (side / height) * (side / width)).sqrt();
        let [rows, columns] = [height, width].map(|length| ((scale * length / side) as usize).clamp(1, MOST));

        let (sum, squares) =
            image.iter().map(|it| u64::from(*it)).fold((0, 0), |so_far, it| (so_far.0 + it, so_far.1 + it * it));
        let count = image.len() as f64;
        let mean = sum as f64 / count;
        let deviation = ((squares as f64 - mean * sum as f64) / (count - 1.0)).sqrt().max(count.sqrt().recip());
        let mut values = resample::bilinear(image, columns * SIDE, rows * SIDE);
        values.iter_mut().for_each(|value| *value = ((f64::from(*value) - mean) / deviation) as f32);
        Self { rows, columns, values }
    }

    /// A patch's column and row.
    pub fn cell(&self, number: usize) -> [usize; 2] {
        [number % self.columns, number / self.columns]
    }

    /// The values of these patches, one after another.
    pub fn patches(&self, numbers: &[usize]) -> Vec<f32> {
        let lines = numbers.iter().map(|number| self.cell(*number)).flat_map(|[column, row]| {
            (row * SIDE..(row + 1) * SIDE)
                .map(move |y| &self.values[3 * SIDE * (y * self.columns + column)..][..3 * SIDE])
        });
        lines.flatten().copied().collect()
    }
}

/// Interleaved RGB to grey, as the mean of the channels.
pub fn grey(values: &[f32]) -> Vec<f32> {
    values.as_chunks::<3>().0.iter().map(|pixel| pixel.iter().sum::<f32>() / 3.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_shape_fills_the_grid_with_finite_values() {
        for (width, height, rows, columns) in
            [(800, 600, 39, 52), (1, 1, 45, 45), (9000, 1, 1, 2048), (1, 9000, 2048, 1)]
        {
            let grid = PatchGrid::of(&RgbImage::from_pixel(width, height, [255; 3].into()));
            assert_eq!((grid.rows, grid.columns), (rows, columns));
            assert_eq!(
                grid.patches(&[rows * columns - 1]).iter().filter(|value| value.abs() < 0.1).count(),
                3 * SIDE * SIDE
            );
        }
    }
}
