//! Runs the examples of a rule file.

use serde_json::json;

use super::{Example, Rule, rule};
use crate::chart::{AxisName, Panel};
use crate::read::Origin;
use crate::toml_file::Mistake;

impl Example {
    /// By way of an axis table, so that an example means just what a user's file would.
    fn panel(&self) -> Result<Panel, serde_json::Error> {
        let (mut axis, mut label, mut position) = (Vec::new(), Vec::<&String>::new(), Vec::new());
        for (name, labels) in [(AxisName::X, &self.x), (AxisName::Y1, &self.y1), (AxisName::Y2, &self.y2)] {
            axis.extend(labels.iter().map(|_| name));
            label.extend(labels);
            position.extend(
                self.positions.get(&name).cloned().unwrap_or_else(|| (0..labels.len()).map(|it| it as f64).collect()),
            );
        }
        let legend: Vec<_> = self.legend.iter().map(|label| json!({"label": label})).collect();
        serde_json::from_value(json!({
            "axis": axis, "label": label, "relative_position": position, "chart_type": self.chart_type,
            "titles": self.titles, "offsets": self.offsets, "baseline": self.baseline, "bars": self.bars,
            "series": self.series, "legend": legend, "side_titles": self.side_titles, "depth": self.depth,
        }))
    }
}

impl Rule {
    /// The examples that it gets wrong.
    pub fn test(&self) -> Vec<Mistake> {
        let run = |spanned: &toml::Spanned<Example>| {
            let (example, at) = (spanned.get_ref(), spanned.span().start);
            let panel = example.panel().map_err(|cause| self.source.mistake(at, cause))?;
            match (example.fires, rule::findings([self], 0, &panel, &Origin::default())?.first()) {
                (true, None) => Err(self.source.mistake(at, "this example should fire, and does not")),
                (false, Some(finding)) => Err(self
                    .source
                    .mistake(at, format!("this example should not fire, but gives: {}", finding.message))),
                _ => Ok(()),
            }
        };
        self.file.example.iter().filter_map(|example| run(example).err()).collect()
    }
}
