//! OCR retries for low-confidence text: headlines and large numbers, condensed fonts, and text in boxes.

use image::GrayImage;

use super::crop::Fit;
use super::{detect, recognise, supersede};
use crate::read::ReadError;
use crate::scene::{Text, UNREAD_WORD};

/// The digit confidence below which a line is retried.
const SURE: f64 = 0.9;
/// Bounds the work on photographs, in which hundreds of specks pass for text.
const MOST_RETRIED: usize = 16;
/// The alternative crops: one stretched wider, one with its top and bottom blanked, and one for condensed fonts.
const FITS: [Fit; 3] =
    [Fit { stretch: 1.35, span: 1.0 }, Fit { stretch: 1.1, span: 0.72 }, Fit { stretch: 1.8, span: 0.9 }];

/// Reruns detection at a smaller scale if some low-confidence text is too large for the detector.
pub fn large(page: &GrayImage, texts: &mut Vec<Text>) -> Result<(), ReadError> {
    // The height in `page` of text that is about 18 pixels high in the detector's first pass.
    let least = ((page.len() as f64).sqrt() / 32.0).max(18.0);
    let doubtful = texts.iter().filter(|text| text.confidence < 0.7 && text.height > least && text.angle == 0.0);
    let Some(height) = doubtful.map(|text| text.height).reduce(f64::max) else { return Ok(()) };
    let mut found = detect::lines_of_height(page, height)?;
    found.retain(|text| text.height > 0.8 * least && text.angle == 0.0);
    recognise::read(page, &mut found)?;
    for text in found.into_iter().filter(|text| text.confidence > 0.3 && !text.string.is_empty()) {
        supersede(texts, text, |old, new| old.confidence > new.confidence && old.length > 0.5 * new.length);
    }
    Ok(())
}

/// The network is often sure that very narrow digits are a script that it does not read, so such a reading counts for
/// less. A stretched crop must still be read with high confidence to beat it.
fn merit(text: &Text) -> f64 {
    if text.string.contains(UNREAD_WORD) { text.confidence.min(SURE) } else { text.confidence }
}

/// Rereads short, low-confidence lines with each of the `FITS`, and keeps the most confident result. Its confidence is
/// discounted unless two crops agree.
pub fn doubtful(page: &GrayImage, texts: &mut [Text]) -> Result<(), ReadError> {
    let is_worth_it = |text: &&mut Text| {
        (text.confidence < 0.75 || text.digit_confidence < SURE || text.string.contains(UNREAD_WORD))
            && (1.2..9.0).contains(&(text.length / text.height))
            && text.height > 4.5
    };
    let mut doubtful: Vec<&mut Text> = texts.iter_mut().filter(is_worth_it).collect();
    doubtful.sort_by(|a, b| (b.height * (0.2 + b.confidence)).total_cmp(&(a.height * (0.2 + a.confidence))));
    doubtful.truncate(MOST_RETRIED);
    let mut tries = FITS.map(|_| doubtful.iter().map(|text| (**text).clone()).collect::<Vec<Text>>());
    for (lines, fit) in tries.iter_mut().zip(FITS) {
        recognise::read_as(page, lines, fit)?;
    }
    for (at, text) in doubtful.into_iter().enumerate() {
        let all = [&*text, &tries[0][at], &tries[1][at], &tries[2][at]];
        let Some(best) =
            all.into_iter().filter(|it| recognise::is_legible(&it.string)).max_by(|a, b| merit(a).total_cmp(&merit(b)))
        else {
            continue;
        };
        let is_seconded = all.iter().filter(|it| it.string == best.string).count() > 1;
        let mut better = best.clone();
        if !is_seconded {
            better.confidence = text.confidence.max(0.85 * better.confidence);
            better.digit_confidence *= 0.85;
        }
        better.runners_up.extend((better.string != text.string).then(|| text.string.clone()));
        *text = better;
    }
    Ok(())
}
