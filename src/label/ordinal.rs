//! Labels with an order but no distances: Likert scales, sizes, versions, `Week 3`.

use super::{Kind, Labels, Reading};

/// Steps from low to high. Words that share a step are joined by `/`.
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
    "daily, weekly, monthly, quarterly, yearly/annually",
];

fn step(scale: &str, text: &str) -> Option<f64> {
    let names = |step: &str| step.trim().split('/').any(|word| word.eq_ignore_ascii_case(text));
    scale.split(',').position(names).map(|step| step as f64)
}

/// The `3` of `Week 3` or of `3rd`.
fn counted(text: &str) -> Option<f64> {
    let text = text.to_lowercase();
    let after = ["week", "wk", "day", "month", "year", "grade", "round"].iter().find_map(|it| text.strip_prefix(it));
    let before = ["st", "nd", "rd", "th"].iter().find_map(|it| text.strip_suffix(it));
    after.or(before)?.trim().parse::<u32>().ok().map(f64::from)
}

/// Releases such as `3.9`, `3.10`, `3.11`, which are out of order as decimals.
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

pub fn read(labels: &Labels) -> Vec<Reading> {
    let worded = SCALES.iter().filter_map(|scale| labels.parse(|text| step(scale, text)));
    worded
        .chain(labels.parse(counted))
        .map(|values| Reading::new(Kind::Ordinal, values))
        .chain(versions(labels))
        .collect()
}
