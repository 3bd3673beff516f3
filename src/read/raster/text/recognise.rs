//! Text recognition: reads each detected line. `training/recogniser.py` defines the network.

use std::sync::LazyLock;

use image::GrayImage;

use super::crop::{self, Crop, Fit, HEIGHT};
use super::{ctc, lookalikes, script};
use crate::read::ReadError;
use crate::read::raster::runtime::{Network, Planes};
use crate::scene::{OVERPRINTED, RIGHT_TO_LEFT_WORD, Text, UNREAD_WORD};

thread_local! {
    static NETWORK: Network = const { Network::new(include_bytes!("../../../../models/recogniser.onnx")) };
}
static ALPHABET: LazyLock<Vec<char>> =
    LazyLock::new(|| include_str!("../../../../models/alphabet.txt").chars().collect());

/// The network's output symbol for upside-down text.
const UPSIDE_DOWN: char = '⟲';
/// Its symbol for a word in a right-to-left script.
const LEFTWARD: char = '←';
/// Its symbol for labels printed over each other.
const OVERLAPPING: char = '▒';
/// Crops are batched side by side, `GAP` pixels apart, in strips of about `STRIP` pixels that fit the CPU cache.
const GAP: usize = 8;
const STRIP: usize = 1024;
/// Input columns per output column. Each output column holds two CTC steps.
const STRIDE: usize = 4;
/// The cap on OCR confidence, since 1 means exact text from a vector file.
const SUREST: f64 = 0.999;

/// Whether a reading is text the right way up.
pub fn is_legible(reading: &str) -> bool {
    !reading.is_empty() && !reading.contains(UPSIDE_DOWN)
}

/// Fills in each line's string and confidence, reading in the direction of its angle.
pub fn read(page: &GrayImage, lines: &mut [Text]) -> Result<(), ReadError> {
    read_as(page, lines, Fit::USUAL)
}

pub fn read_as(page: &GrayImage, lines: &mut [Text], fit: Fit) -> Result<(), ReadError> {
    let mut strip: Vec<(&mut Text, Crop)> = Vec::new();
    let room = |strip: &[(&mut Text, Crop)]| strip.iter().map(|it| it.1.width + GAP).sum::<usize>();
    for line in &mut *lines {
        let crop = crop::cut(page, line, fit);
        strip.push((line, crop));
        if room(&strip) > STRIP {
            read_strip(std::mem::take(&mut strip))?;
        }
    }
    if !strip.is_empty() {
        read_strip(strip)?;
    }
    for line in lines.iter_mut().filter(|line| line.string.starts_with(|it: char| it.is_ascii_digit())) {
        line.runners_up.extend(crop::has_dash_before(page, line).then(|| format!("-{}", line.string)));
    }
    Ok(())
}

fn read_strip(strip: Vec<(&mut Text, Crop)>) -> Result<(), ReadError> {
    let slot = |crop: &Crop| (crop.width + 1).next_multiple_of(STRIDE);
    let columns = strip.iter().map(|it| slot(&it.1) + GAP).sum();
    let (mut values, mut left) = (vec![0.0; HEIGHT * columns], GAP / 2);
    for (_, crop) in &strip {
        for (target, row) in values.chunks_exact_mut(columns).zip(crop.ink.chunks_exact(crop.width)) {
            target[left + 1..][..crop.width].copy_from_slice(row);
        }
        left += slot(crop) + GAP;
    }
    let [output] = NETWORK.with(|network| network.run(Planes { rows: HEIGHT, columns, values }))?;
    // Each column of the output holds two steps: the planes of the first, and then those of the second.
    let halves = output.values.chunks_exact((ALPHABET.len() + 1) * output.columns);
    let halves: Vec<Vec<ctc::Step>> = halves.map(|planes| ctc::steps(planes, output.columns)).collect();
    let mut first = GAP / 2 / STRIDE;
    for (line, crop) in strip {
        let own = first..first + slot(&crop) / STRIDE;
        first = own.end + GAP / STRIDE;
        let steps = own.flat_map(|column| halves.iter().map(move |half| &half[column]));
        spell(line, distinct(ctc::decode(steps)));
    }
    Ok(())
}

