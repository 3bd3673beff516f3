//! Reads a chart's tick labels and their positions, using DePlot with the axis adapter.

use image::RgbImage;
use kurbo::{Rect, Size};

use super::decoder::{Decoder, DecoderPrompt};
use super::model::Graphs;
use super::patches::PatchGrid;
use super::{DeplotError, expected, sieve, ticks, tokens};
use crate::label::value_of;
use crate::model::{Axis, AxisName, Placement, Tick};
use crate::read::ReadError;

/// A label with this many tokens is runaway decoding, and is dropped.
const MOST_TOKENS: usize = 32;
/// The cap on confidence, since 1 means exact text from a vector file.
const SUREST: f64 = 0.999;
/// The label that the scale predicts replaces DePlot's first reading if it has this share of that one's probability.
const PLAUSIBLE: f64 = 0.002;
/// A label with less confidence is dropped as noise, unless it fits the scale.
const LEAST_CONFIDENCE: f64 = 0.15;
/// The uncertainty of a tick's position, in patches.
const SLACK: f64 = 0.5;

/// One tick label, in the picture's pixels.
struct FoundLabel {
    axis: AxisName,
    focus: Vec<f32>,
    text: String,
    confidence: f64,
    /// Whether it lies on the scale of the other numbers.
    fits: bool,
    /// Its tick's x, or -y on a vertical axis.
    place: f64,
    /// The box around its patches.
    region: Rect,
}

/// Reads the axes within `view`. Their positions are in the whole image's pixels.
pub fn read(model: &mut Graphs, image: &RgbImage, view: Rect) -> Result<Vec<Axis>, ReadError> {
    let [left, top, width, height] = [view.x0, view.y0, view.width(), view.height()].map(|it| it as u32);
    let grid = PatchGrid::of(&image::imageops::crop_imm(image, left, top, width, height).to_image());
    let kept = sieve::sift(&grid)?;
    if kept.numbers.is_empty() {
        return Ok(Vec::new());
    }
    let (mut decoder, votes) = model.for_axes(&grid, &kept)?;
    let groups = ticks::group(&votes);
    let questions: Vec<_> =
        groups.iter().map(|group| DecoderPrompt { focus: group.focus(&votes), dictated: None }).collect();
    let answers = decoder.write(&questions, tokens::CELL_END, MOST_TOKENS)?;

    let patch = Size::new(view.width() / grid.columns as f64, view.height() / grid.rows as f64);
    let cell = |[column, row]: [usize; 2]| {
        Rect::from_origin_size((view.x0 + column as f64 * patch.width, view.y0 + row as f64 * patch.height), patch)
    };
    let labels = groups.iter().zip(questions).zip(answers).map(|((group, question), answer)| FoundLabel {
        focus: question.focus,
        axis: group.axis,
        text: if answer.stop.is_some() {
            String::new()
        } else {
            tokens::plain(&tokens::text(&answer.tokens)).replace('\n', " ")
        },
        confidence: answer.probability.min(SUREST),
        fits: false,
        place: match group.axis {
            AxisName::X => view.x0 + group.place * patch.width,
            _ => -(view.y0 + group.place * patch.height),
        },
        region: group.cells(&votes).map(cell).reduce(|a, b| a.union(b)).unwrap_or_default(),
    });
    let mut labels: Vec<FoundLabel> = labels.filter(|label| !label.text.is_empty()).collect();
    labels.dedup_by(|a, b| a.axis == b.axis && a.text == b.text && a.region.overlaps(b.region));
    reconsider(&mut labels, &mut decoder)?;
    labels.retain(|label| label.fits || label.confidence > LEAST_CONFIDENCE);
    let axes = labels.chunk_by(|a, b| a.axis == b.axis).filter_map(|labels| axis(labels, SLACK * patch.max_side()));
    Ok(named(axes.collect()))
}

/// Rescores each label that is off the scale of the others, by forcing DePlot to decode the text that would fit.
fn reconsider(labels: &mut [FoundLabel], decoder: &mut Decoder) -> Result<(), DeplotError> {
    let proposals = labels.chunk_by(|a, b| a.axis == b.axis).flat_map(|labels| {
        let read: Vec<(&str, f64)> = labels.iter().map(|label| (label.text.as_str(), label.place)).collect();
        expected::labels(&read).unwrap_or_else(|| vec![None; labels.len()])
    });
    let proposals: Vec<Option<String>> = proposals.collect();
    let (mut strays, mut questions) = (Vec::new(), Vec::new());
    for (label, proposal) in labels.iter_mut().zip(proposals).filter(|it| it.1.is_some()) {
        label.fits = proposal.as_ref() == Some(&label.text);
        if !label.fits {
            questions.push(DecoderPrompt { focus: label.focus.clone(), dictated: proposal });
            strays.push(label);
        }
    }
    let answers = decoder.write(&questions, tokens::CELL_END, MOST_TOKENS)?;
    for ((label, question), answer) in strays.into_iter().zip(questions).zip(answers) {
        if let Some(text) = question.dictated.filter(|_| answer.probability > PLAUSIBLE * label.confidence) {
            (label.text, label.confidence, label.fits) = (text, answer.probability.min(SUREST), true);
        }
    }
    Ok(())
}

/// Renames a lone Y2 axis to Y1. Beside a Y1, drops a Y2 that is not mostly numbers, since that is a legend.
fn named(mut axes: Vec<Axis>) -> Vec<Axis> {
    let has_first = axes.iter().any(|axis| axis.name == AxisName::Y1);
    if let Some(mut second) = axes.pop_if(|axis| axis.name == AxisName::Y2) {
        let numbers = second.ticks.iter().filter(|tick| value_of(&tick.label.text).is_some()).count();
        second.name = if has_first { AxisName::Y2 } else { AxisName::Y1 };
        axes.extend((!has_first || 2 * numbers > second.ticks.len()).then_some(second));
    }
    axes
}

/// Builds an axis from two or more labels. Positions are in units of the gap between the first two.
fn axis(labels: &[FoundLabel], slack: f64) -> Option<Axis> {
    let rounded = |number: f64| (number * 1e4).round() / 1e4 + 0.0;
    let (origin, unit) = (rounded(labels[0].place), rounded(labels.get(1)?.place - labels[0].place));
    let tick = |label: &FoundLabel| Tick {
        label: crate::model::Label { text: label.text.clone(), confidence: rounded(label.confidence), drawn: None },
        position: rounded((label.place - origin) / unit),
    };
    let region = labels.iter().map(|label| label.region).reduce(|a, b| a.union(b))?;
    let placement = Placement { region, origin, unit, slack: rounded(slack / unit), ruled: false, breaks: Vec::new() };
    (unit > 0.0).then(|| Axis {
        name: labels[0].axis,
        declared: None,
        ticks: labels.iter().map(tick).collect(),
        title: String::new(),
        offset: String::new(),
        placement: Some(placement),
    })
}
