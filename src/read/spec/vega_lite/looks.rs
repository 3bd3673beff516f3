//! The colours and the text of a specification, with Vega's defaults.

use super::channel::words;
use super::unit::Unit;
use crate::declared::DeclaredPlot;
use crate::model::ColourScale;
use crate::read::spec::scalar::Scalar;
use crate::read::spec::{Json, POINTS_PER_PIXEL, spread};
use crate::scene::Colour;

/// `tableau10`, the default scheme for nominal fields. A mark with no colour encoding has its first colour.
const CATEGORIES: [u32; 10] =
    [0x4c78a8, 0xf58518, 0xe45756, 0x72b7b2, 0x54a24b, 0xeeca3b, 0xb279a2, 0xff9da6, 0x9d755d, 0xbab0ac];
/// The default font size of axis labels, in pixels.
const LABEL_SIZE: f64 = 10.0;

impl Unit<'_> {
    /// The colour of a series. `category` is its index among the sorted values of the `color` channel, and its value.
    /// `None` if the order of the categories or the colour scheme is not known.
    pub fn colour(&self, category: Option<(usize, &Scalar)>) -> Option<Colour> {
        let Some((channel, (rank, value))) = self.channel("color").zip(category) else {
            let own =
                self.channels.get("color").map(|it| it.get("value")).unwrap_or_default().or(self.mark.get("color"));
            let is_plain =
                ["color", "fill", "stroke"].iter().all(|it| self.channel(it).is_none() && !self.mark.get(it).exists());
            return own.text().map_or(is_plain.then(|| Colour::from_hex(CATEGORIES[0])), Colour::from_css);
        };
        let (domain, range) = (channel.get("scale.domain"), Vec::from_iter(channel.get("scale.range").items()));
        let is_sorted = !channel.get("sort").exists() && !domain.exists();
        let rank = domain.items().position(|it| Scalar::from(it) == *value).or(is_sorted.then_some(rank))?;
        let is_usual =
            channel.kind() == "nominal" && channel.get("scale.scheme").text().is_none_or(|it| it == "tableau10");
        match range.get(rank % range.len().max(1)) {
            Some(colour) => Colour::from_css(colour.text()?),
            None => is_usual.then(|| Colour::from_hex(CATEGORIES[rank % CATEGORIES.len()])),
        }
    }

    /// Whether a legend lists the series, and tells them apart by colour alone.
    pub fn has_colour_legend(&self) -> bool {
        let is_listed = self.channel("color").is_some_and(|it| !it.get("legend").is_off());
        is_listed && ["shape", "strokeDash"].iter().all(|it| self.channel(it).is_none())
    }

    /// The colour scale of a quantitative `color` or `fill` channel, if it declares a `scheme` or a `range`.
    pub fn colour_scale(&self) -> Option<ColourScale> {
        let channel =
            ["color", "fill"].into_iter().find_map(|it| self.channel(it)).filter(|it| it.kind() == "quantitative")?;
        let scheme = channel.get("scale.scheme");
        let name = scheme.get("name").or(scheme).text().unwrap_or_default().to_owned();
        let colours = spread(channel.get("scale.range").items());
        (!name.is_empty() || !colours.is_empty()).then(|| ColourScale {
            colours,
            name,
            texts: vec![channel.title()],
            region: None,
        })
    }
}

/// Gives a view's title to its first plot: as the plot's title if it is the only plot, and otherwise as free text.
pub fn add_title(plots: &mut [DeclaredPlot], title: Json) {
    let is_alone = plots.len() == 1;
    let Some(first) = plots.first_mut().filter(|_| title.exists()) else { return };
    let (heading, subtitle) = (words(title), words(title.get("subtitle")));
    if is_alone && first.title.is_empty() {
        first.appearance.title_size = title.get("fontSize").number().map(|size| POINTS_PER_PIXEL * size);
        (first.title, first.appearance.subtitle) = (heading, subtitle);
    } else {
        first.appearance.texts.extend([heading, subtitle].into_iter().filter(|it| !it.is_empty()));
    }
}

/// Applies a specification's `config`.
pub fn configure(plots: &mut [DeclaredPlot], config: Json) {
    let has_theme = ["range.category", "mark.color"].iter().any(|it| config.at(it).exists());
    for plot in plots {
        plot.layers.iter_mut().filter(|_| has_theme).for_each(|layer| layer.colour = None);
        plot.layers.iter_mut().filter(|_| config.at("legend.disable").is_on()).for_each(|layer| layer.style = None);
        let names = if plot.is_horizontal { ["axisY", "axisX", "axisX"] } else { ["axisX", "axisY", "axisY"] };
        for (guide, name) in [&mut plot.keys, &mut plot.values, &mut plot.second].into_iter().zip(names) {
            let size = config.get(name).get("labelFontSize").or(config.at("axis.labelFontSize")).number();
            guide
                .iter_mut()
                .for_each(|it| it.label_size = it.label_size.or(Some(POINTS_PER_PIXEL * size.unwrap_or(LABEL_SIZE))));
        }
    }
}
