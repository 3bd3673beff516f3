//! The chart stage, on scenes of rows of labels and shapes. Single random ones would never line up as a chart does.

#![no_main]

use arbitrary::{Result, Unstructured};
use chartlint::internal::{
    Colour, Disc, Form, PlotArea, PlotKind, ProbeSource, Role, Scene, SceneProbe, Shape, Side, Silhouette, Text, Trace,
    TraceQuery, Wedge,
};
use chartlint::model::Panel;
use kurbo::{Point, Rect, Vec2};

/// Answers every closer look with the same lines, and the same key.
struct Fixed(Vec<Trace>, Option<Form>);

impl ProbeSource for Fixed {
    fn beside(&self, from: Point, way: f64, height: f64) -> Option<Shape> {
        let bounds = Rect::from_center_size(from + (1.5 * way * height, 0.0), (height, height));
        Some(Shape { bounds, colour: Colour([(from.y * 8.0) as u32 as u8, from.x as u8, 0]), form: self.1.clone()? })
    }

    fn ink(&self, region: Rect) -> Option<Colour> {
        self.0.get(region.x0 as usize % 2).map(|trace| trace.colour)
    }

    fn traces(&self, _: &TraceQuery) -> Vec<Trace> {
        self.0.clone()
    }
}

fn size(input: &mut Unstructured) -> Result<f64> {
    Ok(f64::from(input.arbitrary::<u8>()?) * 2.0)
}

/// Up to nine places at even steps.
fn row(input: &mut Unstructured) -> Result<Vec<Point>> {
    let start = Point::new(size(input)?, size(input)?);
    let step = *input.choose(&[Vec2::new(1.0, 0.0), Vec2::new(0.0, -1.0)])? * size(input)? / 4.0;
    Ok((0..input.int_in_range(1..=9)?).map(|index| start + step * f64::from(index)).collect())
}

fn add_labels(scene: &mut Scene, input: &mut Unstructured) -> Result<()> {
    let (first, step) = (i32::from(input.arbitrary::<i8>()?), i32::from(input.arbitrary::<i8>()?));
    let pattern = *input.choose(&["#", "#%", "20#", "# to #5", "Name #", "10^#", "Jan #", "é#", "Rent: #", ""])?;
    let (confidence, angle) = (*input.choose(&[1.0, 0.99, 0.5])?, *input.choose(&[0.0, 0.0, -1.57, -0.7])?);
    let height = *input.choose(&[10.0, 10.0, 4.0, 30.0, 0.0])?;
    let side = *input.choose(&Side::ALL)?;
    let role = *input.choose(&[None, Some(Role::Tick(Some(side))), Some(Role::Value), Some(Role::Legend)])?;
    for (index, centre) in (0..).zip(row(input)?) {
        let string = pattern.replace('#', &(first + index * step).to_string());
        let (length, runners_up) = (0.7 * height * string.len() as f64, vec![index.to_string()]);
        scene.texts.push(Text {
            string,
            centre,
            length,
            height,
            angle,
            confidence,
            digit_confidence: confidence,
            runners_up,
            role,
        });
    }
    Ok(())
}

fn add_shapes(scene: &mut Scene, input: &mut Unstructured) -> Result<()> {
    let (kind, width, growth) = (input.int_in_range(0..=6)?, size(input)?, size(input)? / 10.0);
    let (first, colour) = (size(input)?, Colour(input.arbitrary()?));
    for (index, foot) in (0..).map(f64::from).zip(row(input)?) {
        let bounds = Rect::new(foot.x, foot.y - first - growth * index, foot.x + width, foot.y);
        let columns = (0..8).map(|at| (bounds.y0 + f64::from(at) * bounds.height() / 9.0, bounds.y1)).collect();
        let patch = Form::Patch(Box::new(Silhouette { columns, area: 0.6 * bounds.area() }));
        let form = [Form::Rule, Form::Block, Form::Frame, Form::Line, Form::Dot, Form::Image, patch][kind].clone();
        scene.shapes.push(Shape { bounds, colour, form });
    }
    Ok(())
}

fn scene(input: &mut Unstructured) -> Result<Scene> {
    let mut scene = Scene { bounds: Rect::new(0.0, 0.0, 520.0, 520.0), ..Scene::default() };
    let (mut traces, key) = (Vec::new(), input.choose(&[None, Some(Form::Block), Some(Form::Line)])?.clone());
    while !input.is_empty() {
        match input.int_in_range(0..=7)? {
            0..=2 => add_labels(&mut scene, input)?,
            3 | 4 => add_shapes(&mut scene, input)?,
            5 => {
                let points =
                    row(input)?.into_iter().map(|it| Ok(Point::new(it.x, size(input)?))).collect::<Result<_>>()?;
                let (line, dots) = if input.arbitrary()? { (points, Vec::new()) } else { (Vec::new(), points) };
                let hidden =
                    line.windows(2).take(input.int_in_range(0..=1)?).map(|it: &[Point]| [it[0].x, it[1].x]).collect();
                traces.push(Trace { colour: Colour(input.arbitrary()?), line, hidden, dots });
            }
            6 => {
                let count = input.int_in_range(2..=6u8)?;
                let share = f64::from(count).recip();
                let wedge =
                    |at: u8| Wedge { start: f64::from(at) * share, share, area: share, colour: Colour([40 * at; 3]) };
                let (centre, radius) = (Point::new(size(input)?, size(input)?), 12.0 + size(input)?);
                let wedges = (0..count).map(wedge).collect();
                scene.discs.push(Disc { centre, radius, hole: 0.0, aspect: 1.0, elongation: 1.0, wedges });
            }
            _ => {
                let [depth, stepped] = input.arbitrary::<[bool; 2]>()?.map(f64::from);
                let bounds = Rect::from_origin_size((size(input)?, size(input)?), (size(input)?, size(input)?));
                let kind = *input.choose(&PlotKind::ALL)?;
                let kinds = PlotKind::ALL.map(|it| f64::from(it == kind));
                scene.layout.get_or_insert_default().plots.push(PlotArea {
                    bounds,
                    presence: 1.0,
                    kinds,
                    depth,
                    stepped,
                });
            }
        }
    }
    Ok(Scene { probe: SceneProbe::new(Fixed(traces, key)), ..scene })
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(scene) = scene(&mut Unstructured::new(bytes)) else { return };
    // Panels reach the rules as JSON, from a worker.
    let printed = serde_json::to_string(&chartlint::internal::find_chart(&scene).panels).unwrap();
    let panels: Vec<Panel> = serde_json::from_str(&printed).unwrap_or_else(|cause| panic!("{cause}: {printed}"));
    chartlint_fuzz::exercise(&panels);
});
