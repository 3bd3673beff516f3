//! The same chart gives the same findings however it is saved.

use std::io::{Cursor, Write};

use base64::Engine;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgba};
use serde_json::json;

use crate::*;

fn picture() -> DynamicImage {
    image::load_from_memory(&fixture("truncated-axis.bars.png")).unwrap()
}

pub fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

#[test]
fn each_fixture_gets_the_findings_in_its_name_on_either_runtime() {
    // CI sets the variable, and so runs on ONNX Runtime too.
    for library in [Some("".into()), std::env::var_os("ORT_DYLIB_PATH")].into_iter().flatten() {
        let mut command = Project::new().command("check --isolated --format jsonl fixtures/charts");
        let records = Run::of(command.current_dir(repository()).env("ORT_DYLIB_PATH", library)).records();
        assert!(records.len() > 30);
        for record in records {
            let name = Path::new(record["path"].as_str().unwrap()).file_name().unwrap().to_str().unwrap();
            assert_eq!(outcome(&record), name.split('.').next().unwrap(), "{name}");
        }
    }
}

/// The chart with no background, and with its black in another shade.
fn transparent(shade: u8) -> DynamicImage {
    let mut image = picture().into_rgba8();
    for pixel in image.pixels_mut().filter(|pixel| pixel[0] == pixel[2]) {
        *pixel = Rgba([shade, shade, shade, 255 - pixel[0]]);
    }
    image.into()
}

fn turned_with_exif() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, 90);
    // One entry: orientation 6, which turns the picture a quarter clockwise.
    encoder.set_exif_metadata(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".to_vec()).unwrap();
    picture().rotate270().into_rgb8().write_with_encoder(encoder).unwrap();
    file
}

#[test]
fn saved_in_ordinary_ways() {
    let svg = String::from_utf8(fixture(TRUNCATED)).unwrap();
    let mut screenshot = DynamicImage::from(image::RgbImage::from_pixel(1600, 1000, [40, 44, 52].into()));
    image::imageops::overlay(&mut screenshot, &picture(), 700, 300);
    let wrapped = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="280" height="190"><image width="280" height="190" href="data:image/png;base64,{}"/></svg>"#,
        base64(&fixture("truncated-axis.bars.png"))
    );
    let files = [
        ("a.bmp", encoded(&picture(), ImageFormat::Bmp)),
        ("a.gif", encoded(&picture(), ImageFormat::Gif)),
        ("a.TIFF", encoded(&picture(), ImageFormat::Tiff)),
        ("a.webp", encoded(&picture(), ImageFormat::WebP)),
        ("jpeg-named.png", encoded(&picture().into_rgb8().into(), ImageFormat::Jpeg)),
        ("exif.jpg", turned_with_exif()),
        ("grey-16-bit.png", encoded(&picture().into_luma16().into(), ImageFormat::Png)),
        ("dark-text.png", encoded(&transparent(0), ImageFormat::Png)),
        ("light-text.png", encoded(&transparent(255), ImageFormat::Png)),
        ("screenshot.png", encoded(&screenshot, ImageFormat::Png)),
        ("large.png", encoded(&picture().resize(2800, 2800, image::imageops::Triangle), ImageFormat::Png)),
        ("a.svgz", gzipped(svg.as_bytes())),
        ("bom-and-crlf.svg", format!("\u{feff}{}", svg.replace('\n', "\r\n")).into()),
        ("utf-16.svg", format!("\u{feff}{svg}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("outlines-alone.svg", regex::Regex::new("<!--.*-->").unwrap().replace_all(&svg, "").into_owned().into()),
        ("wrapped.svg", wrapped.into()),
    ];
    let count = files.len();
    let outcomes =
        files.into_iter().fold(Project::new(), |project, (name, bytes)| project.with(name, bytes)).outcomes("");
    assert!(outcomes.len() == count && outcomes.iter().all(|it| it.ends_with(" truncated-axis")), "{outcomes:#?}");
}

#[test]
fn standard_input() {
    let project = Project::new().with("a.pdf", fixture("truncated-axis.bars.pdf"));
    let run =
        Run::of(project.command("check --format jsonl -").stdin(std::fs::File::open(project.path("a.pdf")).unwrap()));
    let record = &run.records()[0];
    assert_eq!((&record["path"], &record["findings"][0]["page"], run.status), (&json!("-"), &json!(1), 1));
}

pub fn notebook() -> String {
    let output =
        |data| json!({"cell_type": "code", "outputs": [{"output_type": "stream", "text": "hi"}, {"data": data}]});
    let lines: Vec<String> =
        String::from_utf8(fixture(DUAL)).unwrap().split_inclusive('\n').map(str::to_owned).collect();
    let png = |name| json!({"image/png": base64(&fixture(name)) + "\n"});
    let cells = [
        json!({"cell_type": "markdown"}),
        output(png("truncated-axis.bars.png")),
        output(png("clean.bars.png")),
        output(json!({"image/svg+xml": lines})),
    ];
    json!({"cells": cells, "nbformat": 4}).to_string()
}

#[test]
fn findings_in_a_notebook_name_their_cell() {
    let record = &Project::new().with("a.ipynb", notebook()).run("check --format jsonl").records()[0];
    let cells: Vec<_> =
        record["findings"].as_array().unwrap().iter().map(|it| (it["rule"].clone(), it["cell"].clone())).collect();
    assert_eq!(cells, [(json!("truncated-axis"), json!(2)), (json!("dual-axis"), json!(4))]);
    assert_eq!(record["charts"], 3);
}

#[test]
fn a_chart_whose_labels_are_gone_is_not_called_clean() {
    let project = Project::new().with("cropped.png", encoded(&picture().crop_imm(80, 0, 480, 345), ImageFormat::Png));
    assert_eq!(project.outcomes(""), ["cropped.png unreadable"]);
    let run = project.run("check");
    assert!(run.status == 0 && run.err.contains("1 could not be read: cropped.png"), "{}", run.err);
    assert_eq!(project.run("check --strict").status, 1);
}

#[test]
fn axis_tables_as_people_write_them() {
    let project = Project::new()
        .with("numbers.json", r#"{"axis": ["y1", "y1", "y1"], "label": [94, 90.0, 92], "relative_position": [40, 0, 20], "chart_type": "bar"}"#)
        .with("settings.json", "{\n  // a comment\n  \"strict\": true,\n}")
        .with("vega.json", r#"{"mark": "bar", "encoding": {"x": {"axis": {"label": "a"}}}}"#)
        .with("void.json", r#"{"axis": [], "label": [], "relative_position": []}"#);
    assert_eq!(
        project.outcomes(""),
        ["numbers.json truncated-axis", "settings.json no-chart", "vega.json clean", "void.json unreadable"]
    );
}
