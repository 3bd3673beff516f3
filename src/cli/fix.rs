//! `check --fix`: makes each remedy in memory, and keeps it only if the file then lints better.

use std::path::Path;

use super::{FileError, inputs, save, tell_of};
use crate::fix::Changes;
use crate::model::Figure;
use crate::report::Record;
use crate::rules::{Finding, Severity};

/// A file as far as it has been mended, with what is still found in it.
pub struct Mended {
    pub bytes: Vec<u8>,
    pub record: Record,
    figures: Vec<Figure>,
}

/// What tells a finding from others, whichever other findings have been mended.
fn is_same(a: &Finding, b: &Finding) -> bool {
    (&a.rule, a.location.figure(), a.panel, a.axis) == (&b.rule, b.location.figure(), b.panel, b.axis)
}

impl Mended {
    /// The changes for as many of these findings as do not get in each other's way, and those findings.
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

    /// Whether these findings are gone from a new version, which is read as fully, and has no new fault but a note.
    fn is_bettered_by(&self, new: &Record, findings: &[Finding]) -> bool {
        let old = &self.record;
        let is_known = |finding: &Finding| {
            finding.severity == Severity::Note || old.findings.iter().any(|it| is_same(it, finding))
        };
        (new.status, new.panels.len(), new.unreadable.len()) == (old.status, old.panels.len(), old.unreadable.len())
            && new.findings.iter().all(|finding| is_known(finding) && !findings.iter().any(|it| is_same(it, finding)))
    }

    /// Replaces the file in one step, unless nothing was mended, or it is no longer the `original`.
    pub fn save(&self, path: &Path, original: &[u8]) -> Result<(), FileError> {
        match self.record.fixed.is_empty() {
            true => Ok(()),
            false if inputs::read(path)? == original => Ok(save::write(path, &self.bytes, true)?),
            false => Err(FileError::ChangedMeanwhile),
        }
    }
}

/// Mends what can be mended. `lint` gives what is found in a version of the file, and its figures.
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

/// Says what to change in the code of a notebook's cells.
pub fn advise(record: &Record) {
    for finding in record.findings.iter().filter(|finding| finding.location.output.is_some()) {
        let change = finding.help.as_deref().unwrap_or(&finding.message);
        let advice =
            format!("{}: a rerun would undo an edit of the output, so change the code: {change}", finding.location);
        tell_of("note", &record.path, &advice);
    }
}
