//! Tick labels that cannot be read as they are drawn: cut off by the figure's edge, or printed over each other.
//!
//! Such labels often make no axis, so they are looked for among all the text that stands along the sides of a plot.

use kurbo::{Rect, Vec2};

use crate::model::{AxisName, FlawedLabel, Panel};
use crate::scene::{OVERPRINTED, Role, Text};
use crate::stats::disparity;

/// In text heights: how far from its plot a tick label may start, and the distance that counts as touching an edge.
const LABEL_REACH: f64 = 2.2;
const TOUCHING: f64 = 0.3;
/// A digit is unreadable if this much of it is cut off, in text heights.
const LOST: f64 = 0.4;
/// An SVG may be shown in another font than the one measured here, so its text may be shorter by this share.
const FONT_SLACK: f64 = 0.12;
/// Lines whose centres are less than this many text heights apart overlap.
const LINE_SPACING: f64 = 0.85;
/// The labels of one axis differ in size, and are out of line, by less than this share of their height.
const SAME_SIZE: f64 = 0.1;
/// No axis has more labels.
const MOST_LABELS: usize = 400;

/// The texts that stand just outside the side of a plot on which an axis has its labels.
fn along<'a>(texts: &[&'a Text], plot: Rect, axis: AxisName) -> Vec<&'a Text> {
    let is_beside = |text: &&Text| {
        let (it, room) = (text.bounds(), plot.inflate(text.height, text.height));
        let (gap, is_abreast) = match axis {
            AxisName::X => (it.y0 - plot.y1, it.x1 > room.x0 && it.x0 < room.x1),
            AxisName::Y1 => (plot.x0 - it.x1, (room.y0..room.y1).contains(&text.centre.y)),
            AxisName::Y2 => (it.x0 - plot.x1, (room.y0..room.y1).contains(&text.centre.y)),
        };
        let is_other = text.is_exact() && matches!(text.role, Some(Role::AxisTitle | Role::Title | Role::Legend));
        is_abreast && (-TOUCHING..LABEL_REACH).contains(&(gap / text.height)) && !is_other
    };
    texts.iter().copied().filter(is_beside).take(MOST_LABELS).collect()
}

fn digits(text: &Text) -> usize {
    text.string.chars().filter(char::is_ascii_digit).count()
}

/// How far past the page's edge a line's start and end lie, in text heights. Negative if inside.
fn overshoots(text: &Text, page: Rect) -> [f64; 2] {
    let past = |x: f64, y: f64| (page.x0 - x).max(x - page.x1).max(page.y0 - y).max(y - page.y1);
    text.ends().map(|end| past(end.x, end.y) / text.height)
}

fn is_cut_off(text: &Text, row: &[&Text], page: Rect) -> bool {
    let ([start, end], string) = (overshoots(text, page), text.string.as_str());
    let is_numeral = |it: char| it.is_ascii_digit() || ",. ".contains(it);
    if text.is_exact() {
        let lost = LOST + FONT_SLACK * text.length / text.height;
        // A line on the edge loses half of each digit.
        let is_halved = start.min(end) > 0.0 && digits(text) > 0;
        let loses = start > lost && string.starts_with(is_numeral) || end > lost && string.ends_with(is_numeral);
        if page.overlaps(text.bounds()) && (loses || is_halved) {
            return true;
        }
    }
    // Touching the edge proves nothing: an image may be cropped tightly, and a PDF drops glyphs that are off its page.
    // So require a sign of loss: a leading comma or `00`, or fewer digits than all the other labels.
    let is_headless = matches!(string.as_bytes(), [b',', b'0'..=b'9', ..] | [b'0', b'0', ..]);
    let others = || row.iter().filter(|it| !std::ptr::eq(**it, text));
    let is_short =
        others().count() > 2 && others().all(|it| it.string.chars().all(is_numeral) && digits(it) > digits(text));
    let is_inside_of_a_number = start > -TOUCHING && is_headless || end > -TOUCHING && is_short && digits(text) > 1;
    text.angle == 0.0 && string.chars().all(is_numeral) && is_inside_of_a_number
}

fn overlap(a: &Text, b: &Text) -> bool {
    let (offset, direction): (Vec2, Vec2) = (b.centre - a.centre, a.direction());
    a.is_parallel(b)
        && offset.dot(direction).abs() < (1.0 - FONT_SLACK) * a.length.midpoint(b.length)
        && offset.cross(direction).abs() < LINE_SPACING * a.height.min(b.height)
        && a.string != b.string
        // An index, an exponent or the axis's title is of another size, and out of line with the labels.
        && disparity(a.height, b.height) < SAME_SIZE
        && (offset.y.abs() < SAME_SIZE * a.height || (0..2).any(|end| (a.ends()[end].x - b.ends()[end].x).abs() < SAME_SIZE * a.height) || a.is_slanted())
}

pub fn find_flaws(page: Rect, texts: &[&Text], panel: &mut Panel) {
    let Some(plot) = panel.region.filter(|_| panel.chart_type.is_none_or(|it| it.has_axes())) else { return };
    for axis in [AxisName::X, AxisName::Y1, AxisName::Y2] {
        let row = along(texts, plot, axis);
        let flawed = |text: &&Text| FlawedLabel {
            axis,
            text: Some(text.string.clone()).filter(|it| !it.contains(OVERPRINTED)).unwrap_or_default(),
            region: Some(text.bounds().intersect(page)),
        };
        // One label that starts with two zeros may be a time of day.
        let cut: Vec<&&Text> = row.iter().filter(|text| is_cut_off(text, &row, page)).collect();
        let is_shown = cut.len() > 1 || cut.iter().any(|text| text.is_exact() || !text.string.starts_with('0'));
        panel.appearance.cut_off.extend(cut.into_iter().filter(|_| is_shown).map(flawed));

        let overprints = |text: &Text| text.string.matches(OVERPRINTED).count();
        let runs_into =
            |text: &&&Text| overprints(text) > 0 || text.is_exact() && row.iter().any(|it| overlap(text, it));
        let overlapping: Vec<&&Text> = row.iter().filter(runs_into).collect();
        let is_shown = overlapping.iter().map(|text| overprints(text).max(1)).sum::<usize>() > 1;
        panel.appearance.overlapping.extend(overlapping.into_iter().filter(|_| is_shown).map(flawed));
    }
}
