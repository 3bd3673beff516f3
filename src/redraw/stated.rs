//! Parses the tables that DePlot or a language model returns as text. Nothing in them is ever executed.

use super::FigureData;
use super::mend::PALETTE;
use crate::data::{Column, Data, Mark, NoData};
use crate::label::value_of;
use crate::model::{Chart, ChartType};

/// Converts rows of text to `Data`. The table has no chart type and may have no title, so those come from `chart`.
fn data(title: &str, rows: &[Vec<String>], chart: &Chart) -> Result<Data, NoData> {
    let (header, rows) = rows.split_first().filter(|it| it.0.len() > 1).ok_or(NoData::NotATable)?;
    let panel = chart.panels.first();
    let chart_type = panel.and_then(|panel| panel.chart_type).unwrap_or(ChartType::Bar);
    let mark = match chart_type {
        ChartType::Line | ChartType::Area => Mark::Line,
        ChartType::Scatter => Mark::Point,
        ChartType::Pie => Mark::Slice,
        _ => Mark::Bar,
    };
    let (whole, ragged): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.len() == header.len());
    let mut gaps: Vec<String> =
        ragged.iter().map(|row| format!("the row {:?} does not fit the header", row.join(" | "))).collect();
    let mut columns = Vec::new();
    for (at, name) in header.iter().enumerate().skip(1) {
        let texts = || whole.iter().map(|row| &row[at]).filter(|text| !text.is_empty());
        gaps.extend(texts().filter(|it| value_of(it).is_none()).map(|text| format!("{text:?} is not a number")));
        columns.push(Column {
            name: name.clone(),
            title: String::new(),
            colour: PALETTE[(at - 1) % PALETTE.len()],
            mark,
            on_second_axis: false,
            logarithmic: false,
            percent: texts().all(|text| text.ends_with('%')),
            // `1.234` is a decimal here, whatever it would be on an axis.
            cells: whole.iter().map(|row| value_of(&row[at]).map(|it| row[at].parse().unwrap_or(it))).collect(),
        });
    }
    Ok(Data {
        title: panel.filter(|_| title.is_empty()).map_or(title, |panel| &panel.title).into(),
        chart_type,
        stacked: false,
        key_title: header[0].clone(),
        keys: whole.iter().map(|row| row[0].clone()).collect(),
        key_colours: Vec::new(),
        columns,
        gaps,
        original: Default::default(),
    })
}

impl FigureData {
    /// From DePlot's text: an optional `TITLE` row, a header and rows, with ` | ` between cells.
    #[cfg(feature = "deplot")]
    pub fn from_deplot(text: &str, chart: &Chart) -> Result<Self, NoData> {
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let mut rows: Vec<Vec<String>> = lines.map(|it| it.split('|').map(|it| it.trim().into()).collect()).collect();
        let title = rows.first().is_some_and(|row| row[0] == "TITLE").then(|| rows.remove(0)[1..].join(" | "));
        let mut figure_data = Self::new(vec![data(&title.unwrap_or_default(), &rows, chart)], false)?;
        let coloured = (1..).zip(&chart.panels).filter(|(_, panel)| panel.is_coloured_by_value());
        figure_data.gaps.extend(coloured.map(|(number, _)| {
            format!("panel {number}: values are not read from colours, so any that DePlot gives for it are invented")
        }));
        Ok(figure_data)
    }

    /// From CSV with a header.
    #[cfg(feature = "mllm")]
    pub fn from_csv(text: &str, chart: &Chart) -> Result<Self, NoData> {
        let mut settings = csv::ReaderBuilder::new();
        let reader = settings.has_headers(false).flexible(true).trim(csv::Trim::All).from_reader(text.as_bytes());
        let rows: Result<Vec<Vec<String>>, _> = reader.into_deserialize().collect();
        Self::new(vec![data("", &rows.map_err(|_| NoData::NotATable)?, chart)], false)
    }
}
