//! Corrects OCR errors in tick labels by checking the labels against each other.
//!
//! A misread digit looks just like a misleading axis. Where most labels agree on a scale, an outlier's alternative
//! readings are tried, and it is blanked if none fits and its confidence is low.

use crate::label::value_of;
use crate::model::Tick;
use crate::scale::{Explanation, Order, Scale};

/// OCR is almost never wrong above this confidence.
const CERTAIN: f64 = 0.98;
/// The confidence given to labels that together fit a scale.
const CORROBORATED: f64 = 0.99;
/// The confidence given to a label whose spelling its neighbours confirm, such as a month among months.
const SPELT: f64 = 0.95;
/// The minimum support for a scale: two first readings, worth 1 each, and one alternative reading, worth 0.7.
const LEAST_SUPPORT: f64 = 2.7;
/// Trial scales are drawn through each label and each of this many following labels.
const PARTNERS: usize = 4;

/// Corrects the labels in place. `runners_up` has each label's alternative OCR readings.
pub fn proofread(ticks: &mut [Tick], runners_up: &[&[String]], slack: f64) {
    if ticks.iter().all(|tick| tick.label.confidence == 1.0) {
        return;
    }
    // Among numbers, the letter O is a misread zero.
    if 2 * ticks.iter().filter(|tick| value_of(&tick.label.text).is_some()).count() > ticks.len() {
        for tick in ticks.iter_mut().filter(|tick| tick.label.text.eq_ignore_ascii_case("o")) {
            (tick.label.text, tick.label.confidence) = ("0".into(), tick.label.confidence.max(SPELT));
        }
    }
    let fits = |it: &Explanation| it.scale.is_some() && it.ticks.len() >= 3;
    for mend in [mend_numbers, mend_one] {
        if Explanation::of_ticks(ticks, slack, 0).as_ref().is_some_and(fits) {
            break;
        }
        mend(ticks, runners_up, slack);
    }
    mend_signs(ticks, runners_up, slack);
    let Some(mended) = Explanation::of_ticks(ticks, slack, 0) else { return };
    // An OCR error seldom produces another valid month or Likert step.
    if mended.ticks.len() > 3 && ticks.iter().all(|tick| !tick.label.text.contains(|it: char| it.is_ascii_digit())) {
        ticks
            .iter_mut()
            .filter(|tick| tick.label.confidence > 0.4)
            .for_each(|tick| tick.label.confidence = tick.label.confidence.max(SPELT));
    }
    // OCR can read three markers or icons as digits that fit a scale, but not with high confidence.
    let legible = ticks.iter().filter(|tick| !tick.label.text.is_empty());
    if fits(&mended) && legible.map(|tick| tick.label.confidence).sum::<f64>() > 2.4 {
        ticks.iter_mut().for_each(|tick| tick.label.confidence = tick.label.confidence.max(CORROBORATED));
    }
}

/// OCR confuses minus signs and tick marks. If the axis descends and most labels have an alternative reading of the
/// opposite sign, flips all signs.
fn mend_signs(ticks: &mut [Tick], runners_up: &[&[String]], slack: f64) {
    if Explanation::of_ticks(ticks, slack, 0).is_none_or(|it| it.order != Order::Descending) {
        return;
    }
    let value = |tick: &Tick| value_of(&tick.label.text).filter(|value| *value != 0.0);
    let signed = || ticks.iter().zip(runners_up).filter_map(|(tick, others)| Some((value(tick)?, *others)));
    // A short dash may be too faint to detect, so a majority is enough.
    let doubted = signed().filter(|(value, others)| others.iter().any(|other| value_of(other) == Some(-value)));
    if 2 * doubted.count() > signed().count() {
        for tick in ticks {
            let sign = if value(tick).is_some() && !tick.label.text.starts_with('-') { "-" } else { "" };
            tick.label.text = format!("{sign}{}", tick.label.text.trim_start_matches('-'));
        }
    }
}

/// A RANSAC-style search for the linear or log scale that most labels agree on. Gives the index of each label's
/// agreeing reading (0 is the first), or `None` if support is too low.
fn consensus(ticks: &[Tick], runners_up: &[&[String]], slack: f64) -> Option<Vec<Option<usize>>> {
    let readings = |index: usize| std::iter::once(&ticks[index].label.text).chain(runners_up[index]);
    let mut best: (f64, Vec<Option<usize>>) = (0.0, Vec::new());
    for warp in [|value| value, f64::log10] {
        let values: Vec<Vec<Option<f64>>> =
            (0..ticks.len()).map(|index| readings(index).map(|it| value_of(it).map(warp)).collect()).collect();
        for (a, b) in (0..ticks.len().min(40)).flat_map(|a| (a + 1..ticks.len()).take(PARTNERS).map(move |b| (a, b))) {
            let Some((from, to)) = values[a][0].zip(values[b][0]) else { continue };
            let apart = ticks[b].position - ticks[a].position;
            let agrees = |value: f64, place: f64| {
                let steps = (value - from) / (to - from);
                steps.is_finite()
                    && (ticks[a].position + steps * apart - place).abs()
                        <= (slack * (0.5 + 0.5 * (steps - 0.5).abs())).min(0.25)
            };
            let choose = |(values, tick): (&Vec<Option<f64>>, &Tick)| {
                values.iter().position(|it| it.is_some_and(|it| agrees(it, tick.position)))
            };
            let choices: Vec<Option<usize>> = values.iter().zip(ticks).map(choose).collect();
            let support: f64 = choices.iter().flatten().map(|&choice| if choice == 0 { 1.0 } else { 0.7 }).sum();
            if support > best.0 {
                best = (support, choices);
            }
        }
    }
    let (support, choices) = best;
    (support >= LEAST_SUPPORT.max(0.55 * ticks.len() as f64)).then_some(choices)
}

