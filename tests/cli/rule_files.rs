//! A team's own rules.

use crate::*;

/// A rule whose condition is on line 6, and whose message is on line 7.
pub fn rule(each: &str, when: &str, message: &str) -> String {
    format!(
        "id = 'own'\nseverity = 'error'\nsummary = 's'\n[[check]]\neach = '{each}'\nwhen = \"{when}\"\nmessage = \"{message}\"\n"
    )
}

fn with_rule(text: &str) -> Project {
    Project::new().with("own/rule.toml", text).with("a.json", table(["a", "b"]))
}

#[test]
fn a_users_rule_runs() {
    let text = rule(
        "axis",
        "axis.count > 2 && axis.max > 99 && axis.labels.exists(l, l == '95')",
        "{{{axis.name}}} reaches {axis.max}",
    );
    let run = with_rule(&text).run("check --rule-dir own --select own");
    assert!(run.status == 1 && run.out.starts_with("error[own]: {y1} reaches 100\n"), "{}{}", run.out, run.err);
}

#[test]
fn mistakes_are_reported_on_loading_even_where_they_would_never_run() {
    for (each, when, message, expected) in [
        ("axis", "axis.count >", "m", "rule.toml:6: `axis.count >` is not valid CEL"),
        (
            "axis",
            "false && axis.hiden_share > 0",
            "m",
            "rule.toml:6: unknown fact `axis.hiden_share`; did you mean `axis.hidden_share`?",
        ),
        ("axis", "axis['cont'] > 0", "m", "rule.toml:6: unknown fact `axis.cont`"),
        ("axis", "axis.labels.exists(l, l == axis.frist)", "m", "rule.toml:6: unknown fact `axis.frist`"),
        ("axis", "false && axes.count > 0", "m", "rule.toml:6: unknown name `axes`"),
        ("panel", "axis.count > 0", "m", "rule.toml:6: `axis` is not known in this check"),
        ("axis", "axis.scale == 'linar'", "m", "rule.toml:6: unknown value `linar`; did you mean `linear`?"),
        ("axis", "axis.scale in ['log', 'sqrt']", "m", "rule.toml:6: unknown value `sqrt`"),
        ("axis", "axis.count == '3'", "m", "rule.toml:6: a fact of type integer"),
        ("axis", "false && axis.title > 3", "m", "rule.toml:6: "),
        ("axis", "false && axis.title.begins('a')", "m", "rule.toml:6: unknown function `begins`"),
        ("axis", "false && axis.title.matches('(')", "m", "rule.toml:6: "),
        ("axis", "false && axis.title", "m", "rule.toml:6: both sides"),
        ("axis", "axis.max * 2 > 1.0", "m", "rule.toml:6: arithmetic does not mix int and double: write `2.0`"),
        ("axis", "axis.count / axis.max > 1.0", "m", "rule.toml:6: arithmetic does not mix int and double"),
        ("axis", "axis.title + 1 == ''", "m", "rule.toml:6: this operator does not take string and int"),
        ("axis", "axis.count", "m", "rule.toml:6: a condition must be true or false"),
        ("axis", "false", "{axis.nmae}", "rule.toml:7: unknown fact `axis.nmae`"),
        ("axis", "false", "{axis.name", "rule.toml:7: a `{` is never closed"),
        ("axes", "false", "m", "rule.toml:5: unknown value `axes`"),
    ] {
        with_rule(&rule(each, when, message)).run("check --rule-dir own").assert_fails_with(expected);
    }
    with_rule(&rule("axis", "true", "m").replace("'own'", "'dual-axis'"))
        .run("check --rule-dir own")
        .assert_fails_with("is taken");
    with_rule("").run("check --rule-dir absent").assert_fails_with("absent: cannot list");
}

#[test]
fn a_rule_that_fails_as_it_runs_fails_the_file() {
    let run = with_rule(&rule("axis", "axis.labels[7] == ''", "m")).run("check --rule-dir own");
    run.assert_fails_with("a.json: a rule failed on it");
    run.assert_fails_with("rule.toml:6");
}

#[test]
fn examples_are_run() {
    let examples = "[[example]]\nfires = true\nx = ['1', '2']\n[[example]]\nfires = true\nx = ['a', 'b']\n";
    let run = with_rule(&(rule("axis", "axis.kind == 'number'", "m") + examples)).run("rule own --test --rule-dir own");
    assert!(
        run.status == 1
            && run.out.contains("rule.toml:11: this example should fire")
            && run.out.ends_with("1 passed, 1 failed\n"),
        "{}",
        run.out
    );
    assert_eq!(Project::new().run("rule --test").status, 0);
}

#[test]
fn rules_are_listed() {
    insta::assert_snapshot!(Project::new().run("rule").out);
    Project::new().run("rule item-ordr").assert_fails_with("did you mean `item-order`?");
}

