//! What must hold of every chart: its findings are its own however it is saved, and a true scale is never flagged.

use std::io::Cursor;

use chartlint::rules::Rules;
use chrono::{Days, Months, NaiveDate};
use image::imageops::{self, FilterType};
use image::{ImageFormat, RgbImage};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use regex::{Captures, Regex};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 8,
        ..Default::default()
    }
}

/// The rules that fire on a file that was read.
fn findings(bytes: &[u8]) -> Vec<String> {
    let figure = &chartlint::figures(bytes).unwrap()[0];
    assert!(!figure.chart.panels.is_empty(), "no chart was read");
    let found = Rules::load(&[]).unwrap().check(&figure.chart.panels, &figure.origin).unwrap();
    found.into_iter().map(|finding| finding.rule).collect()
}

/// The committed charts of a format, each with the findings that its name promises.
fn fixtures(extension: &str) -> Vec<(String, Vec<String>)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/charts")).unwrap();
    let mut names: Vec<String> = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(extension) && !name.starts_with("no-chart"));
    names.sort();
    let promised = |name: &str| name.split('.').take(1).filter(|rule| *rule != "clean").map(String::from).collect();
    names.into_iter().map(|name| (name.clone(), promised(&name))).collect()
}

#[derive(Debug, Clone)]
enum Change {
    Scale(f64),
    /// Left, top, right and bottom.
    Pad([u32; 4]),
    /// Another order of the channels.
    Recolour([usize; 3]),
    Jpeg(u8),
    Lossless(ImageFormat),
}

fn changed(name: &str, change: &Change) -> Vec<u8> {
    let mut image = image::open(format!("{}/fixtures/charts/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap().into_rgb8();
    let (width, height) = image.dimensions();
    let (mut bytes, mut format) = (Cursor::new(Vec::new()), ImageFormat::Bmp);
    match *change {
        Change::Scale(by) => {
            let [width, height] = [width, height].map(|side| (f64::from(side) * by) as u32);
            image = imageops::resize(&image, width, height, FilterType::CatmullRom);
        }
        Change::Pad([left, top, right, bottom]) => {
            let mut page = RgbImage::from_pixel(left + width + right, top + height + bottom, [255; 3].into());
            imageops::replace(&mut page, &image, left.into(), top.into());
            image = page;
        }
        Change::Recolour(order) => image.pixels_mut().for_each(|pixel| pixel.0 = order.map(|channel| pixel[channel])),
        Change::Jpeg(quality) => {
            image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(&image).unwrap();
            return bytes.into_inner();
        }
        Change::Lossless(other) => format = other,
    }
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn changes() -> impl Strategy<Value = Change> {
    prop_oneof![
        (0.8..2.5).prop_map(Change::Scale),
        [0..200u32, 0..200u32, 0..200u32, 0..200u32].prop_map(Change::Pad),
        orders().prop_map(Change::Recolour),
        (60..95u8).prop_map(Change::Jpeg),
        select(&[ImageFormat::Png, ImageFormat::WebP, ImageFormat::Tiff][..]).prop_map(Change::Lossless),
    ]
}

/// A committed SVG at another size, somewhere on a larger page, with the channels of its colours in another order.
fn placed(name: &str, scale: f64, [left, top, right, bottom]: [f64; 4], order: [usize; 3]) -> String {
    let source = std::fs::read_to_string(format!("{}/fixtures/charts/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let recolour = |found: &Captures| format!(": #{}", order.map(|channel| &found[1 + channel]).concat());
    let source = Regex::new(r": #(\w\w)(\w\w)(\w\w)").unwrap().replace_all(&source, recolour);
    let viewport = Regex::new(r#"width="[^"]*" height="[^"]*" viewBox="0 0 (\S+) ([^"]+)""#).unwrap();
    let size = viewport.captures(&source).unwrap().extract::<2>().1.map(|side| side.parse::<f64>().unwrap());
    let (width, height) = (left + size[0] + right, top + size[1] + bottom);
    let page =
        format!(r#"width="{}" height="{}" viewBox="-{left} -{top} {width} {height}""#, scale * width, scale * height);
    viewport.replace(&source, page).into_owned()
}

fn orders() -> impl Strategy<Value = [usize; 3]> {
    select(&[[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]][..])
}

/// The findings of a line over these labels at these places.
fn along(ticks: impl Iterator<Item = (String, f64)>) -> Vec<String> {
    let (labels, places): (Vec<String>, Vec<f64>) = ticks.unzip();
    let table = serde_json::json!({"axis": vec!["x"; labels.len()], "label": labels, "relative_position": places, "chart_type": "line"});
    findings(table.to_string().as_bytes())
}

/// Three or more rising steps, with gaps between them.
fn steps(most: u32) -> impl Strategy<Value = std::collections::BTreeSet<u32>> {
    prop::collection::btree_set(0..most, 3..9)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn findings_survive_ordinary_changes((name, promised) in select(fixtures(".png")), change in changes()) {
        prop_assert_eq!(findings(&changed(&name, &change)), promised);
    }

    #[test]
    fn findings_of_a_drawing_survive_them_too(
        (name, promised) in select(fixtures(".svg")),
        scale in (-2.5..2.5f64).prop_map(f64::exp),
        margins in prop::array::uniform4(0.0..300.0),
        order in orders(),
    ) {
        prop_assert_eq!(findings(placed(&name, scale, margins, order).as_bytes()), promised);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_linear_scale_is_never_flagged(
        steps in steps(30),
        first in -40..40i32,
        unit in select(&[1.0, 2.0, 2.5, 5.0][..]),
        power in -3..6i32,
        suffix in select(&["", "%", "k", " ms"][..]),
    ) {
        let label = |step: u32| format!("{:.*}{suffix}", (1 - power).max(0) as usize, (f64::from(step) + f64::from(first)) * unit * 10f64.powi(power));
        prop_assert_eq!(along(steps.into_iter().map(|step| (label(step), step.into()))), Vec::<String>::new());
    }

    #[test]
    fn a_log_scale_is_never_flagged(steps in steps(20), first in -4..3i32, is_written_out in any::<bool>()) {
        let tick = |step: u32| {
            let (digit, power) = ([1, 2, 5][step as usize % 3], first + step as i32 / 3);
            let value = f64::from(digit) * 10f64.powi(power);
            (if is_written_out { format!("{value:.*}", (-power).max(0) as usize) } else { format!("{digit}×10^{power}") }, value.log10())
        };
        prop_assert_eq!(along(steps.into_iter().map(tick)), Vec::<String>::new());
    }

    #[test]
    fn a_calendar_is_never_flagged(
        steps in steps(40),
        first in 720_000..740_000,
        (is_monthly, format) in select(&[
            (false, "%Y-%m-%d"), (false, "%d %b %Y"), (false, "%m/%d/%Y"), (false, "%d.%m.%Y"), (false, "%b %-d"),
            (true, "%b %Y"), (true, "%Y-%m"), (true, "%B '%y"),
        ][..]),
    ) {
        use chrono::Datelike;
        let start = NaiveDate::from_num_days_from_ce_opt(first).unwrap();
        let tick = |step: u32| {
            let date = if is_monthly { start.with_day(1).unwrap() + Months::new(step) } else { start + Days::new(step.into()) };
            (date.format(format).to_string(), date.num_days_from_ce().into())
        };
        prop_assert_eq!(along(steps.into_iter().map(tick)), Vec::<String>::new());
    }
}
