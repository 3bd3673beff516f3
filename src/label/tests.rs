use proptest::prelude::*;

use super::*;
use crate::scale::{Explanation, Family, Order};

/// The best explanation of evenly spaced labels, given as one string with `|` between them.
fn explain(labels: &str) -> Option<Explanation> {
    let labels: Vec<&str> = labels.split('|').collect();
    Explanation::find(&labels, &(0..labels.len()).map(|it| it as f64).collect::<Vec<_>>(), 0.0, 0)
}

#[test]
fn numbers_in_any_spelling() {
    for (labels, first, last) in [
        ("0|2,500|5,000", 0.0, 5000.0),
        ("500|1.000|1.500", 500.0, 1500.0),
        ("0.500|1.000|1.500", 0.5, 1.5),
        ("0,5|1|1,5", 0.5, 1.5),
        ("9\u{202f}000|10\u{a0}000|11 000", 9000.0, 11_000.0),
        ("9'000|10'000|11'000", 9000.0, 11_000.0),
        ("1,00,000|2,00,000|3,00,000", 1e5, 3e5),
        ("−5|0|+5", -5.0, 5.0),
        ("($10)|($5)|$0", -10.0, 0.0),
        ("-£2|£0|£2", -2.0, 2.0),
        ("US$500m|US$1bn|US$1.5bn", 5e8, 1.5e9),
        ("500 €|1 k€|1,5 k€", 500.0, 1500.0),
        ("10|20|30%", 10.0, 30.0),
        ("500ms|1s|1.5s", 0.5, 1.5),
        ("30 min|1 h|1.5 h", 1800.0, 5400.0),
        ("1e-3|2E-03|3×10⁻³", 1e-3, 3e-3),
        ("2^8|2^9|2^10", 256.0, 1024.0),
        ("256 KiB|512 KiB|1 MiB", 256.0, 1024.0),
        ("1/4|1/2|3/4", 0.25, 0.75),
        ("١٠|٢٠|٣٠", 10.0, 30.0),
        ("-π|0|π", -std::f64::consts::PI, std::f64::consts::PI),
        ("30°S|0°|30°N", -30.0, 30.0),
        ("4|2|0|2|4", -4.0, 4.0),
    ] {
        let found = explain(labels).unwrap_or_else(|| panic!("{labels} is not understood"));
        assert!(found.scale.is_some() && found.reading.kind == Kind::Number, "{labels}: {found:?}");
        // A multiplier that all labels share makes no difference to an axis, so only the ratio is compared.
        let (low, high) = (found.ticks[0].0, found.ticks[found.ticks.len() - 1].0);
        assert!(
            (low * last - high * first).abs() <= 1e-9 * (low * last).abs() && low < high,
            "{labels}: {low} to {high}"
        );
    }
}

#[test]
fn times_that_step_evenly() {
    for labels in [
        "'90|'00|'10",
        "1990|95|2000|05",
        "FY2019|FY2020|FY2021",
        "2018/19|2019/20|2020/21",
        "2019Q4|2020Q1|2020Q2",
        "4Q19|1Q20|2Q20",
        "Q3|Q4|Q1|Q2",
        "H2 2020|H1 2021|H2 2021",
        "Nov 2019|Dec|Jan 2020|Feb",
        "Oct-19|Jan-20|Apr-20",
        "Jul|Oct|2022|Apr",
        "ottobre|novembre|dicembre|gennaio",
        "Mo|Di|Mi|Do",
        "lun.|mar.|mié.|jue.",
        "январь|февраль|март",
        "31.01.2021|28.02.2021|31.03.2021",
        "12/25/19|1/1/20|1/8/20",
        "Dec 26|Jan 2|Jan 9",
        "March 1st, 2020|March 8th, 2020|March 15th, 2020",
        "2021-06-01 18:00|2021-06-02 00:00|2021-06-02 06:00",
        "22:30|23:15|00:00|00:45",
        "11:00|12:00|1:00|2:00",
        "11:30|12 PM|12:30|01 PM|01:30",
        "2022|2023E|2024F",
        "Week 51|Week 52|Week 1",
        "9 a.m.|noon|3 p.m.",
        "51|52|1|2",
        "49-2022|1-2023|5-2023|9-2023|13-2023",
        "2023-W50|2023-W52|2024-W02",
        "Mar 7|Mar 8|Mar 11|Mar 12",
    ] {
        let found = explain(labels).unwrap_or_else(|| panic!("{labels} is not understood"));
        assert_eq!(
            (found.reading.kind, found.order, found.scale.is_some()),
            (Kind::Time, Order::Ascending, true),
            "{labels}"
        );
    }
}

