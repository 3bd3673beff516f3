use super::*;
use crate::data::Mark;
use crate::model::{AxisName, Chart, ChartType, Panel};
use crate::rules::Severity;

fn data(csv: &str, mark: Mark) -> Data {
    let mut data = FigureData::from_csv(csv, &Chart::default()).unwrap().panels.remove(0).1;
    data.columns.iter_mut().for_each(|column| column.mark = mark);
    Data { title: "Harvest by orchard".into(), ..data }
}

fn draw(figure_data: &FigureData, findings: &[Finding]) -> Redrawn {
    Redrawn::new(figure_data, findings, |svg| Ok::<_, RedrawError>(crate::figures(svg).unwrap())).unwrap()
}

/// Redraws the data and reads the result back, asserting that it has no gaps and no findings.
fn redrawn(data: Data, fired: &[&str]) -> Chart {
    let findings: Vec<Finding> = fired
        .iter()
        .map(|rule| {
            let fields = serde_json::json!({"rule": rule, "severity": Severity::Error, "confidence": 1, "message": "", "panel": 0, "region": null});
            serde_json::from_value(fields).unwrap()
        })
        .collect();
    let drawn = draw(&FigureData::new(vec![Ok(data)], false).unwrap(), &findings);
    let figure = crate::figures(drawn.svg.as_bytes()).unwrap().remove(0);
    assert_eq!(figure.chart.gaps().next(), None);
    assert_eq!(drawn.findings, []);
    figure.chart
}

fn kinds(chart: &Chart) -> Vec<ChartType> {
    chart.panels.iter().filter_map(|panel| panel.chart_type).collect()
}

fn labels(chart: &Chart, axis: AxisName) -> Vec<&str> {
    chart.panels[0].axis(axis).unwrap().ticks.iter().map(|tick| tick.label.text.as_str()).collect()
}

#[test]
fn bars_start_at_zero_in_natural_order() {
    let chart = redrawn(data("Month,Pears,Plums\nApr,93,90\nFeb,91.5,92\nJan,95,97\nMar,94,91", Mark::Bar), &[]);
    assert_eq!(labels(&chart, AxisName::X), ["Jan", "Feb", "Mar", "Apr"]);
    assert_eq!(labels(&chart, AxisName::Y1)[0], "0");
}

#[test]
fn room_for_printed_values_adds_no_tick() {
    for (rows, ends) in
        [("Pear,0.925\nPlum,0.938\nFig,0.918", ["0.0", "1.0"]), ("Pear,100%\nPlum,97%\nFig,64%", ["0%", "100%"])]
    {
        let chart = redrawn(data(&format!("Fruit,Ripe\n{rows}"), Mark::Bar), &[]);
        let labels = labels(&chart, AxisName::Y1);
        assert_eq!([labels[0], labels[labels.len() - 1]], ends);
        assert!(chart.panels[0].bars().iter().map(|bar| bar.label.is_some()).eq([true; 3]), "{rows}");
    }
}

#[test]
fn years_stand_at_their_true_distances() {
    let chart = redrawn(data("Year,Pears\n2020,31\n2015,38\n2010,36\n1990,44", Mark::Line), &[]);
    let places: Vec<f64> = chart.panels[0].axes[0].ticks.iter().map(|tick| (tick.position * 20.0).round()).collect();
    assert_eq!(labels(&chart, AxisName::X), ["1990", "2010", "2015", "2020"]);
    assert_eq!(places, [0.0, 20.0, 25.0, 30.0]);
}

#[test]
fn two_scales_get_two_panels() {
    let mut data = data("Year,Pears,Price\n2019,31000,1.2\n2020,38000,1.5\n2021,36000,1.1\n2022,39000,1.9", Mark::Bar);
    (data.columns[1].on_second_axis, data.columns[1].mark) = (true, Mark::Line);
    assert_eq!(kinds(&redrawn(data, &["dual-axis"])), [ChartType::Bar, ChartType::Line]);
}