/// Whether each word is all capitals, all digits, or small letters after its first.
fn is_spelt_plainly(text: &str) -> bool {
    text.split(|it: char| !it.is_alphanumeric()).all(|word| {
        let is_capitalised = word.chars().skip(1).all(char::is_lowercase);
        is_capitalised || word.chars().all(char::is_uppercase) || word.starts_with(|it: char| it.is_ascii_digit())
    })
}

/// A string and its probability.
type Recognition = (String, f32);

/// Turns class sequences into strings, in the beam's order, merging those that differ only in spaces.
fn distinct(sequences: Vec<(Vec<ctc::Class>, f32)>) -> Vec<Recognition> {
    let mut readings: Vec<Recognition> = Vec::new();
    for (classes, probability) in sequences {
        let text: String = classes.iter().map(|&class| ALPHABET[usize::from(class) - 1]).collect();
        let text = lookalikes::resolve(text);
        let text = text.replace(LEFTWARD, &String::from_iter([UNREAD_WORD, RIGHT_TO_LEFT_WORD]));
        let text = text.replace(OVERLAPPING, &String::from_iter([UNREAD_WORD, OVERPRINTED]));
        match readings.iter_mut().find(|known| unspaced(&known.0).eq(unspaced(&text))) {
            Some(known) => known.1 += probability,
            None => readings.push((text.trim().to_owned(), probability)),
        }
    }
    // A reading that mixes scripts within a word is wrong, however likely its shapes are.
    if readings.iter().any(|it| script::is_coherent(&it.0)) {
        readings.retain(|it| script::is_coherent(&it.0));
    }
    readings.sort_by(|a, b| b.1.total_cmp(&a.1));
    readings
}

fn unspaced(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|it| *it != ' ')
}

/// Moves a plausibly capitalised reading to the front if it is likely enough: `w` and `W`, or `l`, `I` and `1`, differ
/// by a pixel.
fn prefer_a_word(readings: &mut [Recognition]) {
    let Some((first, most)) = readings.first() else { return };
    let is_wordy = 3 * first.chars().filter(char::is_ascii_lowercase).count() >= first.len();
    let is_word =
        |it: &Recognition| is_wordy && it.1 > 0.1 * most && it.0.len() == first.len() && is_spelt_plainly(&it.0);
    if let Some(at) = readings.iter().position(is_word) {
        readings[..=at].rotate_right(1);
    }
}

/// Sets a line's string, confidence and runners-up.
fn spell(line: &mut Text, mut readings: Vec<Recognition>) {
    let chance_of = |readings: &[Recognition], part: fn(&str) -> String| -> f32 {
        readings.iter().filter(|it| part(&it.0) == part(&readings[0].0)).map(|it| it.1).sum()
    };
    let digits = chance_of(&readings, |text| text.chars().filter(|it| it.is_ascii_digit() || *it == '%').collect());
    // Renormalise over the readings that survived the beam, but at most double the probability.
    line.digit_confidence = f64::from(digits / readings.iter().map(|it| it.1).sum::<f32>().max(0.5)).min(SUREST);
    prefer_a_word(&mut readings);
    // `Dec` and `DeC` are one word, but `5m` and `5M` are two numbers.
    let word = |text: &str| if text.starts_with(char::is_alphabetic) { text.to_lowercase() } else { text.to_owned() };
    line.confidence = f64::from(chance_of(&readings, word)).min(SUREST);
    let mut strings = readings.into_iter().map(|it| it.0);
    line.string = strings.next().unwrap_or_default();
    line.runners_up = strings.filter(|text| is_legible(text)).collect();
    // A tick mark at the edge of a crop looks like a minus sign, so also offer the string without it.
    let undashed = [line.string.strip_prefix('-'), line.string.strip_suffix('-')];
    line.runners_up.extend(undashed.into_iter().flatten().map(str::to_owned));
}
