//! Settings, allowances and `--accept`.

use crate::*;

fn configured(settings: &str) -> Project {
    Project::new().with("chartlint.toml", settings).with("figures/a.svg", fixture(TRUNCATED))
}

#[test]
fn the_nearest_configuration_governs_each_file() {
    let project = configured("[severity]\ntruncated-axis = 'off'")
        .with("own/pyproject.toml", "[tool.chartlint.severity]\ntruncated-axis = 'note'")
        .with("own/a.svg", fixture(TRUNCATED))
        .with("figures/pyproject.toml", "[tool.ruff]");
    assert_eq!(project.outcomes(""), ["figures/a.svg clean", "own/a.svg truncated-axis"]);
    assert_eq!(project.run("check").status, 0);
    assert_eq!(project.run("check --isolated").status, 1);
    assert_eq!(project.run("check --select truncated-axis figures").status, 1);
}

#[test]
fn excludes_hold_for_named_files_too() {
    for pattern in ["figures/**", "./figures", "a.svg"] {
        let run = configured(&format!("exclude = ['{pattern}']")).run("check figures/../figures/a.svg");
        assert_eq!((run.status, run.out.as_str()), (0, ""), "{pattern}");
    }
}

#[test]
fn mistakes_name_the_line_and_the_nearest_known_word() {
    for (settings, message) in [
        ("\nexcludes = []", "chartlint.toml:2: unknown key `excludes`; did you mean `exclude`?"),
        ("[severity]\ndual-axes = 'off'", "chartlint.toml:2: unknown rule `dual-axes`; did you mean `dual-axis`?"),
        ("[severity]\ndual-axis = 'warn'", "chartlint.toml:2: unknown value `warn`; did you mean `warning`?"),
        (
            "[[allow]]\npath = 'a'\nrule = 'truncated'",
            "chartlint.toml:3: unknown rule `truncated`; did you mean `truncated-axis`?",
        ),
        (
            "[severity]\n3d = ''",
            "chartlint.toml:2: unknown value ``; expected one of `off`, `note`, `warning`, `error`",
        ),
        ("\nexclude\u{a0}= []", "U+00A0 in this line only looks like a plain space or quote"),
        ("exclude = [“a”]", "U+201C in this line"),
        ("exclude = [", "chartlint.toml:1: "),
    ] {
        configured(settings).run("check").assert_fails_with(message);
    }
}

#[test]
fn allowances_are_counted_and_stale_ones_reported() {
    let allow = |path: &str| format!("[[allow]]\npath = '{path}'\nrule = 'truncated-axis'\n");
    let project = configured(&(allow("figures/*.svg") + &allow("gone.png")));
    let run = project.run("check");
    assert!(run.status == 0 && run.err.contains("1 allowed"), "{}", run.err);
    assert!(run.err.contains("chartlint.toml:5: the allowance of `truncated-axis` for gone.png no longer matches"));
    assert_eq!(run.err.matches("no longer").count(), 1);
    assert!(!project.run("check figures/a.svg").err.contains("no longer"));
}

#[test]
fn an_allowance_may_name_a_cell() {
    let allow = |rule, cell| format!("[[allow]]\npath = 'a.ipynb'\nrule = '{rule}'\ncell = {cell}\n");
    let project =
        configured(&(allow("truncated-axis", 2) + &allow("dual-axis", 3))).with("a.ipynb", formats::notebook());
    assert_eq!(project.outcomes("a.ipynb"), ["a.ipynb dual-axis"]);
}

#[test]
fn accept_keeps_comments_and_outlives_a_redrawing() {
    for (name, settings) in [
        ("chartlint.toml", "# Ours.\r\nexclude = [] # none yet\r\n"),
        ("chartlint.toml", "allow = [] # inline\n"),
        ("pyproject.toml", "# Ours.\n[tool.chartlint]\n\n[tool.ruff] # later\n"),
    ] {
        let project = Project::new().with(name, settings).with("a [1].svg", fixture(TRUNCATED));
        assert_eq!(project.run("check --accept").status, 0);
        let accepted = project.read(name);
        let mut comments = settings.split_inclusive('\n').filter_map(|line| line.split_once('#'));
        assert!(comments.all(|(_, comment)| accepted.contains(comment)), "{accepted}");
        project.run("check --accept");
        assert_eq!(project.read(name), accepted);
        let project = project.with("a [1].svg", fixture("truncated-axis.bars.png")).with("a 1.svg", fixture(TRUNCATED));
        assert_eq!(project.outcomes(""), ["a 1.svg truncated-axis", "a [1].svg clean"]);
    }
}

#[test]
fn accept_makes_a_configuration_where_there_is_none() {
    let project = Project::new().with("figures/a.pdf", fixture("truncated-axis.bars.pdf"));
    project.run("check --accept figures");
    assert!(project.read("chartlint.toml").contains("path = \"figures/a.pdf\"\nrule = \"truncated-axis\"\npage = 1\n"));
    assert_eq!(project.run("check").status, 0);
}
