//! The colours and the text of a figure, with the defaults of its template and of plotly.js.

use super::trace::{PlotlyTrace, plain, title};
use crate::declared::DeclaredPlot;
use crate::model::ColourScale;
use crate::read::spec::{Json, POINTS_PER_PIXEL, spread};
use crate::scene::Colour;

/// The default `colorway` of plotly.js, which traces cycle through.
const COLOURWAY: [u32; 10] =
    [0x1f77b4, 0xff7f0e, 0x2ca02c, 0xd62728, 0x9467bd, 0x8c564b, 0xe377c2, 0x7f7f7f, 0xbcbd22, 0x17becf];
/// The default font size of plotly.js, in pixels.
const FONT_SIZE: f64 = 12.0;
/// The attributes that affect a trace's legend key, apart from its main colour.
const STYLE: &str = "type mode fill opacity line.dash line.width marker.symbol marker.size marker.opacity \
    marker.line.color marker.pattern.shape fillpattern.shape fillcolor";

fn setting<'a>(layout: Json<'a>, path: &str) -> Json<'a> {
    layout.at(path).or(layout.at("template.layout").at(path))
}

/// The size of a font in points, falling back on that of the layout's font.
pub fn font_size(font: Json, layout: Json) -> f64 {
    POINTS_PER_PIXEL * font.get("size").or(setting(layout, "font.size")).number().unwrap_or(FONT_SIZE)
}

impl PlotlyTrace<'_> {
    /// The trace's colour. `None` if it is not a single CSS colour, as when each mark has its own.
    pub fn colour(&self, layout: Json) -> Option<Colour> {
        let (line, marker) = (self.json.at("line.color"), self.json.at("marker.color"));
        let has_line =
            self.kind.starts_with("scatter") && self.json.get("mode").text().is_none_or(|it| it.contains("lines"));
        let own = if has_line { line.or(marker) } else { marker.or(line) };
        let way: Vec<Json> = setting(layout, "colorway").items().collect();
        match way.get(self.index % way.len().max(1)) {
            _ if own.exists() => Colour::from_css(own.text()?),
            Some(colour) => Colour::from_css(colour.text()?),
            None => Some(Colour::from_hex(COLOURWAY[self.index % COLOURWAY.len()])),
        }
    }

    /// An opaque string that describes the trace's legend key, or `None` if `showlegend` is false.
    pub fn style(&self, layout: Json) -> Option<String> {
        let is_listed = [self.json, layout].iter().all(|it| it.get("showlegend").truth() != Some(false));
        // A line with markers of another colour has a key of two colours.
        let second =
            Some(self.json.at("marker.color")).filter(|it| it.text().and_then(Colour::from_css) != self.colour(layout));
        let parts = STYLE.split_whitespace().map(|path| self.json.at(path)).chain(second);
        is_listed.then(|| parts.map(Json::source).collect::<Vec<_>>().join("|").trim_end_matches('|').to_owned())
    }

    /// The `colorscale`, if the trace declares one and is coloured by value.
    pub fn colour_scale(&self, layout: Json) -> Option<ColourScale> {
        let own = if self.json.at("marker.color").exists() { self.json.get("marker") } else { self.json };
        let is_by_value = own.get("z").exists()
            || own.get("color").is_object()
            || own.get("color").items().next()?.number().is_some();
        let settings = own.get("coloraxis").text().map_or(own, |name| layout.get(name));
        let scale = Some(settings.get("colorscale")).filter(|it| it.exists() && is_by_value)?;
        Some(ColourScale {
            colours: spread(scale.items().filter_map(|stop| stop.items().nth(1))),
            name: scale.text().unwrap_or_default().into(),
            texts: vec![title(settings.at("colorbar.title"))],
            region: None,
        })
    }
}

/// Gives the annotations to the first plot as free text. The title is the plot's own if it is alone, else free text.
pub fn add_text(plots: &mut [DeclaredPlot], layout: Json) {
    let is_alone = plots.len() == 1;
    let Some(first) = plots.first_mut() else { return };
    let (heading, looks) = (layout.get("title"), &mut first.appearance);
    looks.subtitle = title(heading.get("subtitle"));
    looks.title_size = heading.at("font.size").number().map(|size| POINTS_PER_PIXEL * size);
    looks.texts = layout.get("annotations").items().filter_map(|it| it.get("text").text()).map(plain).collect();
    if is_alone {
        first.title = title(heading);
    } else {
        looks.texts.extend(Some(title(heading)).filter(|it| !it.is_empty()));
    }
}
