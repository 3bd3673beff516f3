//! The result cache never changes an answer.

use crate::*;

fn entries(project: &Project) -> Vec<PathBuf> {
    let folders = project.path(".cache/results").read_dir().into_iter().flatten();
    folders.flat_map(|folder| folder.unwrap().path().read_dir().unwrap()).map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_second_run_reads_no_picture() {
    let project = Project::new().with("a.png", fixture("truncated-axis.bars.png"));
    let first = project.run("check");
    // With no runtime to be had, only the cache can answer.
    let second = Run::of(project.command("check").env("ORT_DYLIB_PATH", "absent.so"));
    assert_eq!((second.status, second.out), (1, first.out));
}

#[test]
fn changes_to_the_file_the_settings_or_the_rules_show_at_once() {
    let project = Project::new().with("a.svg", fixture(CLEAN));
    assert_eq!(project.outcomes(""), ["a.svg clean"]);
    let project = project.with("a.svg", fixture(TRUNCATED));
    assert_eq!(project.outcomes(""), ["a.svg truncated-axis"]);
    let project = project.with("chartlint.toml", "rule-dirs = ['own']\nseverity.truncated-axis = 'off'");
    let project = project.with("own/a.toml", rule_files::rule("panel", "false", "m"));
    assert_eq!(project.outcomes(""), ["a.svg clean"]);
    assert_eq!(project.with("own/a.toml", rule_files::rule("panel", "true", "m")).outcomes(""), ["a.svg own"]);
}

#[test]
fn damaged_entries_are_harmless() {
    let project = Project::new().with("a.svg", fixture(TRUNCATED));
    project.run("check");
    let [entry] = &entries(&project)[..] else { panic!("one file makes one entry") };
    let whole = std::fs::read(entry).unwrap();
    let altered = regex::bytes::Regex::new("truncated").unwrap().replace(&whole, b"inverted").into_owned();
    for damaged in [&[][..], &whole[..50], &altered] {
        std::fs::write(entry, damaged).unwrap();
        assert_eq!(project.outcomes(""), ["a.svg truncated-axis"]);
    }
}

#[test]
fn parallel_runs_agree() {
    let project = (0..40).fold(Project::new(), |project, index| {
        project.with(&format!("{index}.json"), table(["a", &index.to_string()]))
    });
    let outputs = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| project.run("check").out)).map(|run| run.join().unwrap())
    });
    assert!(outputs.iter().all(|out| *out == outputs[0] && out.matches("error[").count() == 40));
    assert_eq!(entries(&project).len(), 40);
}

#[test]
fn it_can_be_left_alone_or_unwritable() {
    let project = Project::new().with("a.svg", fixture(TRUNCATED));
    assert_eq!((project.run("check --isolated").status, project.run("check --no-cache").status), (1, 1));
    assert!(entries(&project).is_empty());
    assert_eq!(project.with(".cache", "a file").run("check").status, 1);
}