/// Replaces each number by the reading that fits the consensus scale, and blanks likely misreadings that have none.
fn mend_numbers(ticks: &mut [Tick], runners_up: &[&[String]], slack: f64) {
    let Some(choices) = consensus(ticks, runners_up, slack) else { return };
    let readings = |index: usize| std::iter::once(&ticks[index].label.text).chain(runners_up[index]);
    // Two confident neighbouring outliers that keep the order suggest an uneven axis, not OCR errors.
    let is_stray = |index: usize| choices[index] != Some(0) && ticks[index].label.confidence > 0.6;
    let is_stretch = (1..ticks.len()).any(|index| {
        is_stray(index - 1)
            && is_stray(index)
            && ticks[index - 1].label.confidence.max(ticks[index].label.confidence) >= CERTAIN
    });
    if is_stretch && Explanation::of_ticks(ticks, slack, 0).is_some_and(|it| it.order.is_one_way()) {
        return;
    }
    let mut mended = ticks.to_vec();
    for (index, choice) in choices.iter().enumerate() {
        mended[index].label.text =
            choice.and_then(|choice| readings(index).nth(choice)).unwrap_or(&ticks[index].label.text).clone();
    }
    let agreeing = || mended.iter().zip(&choices).filter(|it| it.1.is_some()).map(|it| it.0);
    let agreed: Vec<(f64, f64)> =
        agreeing().filter_map(|tick| Some((value_of(&tick.label.text)?, tick.position))).collect();
    let model = agreeing().map(|tick| tick.label.text.clone()).max_by_key(String::len).unwrap_or_default();
    let line = Scale::linear_within(&agreed, slack);
    let mut strays: Vec<usize> = (0..ticks.len()).filter(|&index| choices[index].is_none()).collect();
    strays.retain(|&index| {
        let expected = line.and_then(|line| written_like(&model, line, &agreed, ticks[index].position, slack));
        let whole = expected.filter(|expected| is_clipped(&ticks[index].label.text, expected));
        whole.map(|whole| mended[index].label.text = whole).is_none()
    });
    // Confident outliers that keep the order are what an uneven axis looks like, so they stay. But a label that lacks
    // the others' percent sign was cut short, whatever its confidence.
    let is_cut = |index: usize| {
        model.ends_with('%')
            && !ticks[index].label.text.ends_with('%')
            && value_of(&ticks[index].label.text) != Some(0.0)
    };
    let sure = |index: &usize| ticks[*index].label.confidence >= CERTAIN && !is_cut(*index);
    let in_order = Explanation::of_ticks(&mended, slack, 0).is_some_and(|it| it.order.is_one_way());
    let all_sure = strays.iter().all(sure);
    if !(in_order && strays.iter().any(sure) || all_sure && strays.len() > 1) {
        // A word among numbers, such as `More`, is no misreading.
        let doubtful = |index: &&usize| !sure(index) || value_of(&ticks[**index].label.text).is_some();
        strays.iter().filter(doubtful).for_each(|&index| mended[index].label.text.clear());
    }
    ticks.clone_from_slice(&mended);
}

/// The label expected at `position`, with the decimals of `model`. `None` unless `model` is a plain number and the
/// position is a whole number of steps along the scale.
fn written_like(model: &str, line: Scale, agreed: &[(f64, f64)], position: f64, slack: f64) -> Option<String> {
    let step = agreed.windows(2).map(|pair| (pair[1].0 - pair[0].0).abs()).reduce(f64::min)?;
    let value = agreed[0].0 + ((line.value(position)? - agreed[0].0) / step).round() * step;
    let decimals = model.split_once('.').map_or(0, |it| it.1.len());
    (model.parse::<f64>().is_ok() && (line.place(value) - position).abs() <= slack)
        .then(|| format!("{value:.decimals$}"))
}

/// Whether `reading` is `whole` with at most two characters lost, such as a faint decimal point or a cropped end.
fn is_clipped(reading: &str, whole: &str) -> bool {
    let mut rest = whole.chars();
    !reading.is_empty() && reading.len() + 2 >= whole.len() && reading.chars().all(|char| rest.any(|it| it == char))
}

/// For dates, bins and words: tries alternatives for the least confident labels, and keeps the first that improves the
/// axis.
fn mend_one(ticks: &mut [Tick], runners_up: &[&[String]], slack: f64) {
    let merit =
        |ticks: &[Tick]| Explanation::of_ticks(ticks, slack, 0).map(|it| (it.scale.is_some(), it.order.is_one_way()));
    let before = merit(ticks);
    let mut doubtful: Vec<usize> = (0..ticks.len()).filter(|&index| ticks[index].label.confidence < CERTAIN).collect();
    doubtful.sort_by(|&a, &b| ticks[a].label.confidence.total_cmp(&ticks[b].label.confidence));
    for index in doubtful.into_iter().take(3) {
        let blank = (before.is_some() && ticks.len() > 3).then(String::new);
        for other in runners_up[index].iter().take(4).cloned().chain(blank) {
            let first = std::mem::replace(&mut ticks[index].label.text, other);
            if merit(ticks).is_some_and(|after| after.1 && Some(after) > before) {
                return;
            }
            ticks[index].label.text = first;
        }
    }
}
