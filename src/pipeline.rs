//! Runs the stages that turn one figure into a chart: reading, finding panels, and describing and verifying them.

use crate::model::{Chart, Origin, Panel, Unread};
use crate::read::{self, Content, ReadError, UprightFigure};
use crate::scene::Scene;
use crate::{appearance, chart, verify};

/// What a chart is read for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To run the rules on it.
    Findings,
    /// To extract its data. The marks are then also verified against the pixels, which takes longer.
    Data,
}

/// Finds the panels of one figure. `inspect` sees each scene that they come from.
pub fn chart_of(
    content: &Content,
    origin: &Origin,
    purpose: Purpose,
    mut inspect: impl FnMut(&Scene),
) -> Result<Chart, ReadError> {
    if let Content::Tables(chart) = content {
        return Ok(chart.clone());
    }
    let (figure, mut scene) = UprightFigure::read(content)?;
    let complete = |scene: &Scene, panels: &mut [Panel]| {
        appearance::describe(scene, &figure, origin.points, panels);
        panels.iter_mut().filter(|_| purpose == Purpose::Data).for_each(|panel| verify::panel(scene, &figure, panel));
    };
    let mut chart = chart::find(&scene);
    if let Content::Drawing(_) = content {
        let awaits_ocr =
            !scene.spells_out_text() && (scene.texts.is_empty() || !read::regions_needing_ocr(&scene, &[]).is_empty());
        if !awaits_ocr && chart::needs_layout(&scene, &chart) {
            let drawn = scene.drawn().intersect(scene.bounds);
            figure.add_layout(&mut scene, drawn)?;
            read::leave_bitmaps_to_ocr(&mut scene);
            chart = chart::find(&scene);
        }
    }
    complete(&scene, &mut chart.panels);
    if let Content::Drawing(drawing) = content {
        let found: Vec<_> = chart.panels.iter().filter_map(|panel| panel.region).collect();
        for region in read::regions_needing_ocr(&scene, &found) {
            let part = figure.ocr_region(region)?;
            inspect(&part);
            let Chart { mut panels, unread } = chart::find(&part);
            complete(&part, &mut panels);
            // Drop the earlier failures in this region: they only lacked the labels that OCR has now read.
            chart.unread.retain(|Unread { region: own, .. }| own.is_none_or(|own| !region.contains(own.center())));
            chart.panels.extend(panels);
            chart.unread.extend(unread);
        }
        chart.unread.extend(drawing.omission().map(Unread::from));
        let captions = chart::caption::all(&scene.texts);
        for panel in &mut chart.panels {
            panel.caption = panel.region.map(|area| chart::caption::of(&captions, area)).unwrap_or_default();
        }
    }
    inspect(&scene);
    chart.panels.iter_mut().for_each(|panel| panel.turn = figure.turn);
    Ok(chart)
}
