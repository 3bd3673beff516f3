//! `check --fix`: applies each remedy in memory, and keeps it only if linting the result shows an improvement.

use std::path::Path;

use super::{FileError, inputs, save, tell_of};
use crate::fix::Changes;
use crate::model::Figure;
use crate::report::Record;
use crate::rules::{Finding, Severity};

/// A file's content after the fixes so far, with its remaining findings.
pub struct Mended {
    pub bytes: Vec<u8>,
    pub record: Record,
    figures: Vec<Figure>,
}

/// Whether two findings are the same one in different versions of a file. Lines and columns shift, so are ignored.
fn is_same(a: &Finding, b: &Finding) -> bool {
    (&a.rule, a.location.figure(), a.panel, a.axis) == (&b.rule, b.location.figure(), b.panel, b.axis)
}

impl Mended {
    /// Combines the edits of these findings, skipping any that conflict. Also returns the findings that were included.
    fn changes(&self, findings: &[Finding]) -> (Changes, Vec<Finding>) {
        let mut changes = Changes::default();
        let mut add = |finding: &Finding| {
            let figure = self.figures.iter().find(|it| it.origin.location.figure() == finding.location.figure())?;
            let source = &figure.chart.panels.get(finding.panel)?.source;
            Some(changes.add(source.member.as_deref(), &source.fix(finding.fix?, finding.axis)?.edits))
        };
        let taken = findings.iter().filter(|finding| add(finding) == Some(true)).cloned().collect();
        (changes, taken)
    }

    /// Whether a new version is free of `findings`, was read as completely, and has no new warning or error.
    fn is_bettered_by(&self, new: &Record, findings: &[Finding]) -> bool {
        let old = &self.record;
        let is_known = |finding: &Finding| {
            finding.severity == Severity::Note || old.findings.iter().any(|it| is_same(it, finding))
        };
        (new.status, new.panels.len(), new.unreadable.len()) == (old.status, old.panels.len(), old.unreadable.len())
            && new.findings.iter().all(|finding| is_known(finding) && !findings.iter().any(|it| is_same(it, finding)))
    }

    /// Replaces the file atomically, if anything was fixed. Fails if its content on disk is no longer `original`.
    pub fn save(&self, path: &Path, original: &[u8]) -> Result<(), FileError> {
        match self.record.fixed.is_empty() {
            true => Ok(()),
            false if inputs::read(path)? == original => Ok(save::write(path, &self.bytes, true)?),
            false => Err(FileError::ChangedMeanwhile),
        }
    }
}

/// Applies every remedy that works. `lint` returns the findings and figures of a given version of the file.
pub fn mend(bytes: &[u8], mut lint: impl FnMut(&[u8]) -> (Record, Vec<Figure>)) -> Mended {
    let (record, figures) = lint(bytes);
    let mut mended = Mended { bytes: bytes.into(), record, figures };
    // All remedies are tried at once. If that fails, each is tried alone, and none twice.
    let (mut tried, mut most) = (Vec::<Finding>::new(), usize::MAX);
    loop {
        let open = mended
            .record
            .findings
            .iter()
            .filter(|it| it.fix.is_some() && !tried.iter().any(|other| is_same(other, it)));
        let (changes, findings) = mended.changes(&open.take(most).cloned().collect::<Vec<_>>());
        if findings.is_empty() {
            mended.record.findings.iter_mut().for_each(|finding| finding.fix = None);
            return mended;
        }
        let new = changes.made_in(&mended.bytes).ok().map(|bytes| (lint(&bytes), bytes));
        match new.filter(|((record, _), _)| mended.is_bettered_by(record, &findings)) {
            Some(((record, figures), bytes)) => {
                let fixed = [mended.record.fixed, findings.clone()].concat();
                mended = Mended { bytes, record: Record { fixed, ..record }, figures };
                tried.extend(findings);
            }
            None if findings.len() > 1 => most = 1,
            None => tried.extend(findings),
        }
    }
}

/// For findings in a notebook's outputs, which `--fix` does not edit, prints what to change in the cell's code.
pub fn advise(record: &Record) {
    for finding in record.findings.iter().filter(|finding| finding.location.output.is_some()) {
        let change = finding.help.as_deref().unwrap_or(&finding.message);
        let advice =
            format!("{}: a rerun would undo an edit of the output, so change the code: {change}", finding.location);
        tell_of("note", &record.path, &advice);
    }
}
