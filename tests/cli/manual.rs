//! The pages and schemas that the program generates are up to date. `UPDATE_DOCS=1` rewrites them.

use crate::*;

#[test]
fn generated_files_are_current() {
    let project = Project::new();
    let printed = |command: &str| project.run(command).out;
    let mut files = vec![
        ("docs/facts.md".to_owned(), printed("rule --facts")),
        ("schemas/chartlint.schema.json".to_owned(), printed("schema config")),
        ("schemas/rule.schema.json".to_owned(), printed("schema rule")),
    ];
    let pairs = std::fs::read_to_string(repository().join("fixtures/draw.py")).unwrap();
    for id in printed("rule").lines().filter_map(|line| line.split(' ').next()) {
        let pair = regex::Regex::new(&format!(r#""({id}\.[\w-]+)": "([\w.-]+)""#)).unwrap().captures(&pairs);
        let further = ["faulty", "honest"].map(|look| format!("further/{id}.{look}"));
        let [bad, good] = pair.map_or(further, |pair| [1, 2].map(|at| format!("charts/{}", &pair[at])));
        let [bad, good] = [(bad, "breaks"), (good, "passes")]
            .map(|(name, verb)| format!("![A chart that {verb} the rule {id}](../../fixtures/{name}.png)"));
        let pictures = format!("\n| Misleading | Mended |\n| --- | --- |\n| {bad} | {good} |\n\n## Fires on");
        files.push((format!("docs/rules/{id}.md"), printed(&format!("rule {id}")).replace("\n## Fires on", &pictures)));
    }
    for (name, text) in files {
        let path = repository().join(&name);
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).is_ok_and(|it| it == text),
            "{name} is out of date: run the tests with UPDATE_DOCS=1"
        );
    }
}