#[test]
fn the_marks_follow_the_findings() {
    let fruit = "Fruit,Share\nPear,45%\nPlum,30%\nFig,25%";
    let crowded = "Fruit,Share\nPear,97%\nPlum,1%\nFig,1%\nDate,1%";
    let bins = "Age,Trees\n0-10,40\n10-20,35\n20-60,80\n60-70,10";
    for (csv, mark, fired, expected) in [
        (fruit, Mark::Slice, "3d", &[ChartType::Pie][..]),
        (fruit, Mark::Slice, "pie-misuse", &[ChartType::Bar]),
        (fruit, Mark::Line, "line-misuse", &[ChartType::Bar]),
        (fruit, Mark::Line, "dual-axis", &[ChartType::Bar]),
        (crowded, Mark::Slice, "3d", &[ChartType::Bar]),
        (bins, Mark::Bar, "inconsistent-binning", &[ChartType::Bar, ChartType::Scatter]),
        ("x,y\n1.5,3\n2.25,8\n4,5\n4,9\n7.1,2\n9.6,7\n5.2,6\n8,4", Mark::Point, "inverted-axis", &[ChartType::Scatter]),
        ("Year,Pears\n2019,31\n2020,38\n2021,36\n2022,39", Mark::Area, "truncated-axis", &[ChartType::Area]),
    ] {
        assert_eq!(kinds(&redrawn(data(csv, mark), &[fired])), expected, "{fired}");
    }
}

#[test]
fn long_labels_are_kept_whole() {
    let names =
        ["North", "South", "East", "West", "Hill"].map(|it| format!("{it} orchard behind the old <cider> & press"));
    let rows: String = names.iter().zip(3..).map(|(name, value)| format!("\n{name},{value},{}", 9 - value)).collect();
    let chart = redrawn(Data { stacked: true, ..data(&format!("Orchard,Pears,Plums{rows}"), Mark::Bar) }, &[]);
    assert!(labels(&chart, AxisName::Y1).into_iter().rev().eq(&names));

    let days: String = (1..=28).map(|day| format!("\n2021-02-{day:02},{}", 40 + day * 7 % 11)).collect();
    assert_eq!(labels(&redrawn(data(&format!("Day,Pears{days}"), Mark::Line), &[]), AxisName::X).len(), 28);
}

#[test]
fn a_stated_table_says_what_it_lacks() {
    let text = "TITLE | Harvest\nYear | Pears | Plums\n2021 | 1.234 | nan\n2020 | 12% | 3\n2022 | 4";
    let figure_data = FigureData::from_deplot(text, &Chart::default()).unwrap();
    assert_eq!(figure_data.tables()[0].csv(), "Year,Pears,Plums\r\n2020,12,3\r\n2021,1.234,\r\n");
    assert_eq!(figure_data.gaps, ["the row \"2022 | 4\" does not fit the header", "\"nan\" is not a number"]);
    assert!(draw(&figure_data, &[]).svg.contains("could not be read"));
    assert_eq!(
        FigureData::from_csv("Sorry, I cannot.", &Chart::default()).unwrap_err().to_string(),
        "no value could be read"
    );
}

#[test]
fn a_heat_map_beside_other_panels_is_a_gap_in_deplots_table() {
    let panels = [ChartType::Bar, ChartType::Heatmap].map(|it| Panel { chart_type: Some(it), ..Panel::default() });
    let figure_data =
        FigureData::from_deplot("Year | Pears\n2020 | 3", &Chart { panels: panels.into(), unread: Vec::new() })
            .unwrap();
    assert!(matches!(&figure_data.gaps[..], [gap] if gap.starts_with("panel 2: values are not read from colours")));
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let figure_data = FigureData::from_csv("@key,=1+1\n-5,-2\n+SUM(A1),3", &Chart::default()).unwrap();
    assert_eq!(figure_data.tables()[0].csv(), "'@key,'=1+1\r\n-5,-2\r\n'+SUM(A1),3\r\n");
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config::with_cases(64))]

    #[test]
    fn any_table_can_be_drawn(
        rows in proptest::collection::vec(("[0-9]{1,4}|\\PC{0,12}", -12..12, -9.0..9.0f64), 1..12),
        mark in proptest::sample::select(&[Mark::Bar, Mark::Line, Mark::Area, Mark::Point, Mark::Slice][..]),
        logarithmic: bool,
    ) {
        let mut data = data("k,v\na,1", mark);
        data.keys = rows.iter().map(|row| row.0.clone()).collect();
        data.columns[0].cells = rows.iter().map(|row| Some(row.2 * 10f64.powi(row.1))).collect();
        data.columns[0].logarithmic = logarithmic;
        let drawn = draw(&FigureData::new(vec![Ok(data)], false).unwrap(), &[]).svg;
        proptest::prop_assert!(roxmltree::Document::parse(&drawn).is_ok());
    }
}
