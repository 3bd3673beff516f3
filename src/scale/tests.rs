use super::*;

/// The order and the scale of labels with `|` between them, at even steps unless `places` says otherwise.
fn explained(labels: &str, places: &[f64]) -> Option<(Order, Option<Family>)> {
    let labels: Vec<&str> = labels.split('|').collect();
    let even: Vec<f64> = (0..labels.len()).map(|at| at as f64).collect();
    let found = Explanation::find(&labels, if places.is_empty() { &even } else { places }, 0.0, 0)?;
    Some((found.order, found.scale.map(|scale| scale.family())))
}

#[test]
fn the_simplest_scale_that_fits_is_chosen() {
    use {Family::*, Order::*};
    let cases: [(&str, &[f64], Order, Option<Family>); 12] = [
        ("0|10|20|30", &[], Ascending, Some(Linear)),
        ("30|20|10|0", &[], Descending, Some(Linear)),
        ("0|10|50|60", &[0.0, 1.0, 5.0, 6.0], Ascending, Some(Linear)),
        ("0|10|50|60|200", &[], Ascending, None),
        ("1|10|100|1,000", &[], Ascending, Some(Log)),
        ("1|2|5|10|20|50", &[], Ascending, Some(Log)),
        ("-100|-10|0|10|100", &[], Ascending, Some(Symlog)),
        ("0|1|4|9|16|25", &[], Ascending, Some(Root)),
        ("Nov|Dec|Jan|Feb", &[], Ascending, Some(Linear)),
        ("500|1k|1.5k|2k", &[], Ascending, Some(Linear)),
        ("2019|2021|2020|2022", &[], Shuffled, None),
        ("1|2|3|1|2|3", &[], Repeating, None),
    ];
    for (labels, places, order, family) in cases {
        assert_eq!(explained(labels, places), Some((order, family)), "{labels}");
    }
    assert_eq!(explained("Oak|Elm|Ash", &[]), None);
}

#[test]
fn a_value_is_read_off_between_its_ticks() {
    for (labels, place, value) in
        [(["0", "10", "20"], 0.5, 5.0), (["20", "10", "0"], 3.0, -10.0), (["1", "100", "10000"], 1.5, 1000.0)]
    {
        let scale = Explanation::find(&labels, &[0.0, 1.0, 2.0], 0.0, 0).unwrap().scale.unwrap();
        assert!((scale.value(place).unwrap() - value).abs() < 1e-9, "{labels:?}");
        assert!((scale.place(value) - place).abs() < 1e-9, "{labels:?}");
    }
}

#[test]
fn only_labels_that_are_out_of_order_get_a_new_one() {
    let cases: [(&[&str], Option<&[usize]>); 5] = [
        (&["2021", "2019", "2020"], Some(&[1, 2, 0])),
        (&["2021", "2020", "2019"], Some(&[2, 1, 0])),
        (&["2019", "2020", "2021"], None),
        (&["High", "Medium", "Low"], None),
        (&["Oak", "Elm", "Ash"], None),
    ];
    for (labels, order) in cases {
        assert_eq!(natural_order(labels).as_deref(), order, "{labels:?}");
    }
}