#[test]
fn order_of_labels() {
    for (labels, order) in [
        ("Mar|Feb|Jan|Dec", Some(Order::Descending)),
        ("Feb|Jan|Mar|Apr", Some(Order::Shuffled)),
        ("May 03|May 06|May 05|May 04", Some(Order::Shuffled)),
        ("Mon|Wed|Tue|Thu", Some(Order::Shuffled)),
        ("Week 1|Week 10|Week 2", Some(Order::Shuffled)),
        ("High|Low|Medium", Some(Order::Shuffled)),
        (">0.5|>1|>2.5|>10", Some(Order::Ascending)),
        ("S|M|L|XL", Some(Order::Ascending)),
        ("10-19|<10|20+", Some(Order::Shuffled)),
        ("2019|2020|2021|Total", Some(Order::Ascending)),
        ("2019|2020|2019|2020", Some(Order::Repeating)),
        ("Fall|Spring|Summer|Winter", Some(Order::Shuffled)),
        ("May|June|Alice", None),
        ("3-1|0-2|2-2", None),
        ("1a|2b|3c", None),
    ] {
        assert_eq!(explain(labels).map(|it| it.order), order, "{labels}");
    }
}

#[test]
fn widths_of_bins() {
    for (labels, widths) in [
        ("0–9|10–19|20+", vec![Some(10.0), Some(10.0), None]),
        ("Under 5|5 to 9|10 to 24", vec![None, Some(5.0), Some(15.0)]),
        ("(-10, 0]|(0, 10]|(10, inf]", vec![Some(10.0), Some(10.0), None]),
        ("$500-1k|$1-2k", vec![Some(500.0), Some(1000.0)]),
        ("1990-99|2000-04", vec![Some(10.0), Some(5.0)]),
        ("1|2|3-5", vec![Some(1.0), Some(1.0), Some(3.0)]),
    ] {
        let found = explain(labels).unwrap_or_else(|| panic!("{labels} is not understood"));
        assert_eq!(found.reading.bins.iter().map(|bin| bin.width).collect::<Vec<_>>(), widths, "{labels}");
    }
}

#[test]
fn families_of_scale() {
    for (labels, family) in [
        ("0|0.3|0.7|1", Some(Family::Linear)),
        ("0.01|0.1|1|10", Some(Family::Log)),
        ("-1000|-100|-10|-1", Some(Family::Log)),
        ("0|1|10|100|1k", Some(Family::Symlog)),
        ("0|4|16|36|64", Some(Family::Root)),
        ("0|1|2|5|6", None),
        ("0|5k|10k|50k|60k", None),
        ("0|10|20|100|110", None),
    ] {
        let found = explain(labels).filter(|it| it.reading.kind == Kind::Number).expect(labels);
        assert_eq!(found.scale.map(|it| it.family()), family, "{labels}");
    }
}

#[test]
fn a_log_scale_below_zero_gives_values_below_zero() {
    let scale = explain("-1000|-100|-10").unwrap().scale.unwrap();
    assert!((scale.value(1.0).unwrap() + 100.0).abs() < 1e-9);
}

#[test]
fn offsets() {
    for (text, expected) in [
        ("1e6", Some((1e6, 0.0))),
        ("×10⁻³", Some((1e-3, 0.0))),
        ("+2.019e3", Some((1.0, 2019.0))),
        ("1e−5+1", Some((1e-5, 1.0))),
        ("100", None),
        ("-5", None),
        ("Score", None),
    ] {
        let found = Offset::parse(text).map(|it| (it.factor as f32, it.shift as f32));
        assert_eq!(found, expected, "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_linear_axis_always_fits(first in -50..50, step in prop::sample::select(vec![1, 2, 5, 25]), decimals in 0..4, count in 3..12) {
        let label = |index: i32| format!("{:.*}", decimals as usize, f64::from((first + index) * step) / 10f64.powi(decimals));
        let found = explain(&(0..count).map(label).collect::<Vec<_>>().join("|")).unwrap();
        prop_assert!(found.scale.is_some() && found.order == Order::Ascending);
    }

    #[test]
    fn a_calendar_axis_always_fits(
        start in 700_000..740_000,
        step in 1..40,
        order in prop::sample::select(vec![[0, 1, 2], [2, 1, 0], [1, 2, 0]]),
    ) {
        use chrono::Datelike;
        let label = |index: i32| {
            let date = chrono::NaiveDate::from_num_days_from_ce_opt(start + index * step).unwrap();
            order.map(|field: usize| [date.year() as u32, date.month(), date.day()][field].to_string()).join("/")
        };
        let found = explain(&(0..6).map(label).collect::<Vec<_>>().join("|")).unwrap();
        prop_assert!(found.scale.is_some() && found.order == Order::Ascending);
    }

    #[test]
    fn no_text_makes_the_grammar_panic(labels in "([-0-9 .,:/^eπk%()<+'Qtzam年é⁻²]{0,7}\\|){1,5}") {
        prop_assert!(explain(&labels).is_none_or(|it| it.ticks.len() <= labels.split('|').count()));
    }
}
