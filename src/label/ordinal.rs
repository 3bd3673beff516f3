//! Words with a natural order: Likert scales, sizes, seasons, releases, `Week 3`.

use std::sync::LazyLock;

use super::{Kind, Labels, Reading, cycle};

/// Each scale lists its steps from low to high, separated by commas. Synonyms are joined by `/`.
const SCALES: &[&str] = &[
    "strongly disagree/disagree strongly/completely disagree, disagree, somewhat disagree/slightly disagree/tend to disagree,
     neutral/undecided/neither/neither agree nor disagree, somewhat agree/slightly agree/tend to agree, agree,
     strongly agree/agree strongly/completely agree",
    "very dissatisfied/very unsatisfied, dissatisfied/unsatisfied, somewhat dissatisfied, neutral, somewhat satisfied,
     satisfied, very satisfied",
    "very unlikely, unlikely, somewhat unlikely, neutral, somewhat likely, likely, very likely",
    "strongly oppose, oppose, somewhat oppose, neutral, somewhat support, support, strongly support",
    "not at all important/not important, slightly important, somewhat important/moderately important, important,
     very important, extremely important",
    "never, rarely/seldom, occasionally, sometimes, often/frequently, usually/very often, always",
    "terrible/very poor/very bad, poor/bad, fair/ok/okay, good, very good, excellent",
    "very low, low, medium/med/mid/middle/moderate, high, very high",
    "very easy, easy, medium/moderate, hard/difficult, very hard/very difficult",
    "mild, moderate, severe",
    "xxs, xs, s, m, l, xl, xxl/2xl, xxxl/3xl",
    "tiny/extra small, small, medium, large, extra large/huge",
    "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth",
    "i, ii, iii, iv, v, vi, vii, viii, ix, x, xi, xii",
    "daily, weekly, monthly, quarterly, yearly/annually",
];

const SEASONS: &str = "winter, spring, summer, autumn/fall";

/// Each word of a scale, with its step.
fn steps(scale: &'static str) -> Vec<(&'static str, f64)> {
    let steps =
        scale.split(',').zip(0..).flat_map(|(step, at)| step.trim().split('/').map(move |word| (word, f64::from(at))));
    steps.collect()
}

fn step(steps: &[(&str, f64)], text: &str) -> Option<f64> {
    steps.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|it| it.1)
}

/// The number after one of these words, as in `Week 3`.
fn counted(text: &str, words: &[&str]) -> Option<f64> {
    let text = text.to_lowercase();
    words.iter().find_map(|word| text.strip_prefix(word)?.trim().parse::<u32>().ok()).map(f64::from)
}

/// The `3` of `3rd`, `Grade 3` or `Round 3`.
fn placed(text: &str) -> Option<f64> {
    let ordinal = ["st", "nd", "rd", "th"].iter().find_map(|ending| text.strip_suffix(ending)?.parse::<u32>().ok());
    ordinal.map(f64::from).or_else(|| counted(text, &["grade", "round"]))
}

/// Version numbers such as `3.9`, `3.10`, `3.11`, which would be out of order as decimals.
fn versions(labels: &Labels) -> Option<Reading> {
    let parsed = labels.parse(|text| {
        let (major, minor) = text.split_once('.')?;
        Some((major.parse::<u32>().ok()?, minor.parse::<u8>().ok()?))
    })?;
    let known: Vec<_> = parsed.iter().flatten().collect();
    let passes_ten = known
        .windows(2)
        .any(|pair| pair[0].0 == pair[1].0 && (6..10).contains(&pair[0].1) && (10..14).contains(&pair[1].1));
    let values = parsed.iter().map(|it| it.map(|(major, minor)| f64::from(major) * 256.0 + f64::from(minor)));
    passes_ten.then(|| Reading::new(Kind::Ordinal, values.collect()))
}

/// Limits that all point one way, such as `>0.5`, `>1`, `>2.5`.
fn thresholds(labels: &Labels) -> Option<Reading> {
    let limits = |signs: [char; 2]| {
        labels.parse(|text| super::value_of(text.strip_prefix(signs)?.trim_start_matches(['=', ' '])))
    };
    [['>', '≥'], ['<', '≤']].into_iter().find_map(limits).map(|values| Reading::new(Kind::Ordinal, values))
}

pub fn read(labels: &Labels) -> Vec<Reading> {
    static STEPS: LazyLock<Vec<Vec<(&str, f64)>>> = LazyLock::new(|| SCALES.iter().copied().map(steps).collect());
    let worded = STEPS.iter().filter_map(|scale| labels.parse(|text| step(scale, text)));
    let seasons = steps(SEASONS);
    let seasons = labels.parse(|text| step(&seasons, text)).map(|values| cycle::unwrap(&values, 4.0));
    let ordered = worded.chain(seasons).chain(labels.parse(placed)).map(|values| Reading::new(Kind::Ordinal, values));
    let mut readings: Vec<Reading> = ordered.chain(versions(labels)).chain(thresholds(labels)).collect();
    for words in [&["week", "wk", "w"][..], &["day"], &["month"], &["year"]] {
        if let Some(values) = labels.parse(|text| counted(text, words)) {
            let elapsed = Reading::new(Kind::Time, values);
            readings.extend(cycle::of_counters(&elapsed));
            readings.push(elapsed);
        }
    }
    readings
}
