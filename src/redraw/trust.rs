//! Decides which of a figure's data are reliable enough to redraw.

use super::{FigureData, RedrawError};
use crate::data::{Data, Mark};

impl Data {
    /// Clears every text that was read with low confidence, and returns whether there was any.
    fn drop_unsure_text(&mut self) -> bool {
        let names = self.columns.iter_mut().flat_map(|column| [&mut column.name, &mut column.title]);
        let texts = [&mut self.title, &mut self.key_title].into_iter().chain(&mut self.keys).chain(names);
        texts.filter(|text| self.original.unsure.contains(*text)).map(String::clear).count() > 0
    }
}

impl FigureData {
    /// A copy without low-confidence text, and a list of what the new chart will omit. Fails if
    /// redrawing would mislead.
    pub(super) fn trustworthy_part(&self) -> Result<(Self, Vec<String>), RedrawError> {
        let (mut figure_data, mut omissions) =
            (self.fault.clone().map_or(Ok(self.clone()), |fault| Err(RedrawError::Unverified(fault)))?, Vec::new());
        for (_, data) in &mut figure_data.panels {
            omissions.extend(data.original.extras.clone());
            omissions.extend(data.drop_unsure_text().then(|| "text that was not surely read".into()));
            // Bars and slices can be compared without names, but a line means nothing without its x values.
            let needs_keys = !data.has_only(Mark::Bar) && !data.has_only(Mark::Slice) || data.keys.len() < 2;
            if needs_keys
                && data.original.region.is_some()
                && 2 * data.keys.iter().filter(|key| key.is_empty()).count() > data.keys.len()
            {
                return Err(RedrawError::UnreadLabels);
            }
        }
        omissions.sort();
        omissions.dedup();
        Ok((figure_data, omissions))
    }
}
