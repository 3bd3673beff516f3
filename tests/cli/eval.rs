//! `chartlint eval`.

use serde_json::json;

use crate::mllm::{Mock, response, says};
use crate::*;

/// Three charts to test on, the third with a label that no axis shows, and one to train on.
fn labelled() -> Project {
    let records = json!([
        {"image_path": "images/a.svg", "axis_path": "a.json", "misleader": ["truncated axis"], "split": "test"},
        {"image_path": "images/b.svg", "axis_path": "b.json", "misleader": "no misleader", "split": "Test "},
        {"image_path": "images\\c.svg", "axis_path": "b.json", "misleader": ["dual axis", "3d"], "split": "test"},
        {"image_path": "images/absent.png", "axis_path": "b.json", "misleader": [], "split": "train"},
    ]);
    let line = json!({"axis": ["y1", "y1"], "label": [40, 50], "relative_position": [0, 1], "chart_type": "line"});
    Project::new()
        .with("set/misviz.json", format!("\u{feff}{records:#}").replace('\n', "\r\n"))
        .with("set/images/a.svg", fixture(TRUNCATED))
        .with("set/images/b.svg", fixture(CLEAN))
        .with("set/images/c.svg", fixture(DUAL))
        .with("set/a.json", table(["a", "b"]))
        .with("set/b.json", line.to_string())
}

const TEST: &str = "eval set/misviz.json --split test --format json";

fn scores(run: &Run) -> Value {
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err))
}

fn figures(run: &Run) -> [f64; 7] {
    ["accuracy", "precision", "recall", "f1", "em", "pm", "false_alarms"].map(|key| scores(run)[key].as_f64().unwrap())
}

#[test]
fn detectors_are_scored_on_extracted_or_true_axes() {
    let project = labelled();
    for (options, expected) in [
        ("--detector rules", [100.0, 100.0, 100.0, 100.0, 50.0, 100.0, 0.0]),
        ("--detector rules --axes truth", [66.67, 100.0, 50.0, 66.67, 50.0, 50.0, 0.0]),
        ("--detector paper --axes truth", [66.67, 66.67, 100.0, 40.0, 50.0, 50.0, 100.0]),
    ] {
        assert_eq!(figures(&project.run(&format!("{TEST} {options}"))), expected, "{options}");
    }
    insta::assert_snapshot!(project.run("eval set/misviz.json --split test").out);
}

#[test]
fn a_missing_image_is_reported_and_not_scored() {
    for axes in ["extracted", "truth"] {
        let run = labelled().run(&format!("eval set/misviz.json --format json --axes {axes}"));
        run.assert_fails_with("images/absent.png: cannot be read");
        assert_eq!([&scores(&run)["charts"], &scores(&run)["clean"]], [3, 1]);
        assert_eq!(scores(&run)["errors"][0]["image_path"], "images/absent.png");
    }
}

#[test]
fn a_chart_that_is_not_read_is_counted() {
    let run = labelled().with("set/images/a.svg", fixture("no-chart.diagram.svg")).run(TEST);
    assert_eq!((run.status, &scores(&run)["not_read"], figures(&run)[2]), (0, &json!(1), 50.0));
}

#[test]
fn a_larger_sample_holds_a_smaller_one() {
    let project = labelled();
    let [one, two] = [1, 2].map(|size| {
        project.run(&format!("{TEST} --sample {size} --outcomes {size}.jsonl"));
        project.read(&format!("{size}.jsonl"))
    });
    assert!(one.lines().count() == 1 && two.lines().count() == 2 && two.contains(&one));
    project.run(&format!("{TEST} --outcomes set/misviz.json")).assert_fails_with("cannot write set/misviz.json");
}

#[test]
fn mistakes_in_a_data_set_name_the_record() {
    for (text, options, message) in [
        ("[]", "", "set.json: it holds no record"),
        ("[{", "", "set.json: not JSON"),
        (r#"[{"misleader": []}]"#, "", "record 1: missing field `image_path`"),
        (r#"[{"image_path": "a.png"}]"#, "", "record 1 (a.png): it has no `misleader`"),
        (r#"{"file": "a.png", "misleaders": ["dual axes"]}"#, "", "did you mean `dual axis`?"),
        (
            r#"{"file": "a.png", "split": "dev"}"#,
            " --split val",
            "the split `val` is empty; the data set has 1 in `dev`",
        ),
        (r#"{"file": "a.png", "question": "Why?"}"#, " --method none", "the question \"Why?\" has no `answer`"),
        (r#"{"file": "a.png"}"#, " --method none", "no record has a `question`"),
    ] {
        Project::new().with("set.json", text).run(&format!("eval set.json{options}")).assert_fails_with(message);
    }
}

#[test]
fn a_model_is_scored_zero_shot() {
    let mock = Mock::saying(r#"{"misleaders": ["truncated-axis"]}"#);
    let run = mock.run(&labelled(), &format!("{TEST} --detector mllm"));
    assert_eq!(figures(&run), [66.67, 66.67, 100.0, 40.0, 50.0, 50.0, 100.0]);
    assert!(mock.requests().iter().all(|request| request.image().is_some() && !request.text().contains("\n> ")));

    let run = Mock::saying("Looks fine to me").run(&labelled(), &format!("{TEST} --detector mllm"));
    assert_eq!((run.status, &scores(&run)["charts"]), (2, &json!(0)));
}

#[test]
fn methods_are_compared_on_the_same_questions() {
    let questions: Vec<Value> = (0..6).map(|at| json!({"question": format!("Value {at}?"), "answer": 100})).collect();
    let lines = [
        json!({"file": "images/a.svg", "misleaders": ["truncated-axis"], "questions": questions}),
        json!({"image_path": "images/b.svg", "misleader": [], "question": "Which?", "choices": ["30", "31"], "best_answer": ["30"]}),
        json!({"image_path": "images/b.svg", "question": "Crash?", "answer": "No"}),
    ];
    let project = labelled().with("set/questions.jsonl", lines.map(|line| format!("{line}\n")).concat());
    let mock = Mock::new(|_, request| match request.text() {
        text if text.contains("Crash") => response("400 Bad", ""),
        text => says(if text.contains("misleads") { "104" } else { "30" }),
    });
    let run = mock.run(&project, "eval set/questions.jsonl --method none,warning --format json");
    run.assert_fails_with("images/b.svg: \"Crash?\": the model's server answered 400");
    let (none, warning) = (&scores(&run)["methods"][0], &scores(&run)["methods"][1]);
    assert_eq!([&none["accuracy"], &none["accuracy_clean"], &warning["accuracy"]], [14.29, 100.0, 100.0]);
    assert_eq!([&warning["mcnemar"]["gained"], &warning["mcnemar"]["lost"]], [6, 0]);
    insta::assert_snapshot!(mock.run(&project, "eval set/questions.jsonl --method none,warning").out);
}

#[test]
fn the_classifier_runs_with_and_without_axes() {
    let project = labelled().with("set/images/a.svg", fixture("truncated-axis.bars.png"));
    let truncated = |axes: &str| {
        let run = project.run(&format!("{TEST} --detector classifier --axes {axes}"));
        assert_eq!((run.status, &scores(&run)["charts"], &scores(&run)["not_read"]), (0, &json!(3), &json!(0)));
        scores(&run)["rules"]["truncated-axis"]["recall"].clone()
    };
    assert_eq!(truncated("extracted"), 100.0);
    assert!(truncated("truth").is_number() && truncated("none").is_number());
}
