//! What the lines of text say. `training/recogniser.py` defines the network.

use std::f64::consts::PI;
use std::sync::LazyLock;

use image::GrayImage;

use super::crop::{self, Crop, HEIGHT};
use super::ctc;
use super::runtime::{Network, Planes};
use crate::read::ReadError;
use crate::scene::Text;

thread_local! {
    static NETWORK: Network = const { Network::new(include_bytes!("../../../models/recogniser.onnx")) };
}
static ALPHABET: LazyLock<Vec<char>> = LazyLock::new(|| include_str!("../../../models/alphabet.txt").chars().collect());

/// What the network says of words that stand on their heads.
const UPSIDE_DOWN: char = '⟲';
/// Crops are read side by side, this far apart, in strips that fit the processor's cache.
const GAP: usize = 8;
const STRIP: usize = 1024;
/// The input columns to one of the output, which holds two steps.
const STRIDE: usize = 4;
/// Text from pixels is never as sure as text that a file spells out.
const SUREST: f64 = 0.999;

/// Fills in what each line says, and drops those that turn out to be no text.
pub fn read(page: &GrayImage, mut lines: Vec<Text>) -> Result<Vec<Text>, ReadError> {
    read_each(page, &mut lines)?;
    let is_upright = |line: &Text| line.angle.sin().abs() > 0.9;
    let merit =
        |line: &Text| if line.string.is_empty() || line.string.contains(UPSIDE_DOWN) { 0.0 } else { line.confidence };
    // `6` and `9` read well either way up, so an upright line's neighbours in its row have a say.
    let level = |a: &Text, b: &Text| {
        (a.centre.y - b.centre.y).abs() < a.length.max(b.length) / 2.0 && (a.height / b.height).ln().abs() < 0.3
    };
    let doubtful: Vec<&Text> = lines.iter().filter(|line| is_upright(line) && merit(line) < 0.9).take(200).collect();
    let retried: Vec<usize> = (0..lines.len())
        .filter(|&at| is_upright(&lines[at]) && doubtful.iter().any(|it| level(it, &lines[at])))
        .collect();
    let mut turned: Vec<Text> = retried
        .iter()
        .map(|&at| Text { angle: lines[at].angle - PI.copysign(lines[at].angle), ..lines[at].clone() })
        .collect();
    read_each(page, &mut turned)?;
    let gains: Vec<f64> = retried.iter().zip(&turned).map(|(&at, turned)| merit(turned) - merit(&lines[at])).collect();
    for (index, line) in turned.iter().enumerate() {
        let row = turned
            .iter()
            .zip(&gains)
            .filter(|(other, _)| level(line, other) && (line.length / other.length).ln().abs() < 1.0);
        let (sum, count) = row.fold((0.0, 0.0), |(sum, count), (_, gain)| (sum + gain, count + 1.0));
        if if count > 2.0 { sum / count } else { gains[index] } > 0.12 {
            lines[retried[index]] = line.clone();
        }
    }
    lines.retain(|line| merit(line) > 0.0);
    Ok(lines)
}

fn read_each(page: &GrayImage, lines: &mut [Text]) -> Result<(), ReadError> {
    let mut strip: Vec<(&mut Text, Crop)> = Vec::new();
    let room = |strip: &[(&mut Text, Crop)]| strip.iter().map(|it| it.1.width + GAP).sum::<usize>();
    for line in lines {
        let crop = crop::cut(page, line);
        strip.push((line, crop));
        if room(&strip) > STRIP {
            read_strip(std::mem::take(&mut strip))?;
        }
    }
    if strip.is_empty() { Ok(()) } else { read_strip(strip) }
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
    let output = NETWORK.with(|network| network.run(Planes { rows: HEIGHT, columns, values }))?;
    let classes = ALPHABET.len() + 1;
    let mut first = GAP / 2 / STRIDE;
    for (line, crop) in strip {
        let own = first..first + slot(&crop) / STRIDE;
        first = own.end + GAP / STRIDE;
        let logits: Vec<f32> =
            own.flat_map(|column| output.values[column..].iter().step_by(output.columns).copied()).collect();
        spell(line, ctc::decode(logits.chunks_exact(classes)));
    }
    Ok(())
}

/// Sets a line's string, confidence and runners-up.
fn spell(line: &mut Text, readings: Vec<(Vec<u8>, f32)>) {
    // Readings that differ only in their spaces say the same.
    let letters = |text: &str| text.replace(' ', "");
    let mut distinct: Vec<(String, f32)> = Vec::new();
    for (classes, probability) in readings {
        let text: String = classes.iter().map(|&class| ALPHABET[usize::from(class) - 1]).collect();
        match distinct.iter_mut().find(|known| letters(&known.0) == letters(&text)) {
            Some(known) => known.1 += probability,
            None => distinct.push((text.trim().to_owned(), probability)),
        }
    }
    let mut readings = distinct.into_iter();
    let (string, probability) = readings.next().unwrap_or_default();
    line.runners_up = readings.map(|it| it.0).filter(|text| !text.is_empty() && !text.contains(UPSIDE_DOWN)).collect();
    // A minus sign at the very end of a crop, and a tick mark there, are the same few pixels.
    if string.contains(|char: char| char.is_ascii_digit()) {
        line.runners_up.push(string.strip_prefix('-').map_or_else(|| format!("-{string}"), str::to_owned));
        line.runners_up.extend(string.strip_suffix('-').map(str::to_owned));
    }
    (line.string, line.confidence) = (string, f64::from(probability).min(SUREST));
}