#[test]
fn the_papers_linter_runs_in_place_of_the_built_in_rules() {
    let line =
        r#"{"axis": ["y1", "y1", "y1"], "label": [1, 10, 100], "relative_position": [0, 1, 2], "chart_type": "line"}"#;
    let project = Project::new().with("log.json", line).with("chartlint.toml", "[severity]\n3d = 'off'");
    assert_eq!(project.outcomes(""), ["log.json clean"]);
    assert_eq!(project.outcomes("--rule-set paper"), ["log.json truncated-axis+inconsistent-tick-intervals"]);
    assert_eq!(project.run("rule --rule-set paper").out.lines().count(), 6);
    assert_eq!(project.run("rule --rule-set paper --test").status, 0);
}

#[test]
fn hidden_files_in_a_rule_folder_are_no_rules() {
    let project = with_rule(&rule("panel", "true", "m")).with("own/._rule.toml", b"\0\x05\x16\x07\xff");
    assert_eq!(project.outcomes("--rule-dir own --select own"), ["a.json own"]);
}

#[test]
fn a_pattern_may_come_from_the_chart() {
    let text = rule("axis", "axis.labels.exists(label, matches('abc', label))", "m");
    let project = with_rule(&text).with("b.json", table(["x", "y"])).with("c.json", table(["(", "x"]));
    assert_eq!(project.outcomes("--rule-dir own --select own"), ["a.json own", "b.json clean", "c.json error"]);
    project.run("check --rule-dir own").assert_fails_with("`(` is not a valid pattern: unclosed group");
}

#[test]
fn an_example_takes_the_keys_of_an_axis_table_and_no_others() {
    let when = "panel.title == 'rain' && panel.shares_axis && !panel.tilted && panel.confidence < 0.9";
    let start = rule("panel", when, "m") + "[[example]]\nfires = true\ntitle = 'Rain'\nshares_axis = true\n";
    let run = |keys: &str, command: &str| with_rule(&format!("{start}{keys}")).run(command);
    for keys in [
        "x = ['1', '2']\nconfidence = [0.5, 1]\ntilted = false\nlegend = ['a', { label = 'b', colour = '#ff0000' }]",
        "axis = ['x', 'x']\nlabel = [1, 2]\nrelative_position = [0, 1]\nconfidence = [0.5, 1]\nstepped = 0",
    ] {
        assert_eq!(run(keys, "rule own --test --rule-dir own").out, "1 passed, 0 failed\n", "{keys}");
    }
    for (keys, expected) in [
        ("tillted = false", "rule.toml:8: unknown key `tillted`; did you mean `tilted`?"),
        ("chart_type = 'barr'", "rule.toml:8: unknown variant `barr`"),
        ("x = ['a']\nlabel = ['b']", "rule.toml:8: an example takes either `label` or `x`"),
    ] {
        run(keys, "check --rule-dir own").assert_fails_with(expected);
    }
}

#[test]
fn an_explanation_shows_what_tells_its_examples_apart() {
    let examples = "[[example]]\nfires = true\n[[example]]\nfires = true\nwhy = 'Only words'\n\
        [[example]]\nfires = false\nwhy = 'Shifted'\ny1 = ['0', '5']\npositions = { y1 = [0, 2.5] }\n\
        bars = [{ span = [0, 1], length = 1 }]\nchart_type = 'bar'\noffsets = { y1 = '+1e6' }\n";
    assert_eq!(
        with_rule(&(rule("panel", "true", "m") + examples)).run("rule own --rule-dir own").out,
        "# own\n\ns. Severity: error.\n\n## Fires on\n\n- An empty panel\n- Only words\n\n## Stays silent for\n\n\
        - Shifted: y1 `0 | 5`, positions.y1 `0 | 2.5`, bars `…`, chart_type `bar`, offsets.y1 `+1e6`\n"
    );
}

#[test]
fn a_message_can_show_all_of_an_axis() {
    let out = with_rule(&rule("axis", "axis.name == 'y1'", "{axis}")).run("check --rule-dir own --select own").out;
    assert!(out.contains("; count = 3; ") && out.contains("; labels = 90, 95, 100; "), "{out}");
}

#[test]
fn the_facts_of_a_file_are_printed_as_conditions_would_spell_them() {
    let project = Project::new().with("a.json", table(["a", "\u{9b}2J"])).with("b.pdf", fixture("clean.bars.pdf"));
    let out = project.run("rule --facts a.json").out;
    let headings = |out: &str| out.lines().filter(|line| line.starts_with('#')).collect::<Vec<_>>().join(" ");
    assert_eq!(headings(&out), "# panel 1 # panel 1, axis x # panel 1, axis y1 # panel 1, series 1 # figure");
    for line in ["panel.chart_type = \"bar\"", "axis.count = 3", "axis.max = 100.0", r#"axis.last = "\u{9b}2J""#] {
        assert!(out.lines().any(|it| it == line), "{line} is not in {out}");
    }
    assert!(project.run("rule --facts b.pdf").out.starts_with("# page 1: panel 1\n"));
    let project = project.with("c.svg", fixture("no-chart.diagram.svg"));
    project.run("rule --facts c.svg").assert_fails_with("c.svg: it holds no chart");
    project.run("rule --facts absent.png").assert_fails_with("absent.png: cannot be read");
}
