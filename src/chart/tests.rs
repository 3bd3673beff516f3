use kurbo::{Point, Rect};

use crate::model::{AxisName, ChartType};
use crate::scene::{Colour, Form, Scene, Shape, Text};

const PLOT: Rect = Rect::new(100.0, 50.0, 400.0, 250.0);
const TEXT_HEIGHT: f64 = 8.0;

/// Adds evenly spaced labels, with `|` between them, and a tick mark for each.
fn add_axis(scene: &mut Scene, axis: AxisName, labels: &str) {
    let count = labels.split('|').count() as f64;
    for (index, label) in (0..).map(f64::from).zip(labels.split('|')) {
        let length = 0.8 * TEXT_HEIGHT * label.len() as f64;
        let (x, y) = (PLOT.x0 + PLOT.width() * (index + 0.5) / count, PLOT.y1 - PLOT.height() * index / (count - 1.0));
        let (centre, tick) = match axis {
            AxisName::X => (Point::new(x, PLOT.y1 + 14.0), Rect::new(x - 0.5, PLOT.y1, x + 0.5, PLOT.y1 + 4.0)),
            AxisName::Y1 => {
                (Point::new(PLOT.x0 - 8.0 - length / 2.0, y), Rect::new(PLOT.x0 - 4.0, y - 0.5, PLOT.x0, y + 0.5))
            }
            AxisName::Y2 => {
                (Point::new(PLOT.x1 + 8.0 + length / 2.0, y), Rect::new(PLOT.x1, y - 0.5, PLOT.x1 + 4.0, y + 0.5))
            }
        };
        scene.texts.push(Text {
            string: label.into(),
            centre,
            length,
            height: TEXT_HEIGHT,
            confidence: 1.0,
            digit_confidence: 1.0,
            ..Text::default()
        });
        scene.shapes.push(Shape { bounds: tick, colour: Colour([0; 3]), form: Form::Rule });
    }
}

/// A framed plot with these axes, and with three bars whose heights are these shares of the plot's.
fn bar_chart(axes: &[(AxisName, &str)], heights: [f64; 3]) -> Scene {
    let mut scene = Scene { bounds: Rect::new(0.0, 0.0, 500.0, 300.0), clips: vec![PLOT], ..Scene::default() };
    let Rect { x0, y0, x1, y1 } = PLOT;
    for side in
        [Rect::new(x0, y0, x0, y1), Rect::new(x1, y0, x1, y1), Rect::new(x0, y0, x1, y0), Rect::new(x0, y1, x1, y1)]
    {
        scene.shapes.push(Shape { bounds: side.inflate(0.5, 0.5), colour: Colour([0; 3]), form: Form::Rule });
    }
    for (left, height) in [120.0, 220.0, 320.0].into_iter().zip(heights) {
        let bounds = Rect::new(left, y1 - height * PLOT.height(), left + 60.0, y1);
        scene.shapes.push(Shape { bounds, colour: Colour([31, 119, 180]), form: Form::Block });
    }
    axes.iter().for_each(|&(axis, labels)| add_axis(&mut scene, axis, labels));
    scene
}

#[test]
fn labels_beside_a_plot_become_its_axes() {
    use AxisName::*;
    let cases: [&[(AxisName, &str)]; 4] = [
        &[(X, "Oak|Elm|Ash"), (Y1, "0|10|20|30|40")],
        &[(X, "2019|2020|2021"), (Y1, "1|10|100")],
        &[(X, "Oak|Elm|Ash"), (Y1, "0|10|20|80|90")],
        &[(X, "Oak|Elm|Ash"), (Y1, "0|10|20"), (Y2, "0%|25%|50%|75%")],
    ];
    for axes in cases {
        let chart = super::find(&bar_chart(axes, [0.3, 0.9, 0.6]));
        let [panel] = &chart.panels[..] else { panic!("{axes:?} gave {chart:?}") };
        let labels =
            |axis: &crate::model::Axis| Vec::from_iter(axis.ticks.iter().map(|it| it.label.text.as_str())).join("|");
        let found: Vec<_> = panel.axes.iter().map(|axis| (axis.name, labels(axis))).collect();
        assert_eq!(found, Vec::from_iter(axes.iter().map(|&(axis, labels)| (axis, labels.to_owned()))));
        assert_eq!(panel.chart_type, Some(ChartType::Bar), "{axes:?}");
    }
}

#[test]
fn bars_are_measured_in_gaps_between_ticks() {
    for (labels, heights, lengths) in
        [("0|10|20", [0.25, 0.9, 0.5], [0.5, 1.8, 1.0]), ("0|1|2|3|4", [0.25, 0.9, 0.5], [1.0, 3.6, 2.0])]
    {
        let chart = super::find(&bar_chart(&[(AxisName::X, "Oak|Elm|Ash"), (AxisName::Y1, labels)], heights));
        let found: Vec<f64> = chart.panels[0].bars().iter().map(|bar| (100.0 * bar.length).round() / 100.0).collect();
        assert_eq!(found, lengths, "{labels}");
    }
}

#[test]
fn labels_that_line_up_without_a_plot_are_no_chart() {
    let mut scene = bar_chart(&[(AxisName::X, "Oak|Elm|Ash"), (AxisName::Y1, "40|30|20|10")], [0.5; 3]);
    (scene.shapes, scene.clips) = (Vec::new(), Vec::new());
    assert_eq!(super::find(&scene), crate::model::Chart::default());
}
