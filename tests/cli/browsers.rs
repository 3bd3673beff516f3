//! An SVG file is read as a browser shows it.

use crate::*;

/// Three bars on an axis from 60 to 90. `style` is a style sheet, and the others write a label and a bar.
fn chart(style: &str, label: impl Fn(u32, u32, &str) -> String, bar: impl Fn(u32, u32) -> String) -> String {
    let values = [(260, "60"), (190, "70"), (120, "80"), (50, "90")]
        .map(|(y, text)| format!(r#"<path d="M55 {y}h5" stroke="black"/>{}"#, label(38, y, text)));
    let bars = [(80, 110, "Öl"), (190, 170, "Gas"), (300, 70, "Wind")]
        .map(|(x, height, name)| bar(x, height) + &label(x + 35, 276, name));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="420" height="300" font-size="12"><style>{style}</style>
        <path d="M60 40V260H400" fill="none" stroke="black"/>{}{}</svg>"#,
        values.concat(),
        bars.concat()
    )
}

fn text(x: u32, y: u32, words: &str) -> String {
    format!(r#"<text x="{x}" y="{}" text-anchor="middle">{words}</text>"#, y + 4)
}

fn rectangle(x: u32, height: u32) -> String {
    format!(r#"<rect x="{x}" y="{}" width="70" height="{height}"/>"#, 260 - height)
}

fn html(x: u32, y: u32, words: &str) -> String {
    let inner = format!(r#"<div xmlns="http://www.w3.org/1999/xhtml" style="font-size:12px">{words}</div>"#);
    format!(r#"<foreignObject x="{}" y="{}" width="30" height="16">{inner}</foreignObject>"#, x - 15, y - 8)
}

fn growing(x: u32, height: u32) -> String {
    let to = |name, value| format!(r#"<animate attributeName="{name}" to="{value}" dur="1s" fill="freeze"/>"#);
    format!(r#"<rect x="{x}" y="260" width="70" height="0">{}{}</rect>"#, to("height", height), to("y", 260 - height))
}

#[test]
fn each_way_to_write_a_chart_gives_its_finding() {
    let plain = "rect { fill: teal }";
    let declared = format!(r#"<?xml version="1.0" encoding="ISO-8859-1"?>{}"#, chart(plain, text, rectangle));
    let files = [
        ("variables", chart("svg { --ink: teal } rect { fill: var(--ink, white) }", text, rectangle).into_bytes()),
        (
            "oklch",
            chart("g, svg { fill: none } text { fill: black } rect { fill: oklch(55% 0.1 200) }", text, rectangle)
                .into(),
        ),
        ("html", chart(plain, html, rectangle).into()),
        ("animated", chart(plain, text, growing).into()),
        ("latin-1", declared.chars().map(|it| u8::try_from(it).unwrap()).collect()),
    ];
    for (name, bytes) in files {
        let run = Project::new().with("a.svg", bytes).run("check --format jsonl");
        let record = &run.records()[0];
        assert_eq!(record["findings"][0]["message"], "the bars start at 60, not at 0", "{name}: {record}");
    }
}

#[test]
fn labels_that_are_painted_over_are_not_read() {
    let mended = |x, y, words: &str| match words.parse::<u32>() {
        Ok(value) => {
            let patch = format!(r#"<rect x="20" y="{}" width="33" height="24" style="fill:white"/>"#, y - 12);
            text(x, y, words) + &patch + &text(x, y, &(value - 60).to_string())
        }
        Err(_) => text(x, y, words),
    };
    let project = Project::new().with("a.svg", chart("rect { fill: teal }", mended, rectangle));
    assert_eq!(project.outcomes(""), ["a.svg clean"]);
    assert_eq!(project.run("axes --format jsonl").out.matches(r#""0","10","20","30""#).count(), 1);
}
