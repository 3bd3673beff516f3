//! Each bad file gets an error with its cause, and costs only that file.

use image::ImageFormat;

use crate::formats::{encoded, gzipped};
use crate::*;

#[track_caller]
fn assert_refused(content: impl AsRef<[u8]>, cause: &str) {
    let run =
        Project::new().with("a.png", content).with("b.svg", fixture(TRUNCATED)).run("check --threads 1 --format jsonl");
    let records = run.records();
    assert_eq!(records.iter().map(outcome).collect::<Vec<_>>(), ["error", "truncated-axis"]);
    assert!(records[0]["error"].as_str().unwrap().contains(cause), "{}", records[0]);
    run.assert_fails_with("a.png: ");
}

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99">{body}</svg>"#)
}

#[test]
fn missing_empty_and_foreign() {
    Project::new().run("check absent.png").assert_fails_with("absent.png: cannot be read");
    assert_refused("", "empty");
    assert_refused("just words", "not PNG, JPEG");
    assert_refused("<html><body>Not found</body></html>", "is a web page");
    assert_refused("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "Git LFS pointer");
}

#[test]
fn cut_short() {
    let png = fixture("clean.bars.png");
    let jpeg = encoded(&image::load_from_memory(&png).unwrap().into_rgb8().into(), ImageFormat::Jpeg);
    let files = [
        (png, "PNG"),
        (jpeg, "JPEG"),
        (fixture(CLEAN), "SVG"),
        (fixture("clean.bars.pdf"), "PDF"),
        (gzipped(&fixture(CLEAN)), "gzip"),
        (table(["a", "b"]).into(), "JSON"),
    ];
    for (bytes, format) in files {
        assert_refused(&bytes[..bytes.len() * 2 / 3], &format!("damaged {format}"));
    }
}

#[test]
fn faulty_axis_tables() {
    assert_refused(
        r#"{"axis": ["x", "x"], "label": ["a"], "relative_position": [0, 1]}"#,
        "`axis` has 2 entries, but `label` has 1",
    );
    assert_refused(r#"{"axis": ["z"], "label": ["a"], "relative_position": [0]}"#, "unknown variant `z`");
    assert_refused(r#"{"axis": ["x"], "label": ["a"]}"#, "missing field `relative_position`");
}

#[test]
fn an_image_that_declares_too_many_pixels() {
    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, 60_000, 60_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    drop(writer);
    assert_refused(png, "past the limit of 200000000 pixels");
}

#[test]
fn bombs_in_svg() {
    assert_refused(svg(&"<g>".repeat(100_000)), "nested SVG elements");
    assert_refused(gzipped(&vec![b' '; 210 << 20]), "once unpacked");
    let entities: String =
        (1..10).map(|it| format!(r#"<!ENTITY e{it} "{}">"#, format!("&e{};", it - 1).repeat(10))).collect();
    assert_refused(format!(r#"<!DOCTYPE svg [<!ENTITY e0 "ha">{entities}]>{}"#, svg("<text>&e9;</text>")), "entity");
    let wide = format!(
        r#"<!DOCTYPE svg [<!ENTITY e "{}">]>{}"#,
        "a".repeat(200_000),
        svg(&format!("<text>{}</text>", "&e;".repeat(50_000)))
    );
    assert_refused(wide, "past the limit");
    let uses: String = (1..12)
        .map(|it| format!(r#"<g id="u{it}">{}</g>"#, format!(r##"<use href="#u{}"/>"##, it - 1).repeat(10)))
        .collect();
    assert_refused(svg(&format!(r#"<path id="u0" d="M0 0h9v9z"/>{uses}"#)), "past the limit");
}

#[test]
fn an_svg_never_opens_another_file() {
    let project = Project::new().with("other.png", fixture("truncated-axis.bars.png"));
    let link = format!(r#"<image width="99" height="99" href="{}"/>"#, project.path("other.png").display());
    assert_eq!(project.with("a.svg", svg(&link)).outcomes("a.svg"), ["a.svg no-chart"]);
}

#[test]
fn a_runtime_that_was_asked_for_and_is_not_there() {
    let project = Project::new().with("a.png", fixture("clean.bars.png"));
    Run::of(project.command("check").env("ORT_DYLIB_PATH", "absent.so"))
        .assert_fails_with("ORT_DYLIB_PATH=absent.so cannot be loaded");
}
