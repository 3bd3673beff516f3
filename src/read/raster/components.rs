//! Connected-component labelling of run-length encoded masks.

use kurbo::Rect;

/// The pixels from `start` up to `end` in row `y`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PixelRun {
    pub y: usize,
    pub start: usize,
    pub end: usize,
}

impl PixelRun {
    pub fn len(&self) -> usize {
        self.end - self.start
    }
}

/// The runs of set pixels in one row.
pub fn in_row(y: usize, pixels: impl Iterator<Item = bool>) -> impl Iterator<Item = PixelRun> {
    let mut pixels = pixels.enumerate();
    std::iter::from_fn(move || {
        let (start, _) = pixels.find(|pixel| pixel.1)?;
        Some(PixelRun { y, start, end: start + 1 + pixels.by_ref().take_while(|pixel| pixel.1).count() })
    })
}

/// The runs of ones in a row of ones and zeros.
pub fn in_mask(y: usize, mask: &[u8]) -> impl Iterator<Item = PixelRun> + '_ {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + memchr::memchr(1, &mask[from..])?;
        from = memchr::memchr(0, &mask[start..]).map_or(mask.len(), |length| start + length);
        Some(PixelRun { y, start, end: from })
    })
}

/// Groups runs into connected components by union-find. Two runs connect if `join` accepts them and they are under
/// `across` pixels apart sideways (0 requires overlap) and at most `down` rows apart. The input must be in row-major
/// order, and each component is too.
pub fn connect(
    runs: Vec<PixelRun>,
    across: usize,
    down: usize,
    join: impl Fn(&PixelRun, &PixelRun) -> bool,
) -> Vec<Vec<PixelRun>> {
    fn root(parents: &mut [usize], mut index: usize) -> usize {
        while parents[index] != index {
            parents[index] = parents[parents[index]];
            index = parents[index];
        }
        index
    }
    let mut parents: Vec<usize> = (0..runs.len()).collect();
    // For each row within reach, the first run that could still meet the current one.
    let mut cursors = vec![0; down + 1];
    for (index, run) in runs.iter().enumerate() {
        for (up, cursor) in cursors.iter_mut().enumerate().take(run.y + 1) {
            let y = run.y - up;
            while *cursor < index && (runs[*cursor].y, runs[*cursor].end + across) <= (y, run.start) {
                *cursor += 1;
            }
            for other in (*cursor..index).take_while(|&it| runs[it].y == y && runs[it].start < run.end + across) {
                let (earlier, later) = (root(&mut parents, other), root(&mut parents, index));
                if earlier != later && join(&runs[other], run) {
                    parents[earlier.max(later)] = earlier.min(later);
                }
            }
        }
    }
    let mut groups: Vec<Vec<PixelRun>> = Vec::new();
    let mut group_of = vec![0; runs.len()];
    for (index, run) in runs.into_iter().enumerate() {
        let root = root(&mut parents, index);
        if root == index {
            group_of[root] = groups.len();
            groups.push(Vec::new());
        }
        groups[group_of[root]].push(run);
    }
    groups
}

/// The bounding box of a component.
pub fn bounds(group: &[PixelRun]) -> Rect {
    let (left, right) =
        group.iter().fold((usize::MAX, 0), |(left, right), run| (left.min(run.start), right.max(run.end)));
    Rect::new(left as f64, group[0].y as f64, right as f64, (group[group.len() - 1].y + 1) as f64)
}

/// The number of pixels in a component.
pub fn area(group: &[PixelRun]) -> f64 {
    group.iter().map(PixelRun::len).sum::<usize>() as f64
}
