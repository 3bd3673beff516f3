//! DePlot, as a second reader of axes and of data tables.
//!
//! The ONNX graphs are embedded, and their weights are byte ranges of the published checkpoint. With the adapter off
//! they are stock DePlot. For axes, `sieve` picks the image patches that hold text, the encoder runs on those, `ticks`
//! groups them into labels from a small head's predictions, and the decoder, with the adapter on, writes each label.

mod axes;
mod confirm;
mod cuda;
mod decoder;
mod error;
mod expected;
mod hub;
mod model;
mod patches;
mod resample;
mod sieve;
mod table;
mod ticks;
mod tokens;
mod views;
mod weights;

use std::path::PathBuf;

use image::RgbImage;
use serde::{Deserialize, Serialize};

pub use error::DeplotError;
pub use model::{Device, probe};
pub use tokens::Stop;
pub use weights::weights;

use crate::model::{Chart, Panel, Provenance};
use crate::read::{Content, ReadError};
use model::Graphs;

/// How to run DePlot.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Setup {
    /// The checkpoint, as [`weights`] gives it.
    pub weights: PathBuf,
    /// Where it runs.
    pub device: Device,
    /// How many threads it may keep busy.
    pub threads: usize,
}

/// DePlot, loaded when it is first given a picture.
pub struct Deplot {
    setup: Setup,
    model: Option<Graphs>,
}

impl Deplot {
    /// The model is not loaded until first use.
    pub fn new(setup: Setup) -> Self {
        Self { setup, model: None }
    }

    fn model(&mut self) -> Result<&mut Graphs, DeplotError> {
        match &mut self.model {
            Some(model) => Ok(model),
            none => Ok(none.insert(Graphs::load(&self.setup)?)),
        }
    }

    /// What stock DePlot writes for a picture, as its own tokenizer would print it, or why it was cut off.
    pub fn text(&mut self, image: &RgbImage) -> Result<Result<String, Stop>, ReadError> {
        table::read(self.model()?, image)
    }

    /// Stock DePlot's data table, if the figure is a picture: rows as lines, with ` | ` between cells.
    pub fn table(&mut self, content: &Content) -> Result<Option<Result<String, Stop>>, ReadError> {
        let text = match content {
            Content::Pixels(image) => self.text(image)?,
            Content::Drawing(drawing) => self.text(&table::picture_of(*drawing))?,
            Content::Tables(_) => return Ok(None),
        };
        Ok(Some(text.map(|text| tokens::plain(&text))))
    }

    /// DePlot's own reading of the axes. `found`, from the built-in reader, says only where the panels are.
    pub fn axes(&mut self, image: &RgbImage, found: Chart) -> Result<Chart, ReadError> {
        let mut panels = found.panels;
        let views = if panels.is_empty() && !found.unread.is_empty() {
            panels.push(Panel::default());
            vec![Some(views::whole(image))]
        } else {
            views::of(&panels, image)
        };
        let mut chart = Chart::default();
        for (panel, view) in panels.into_iter().zip(views) {
            let Some(view) = view else {
                chart.panels.push(panel);
                continue;
            };
            let axes = axes::read(self.model()?, image, view)?;
            chart.unread.extend(axes.is_empty().then(|| "DePlot found none of its axes".into()));
            let read =
                Panel { region: panel.region, provenance: Provenance::Ocr, is_reviewed: true, ..Panel::default() };
            chart.panels.extend((!axes.is_empty()).then_some(Panel { axes, ..read }));
        }
        Ok(chart)
    }

    /// The built-in reader's chart, with only those labels that DePlot reads too.
    pub fn confirmed(&mut self, image: &RgbImage, mut found: Chart) -> Result<Chart, ReadError> {
        let views = views::of(&found.panels, image);
        for (mut panel, view) in std::mem::take(&mut found.panels).into_iter().zip(views) {
            if let Some(view) = view {
                let readings = axes::read(self.model()?, image, view)?;
                if !confirm::labels(&mut panel, &readings) {
                    found.unread.push("DePlot reads most labels of an axis otherwise".into());
                }
                if !panel.says_anything() {
                    continue;
                }
            }
            found.panels.push(panel);
        }
        Ok(found)
    }
}
