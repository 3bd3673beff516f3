//! `axes --overlay`: an image of a figure with the detected text, shapes, axes and marks drawn over it.

use image::DynamicImage;
use kurbo::Rect;

use super::images::{EncodedPicture, picture};
use crate::model::Location;
use crate::model::{AxisName, Chart, Mark, Panel};
use crate::read::Content;
use crate::read::vector::Drawing;
use crate::read::vector::svg::{Font, Svg};
use crate::report::escape_markup;
use crate::scene::{Form, Role, Scene};

const OVERLAY_SIDE: f64 = 1400.0;

/// SVG elements in the figure's units. `pixel` is the size of one output pixel in those units.
struct Annotations {
    svg: String,
    pixel: f64,
}

impl Annotations {
    fn frame(&mut self, bounds: Rect, colour: &str, width: f64) {
        let Rect { x0, y0, x1, y1 } = bounds;
        self.svg += &format!(
            r#"<path d="M{x0} {y0}H{x1}V{y1}H{x0}z" fill="none" stroke="{colour}" stroke-width="{}"/>"#,
            width * self.pixel
        );
    }

    fn text(&mut self, text: &str, x: f64, y: f64, colour: &str) {
        let look = format!(
            r#"font-size="{}" fill="{colour}" stroke="white" stroke-width="{}" paint-order="stroke""#,
            15.0 * self.pixel,
            4.0 * self.pixel
        );
        self.svg += &format!(r#"<text x="{x}" y="{y}" {look}>{}</text>"#, escape_markup(text));
    }

    fn scene(&mut self, scene: &Scene) {
        for shape in &scene.shapes {
            match shape.form {
                Form::Block | Form::Frame => self.frame(shape.bounds, "#00b4d8", 1.0),
                Form::Patch(_) | Form::Image | Form::Line => self.frame(shape.bounds, "#b5a300", 1.0),
                Form::Rule | Form::Dot => {}
            }
        }
        scene.discs.iter().for_each(|disc| self.frame(disc.bounds(), "#b5a300", 1.0));
        for plot in scene.layout.iter().flat_map(|layout| &layout.plots) {
            self.frame(plot.bounds, "#ff6ec7", 1.0);
            let (kind, depth) = (plot.kind(), plot.depth);
            let about = format!("{kind:?} {:.2}, plot {:.2}, depth {depth:.2}", plot.chance(kind), plot.presence);
            self.text(&about, plot.bounds.x0, plot.bounds.y0 + 36.0 * self.pixel, "#c2185b");
        }
        for text in &scene.texts {
            let colour = match text.role {
                Some(Role::Tick(_)) => "#d50000",
                Some(Role::Value) => "#00897b",
                _ => "#ff8c00",
            };
            self.svg +=
                &format!(r#"<g transform="rotate({} {} {})">"#, text.angle.to_degrees(), text.centre.x, text.centre.y);
            self.frame(Rect::from_center_size(text.centre, (text.length, text.height)), colour, 1.0);
            self.svg += "</g>";
        }
    }

    /// Draws a small square at each bar end, line vertex and marker, and the name of each series.
    fn marks(&mut self, panel: &Panel) {
        const COLOUR: &str = "#00897b";
        let place = |name: AxisName, position: f64| {
            panel
                .axis(name)
                .and_then(|axis| axis.placement.as_ref())
                .map_or(position, |it| it.origin + position * it.unit)
        };
        for series in panel.series.iter().filter(|series| series.mark != Mark::Slice) {
            for (index, point) in series.points.iter().enumerate() {
                let (x, y) =
                    if panel.value_axis() == AxisName::X { (point.to, point.at) } else { (point.at, point.to) };
                let (x, y) = (place(AxisName::X, x), -place(AxisName::Y1, y));
                self.frame(Rect::from_center_size((x, y), (4.0 * self.pixel, 4.0 * self.pixel)), COLOUR, 2.0);
                if index == 0 {
                    self.text(&series.name, x, y - 6.0 * self.pixel, COLOUR);
                }
            }
        }
    }

    fn panel(&mut self, panel: &Panel) {
        let Some(area) = panel.region else { return };
        self.marks(panel);
        self.frame(area, "#8e24aa", 2.0);
        let kind = panel.chart_type.map_or("marks unknown".into(), |kind| format!("{kind:?}"));
        self.text(&kind, area.center().x, area.y0 + 18.0 * self.pixel, "#8e24aa");
        for (axis, placement) in panel.axes.iter().filter_map(|axis| Some((axis, axis.placement.as_ref()?))) {
            let colour = ["#d50000", "#00701a", "#0039cb"][axis.name as usize];
            self.frame(placement.region, colour, 2.0);
            let place = |position: f64| placement.origin + position * placement.unit;
            for (index, tick) in axis.ticks.iter().enumerate() {
                let (x, y) = match axis.name {
                    AxisName::X => (place(tick.position), area.y1 - (6 + 16 * (index % 2)) as f64 * self.pixel),
                    AxisName::Y1 => (area.x0, -place(tick.position)),
                    AxisName::Y2 => (area.x1 - 50.0 * self.pixel, -place(tick.position)),
                };
                self.frame(Rect::from_center_size((x, y), (4.0 * self.pixel, 4.0 * self.pixel)), colour, 2.0);
                self.text(
                    if tick.label.text.is_empty() { "?" } else { &tick.label.text },
                    x + 5.0 * self.pixel,
                    y,
                    colour,
                );
            }
            if let Some(at) = panel.baseline.filter(|_| axis.name == panel.value_axis()).map(place) {
                let line = if axis.name == AxisName::X {
                    Rect { x0: at, x1: at, ..area }
                } else {
                    Rect { y0: -at, y1: -at, ..area }
                };
                self.frame(line, "#ff00c8", 3.0);
            }
        }
    }
}

/// The figure as a PNG image, with its scenes and panels drawn over it.
pub fn annotated(content: &Content, place: Location, scenes: &[Scene], chart: &Chart) -> Option<EncodedPicture> {
    let (image, bounds) = picture(content, OVERLAY_SIDE)?;
    let mut notes = Annotations { svg: String::new(), pixel: bounds.size().max_side() / OVERLAY_SIDE };
    scenes.iter().for_each(|scene| notes.scene(scene));
    chart.panels.iter().for_each(|panel| notes.panel(panel));
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}">{}</svg>"#,
        bounds.width(),
        bounds.height(),
        notes.svg
    );
    let mut image = DynamicImage::from(image).into_rgba8();
    image::imageops::overlay(
        &mut image,
        &Svg::parse(&svg, &Font::default()).ok()?.render(bounds, notes.pixel.recip()),
        0,
        0,
    );
    EncodedPicture::new(&DynamicImage::from(image).into_rgb8(), place)
}
