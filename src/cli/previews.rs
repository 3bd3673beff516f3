//! The pictures of the HTML report: each flagged figure with its redrawing, and each file that was not read.

use super::worker::{ImageTask, PreviewRequest, Reader, Task};
use crate::model::{Figure, Location, Panel};
use crate::redraw::FigureData;
use crate::report::{Pictures, Preview, Record, Status};
use crate::rules::Finding;

/// The longer side, in pixels, of a figure with findings and of a thumbnail. The report lets users enlarge both.
const FLAGGED_SIDE: f64 = 1280.0;
const LISTED_SIDE: f64 = 640.0;

/// The panels that have these findings, and those under the same caption.
fn flagged<'a>(figure: &'a Figure, findings: &[&Finding]) -> impl Iterator<Item = &'a Panel> + use<'a> {
    let own: Vec<&Panel> = findings.iter().filter_map(|it| figure.chart.panels.get(it.panel)).collect();
    figure.chart.panels.iter().filter(move |panel| own.iter().any(|it| it.caption == panel.caption))
}

impl Reader {
    /// Renders a record's previews. `bytes` is the file's content, or `None` if the file was not found.
    pub(super) fn pictures(&mut self, record: &Record, bytes: Option<Vec<u8>>) -> Pictures {
        let is_unseen = matches!(record.status, Status::NoChart | Status::Unreadable) && record.unreadable.is_empty();
        if record.findings.is_empty() && record.unreadable.is_empty() && !is_unseen {
            return Pictures::default();
        }
        let Some(bytes) = bytes else { return Pictures { is_file_absent: true, ..Pictures::default() } };
        let findings_at = |all: &'_ [Finding], place: &Location| -> Vec<usize> {
            (0..all.len()).filter(|&at| all[at].location.figure() == place.figure()).collect()
        };
        let mut figures = if record.findings.is_empty() { Vec::new() } else { self.run(Task::Data, &bytes).figures };
        figures.retain(|it| !findings_at(&record.findings, &it.origin.location).is_empty());
        let of_flagged = figures.iter().map(|figure| {
            let own = Vec::from_iter(
                findings_at(&record.findings, &figure.origin.location).into_iter().map(|at| &record.findings[at]),
            );
            let charts = flagged(figure, &own).filter_map(Panel::extent_in_file).collect();
            PreviewRequest { place: Some(figure.origin.location.clone()), charts, side: FLAGGED_SIDE }
        });
        let listed = record.unreadable.iter().map(|gap| Some(gap.location.clone())).chain(is_unseen.then_some(None));
        let wanted = of_flagged
            .chain(listed.map(|place| PreviewRequest { place, charts: Vec::new(), side: LISTED_SIDE }))
            .collect();
        let mut previews = self.run(Task::Images(ImageTask::Preview(wanted)), &bytes).previews;

        let all: Vec<Finding> = [&record.findings[..], &record.allowed].concat();
        for figure in &figures {
            let place = &figure.origin.location;
            let at = previews.iter().position(|it| it.place == *place).unwrap_or_else(|| {
                previews.push(Preview { place: place.clone(), ..Preview::default() });
                previews.len() - 1
            });
            let findings = Vec::from_iter(findings_at(&all, place).into_iter().map(|at| all[at].clone()));
            match FigureData::measured(&figure.chart)
                .map_err(Into::into)
                .and_then(|figure_data| self.redraw(&figure_data, &findings))
            {
                Ok(new) => (previews[at].redrawn, previews[at].remarks) = (Some(new.svg), new.omissions),
                Err(cause) => previews[at].refusal = Some(cause.to_string()),
            }
        }
        Pictures { previews, is_file_absent: false }
    }
}
