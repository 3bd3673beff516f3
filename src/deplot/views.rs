//! The part of a picture that DePlot is shown for each panel. It reads one panel at a time.

use image::RgbImage;
use kurbo::Rect;

use crate::model::Panel;

/// The margin around a panel's plot and labels, as a share of the shorter side. The training charts had margins.
const MARGIN: f64 = 0.06;

pub fn whole(image: &RgbImage) -> Rect {
    Rect::new(0.0, 0.0, image.width().into(), image.height().into())
}

/// Each panel's crop, in whole pixels. A lone panel gets the whole picture, and one without placed axes gets `None`.
pub fn of(panels: &[Panel], image: &RgbImage) -> Vec<Option<Rect>> {
    let view = |panel: &Panel| {
        // DePlot was trained only on upright charts.
        let panel = Some(panel).filter(|it| it.turn.is_none())?;
        let labels = panel.axes.iter().filter_map(|axis| axis.placement.as_ref()).map(|placement| placement.region);
        let labels = labels.reduce(|a, b| a.union(b))?;
        let own = panel.region.map_or(labels, |plot| plot.union(labels));
        let margin = MARGIN * own.size().min_side();
        let view = own.inflate(margin, margin).expand().intersect(whole(image));
        Some(if panels.len() == 1 || view.is_zero_area() { whole(image) } else { view })
    };
    panels.iter().map(view).collect()
}
