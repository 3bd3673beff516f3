use image::Rgb;
use kurbo::Rect;

use super::*;
use crate::read::vector::Drawing;
use crate::read::vector::svg::{Font, Svg};
use crate::scene::{PlotArea, PlotKind, overlap};

fn painted(body: &str) -> RgbImage {
    let source = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="480" height="360">{body}</svg>"#);
    let svg = Svg::parse(&source, &Font::default()).unwrap();
    crate::read::raster::flatten(svg.render(svg.bounds(), 1.0).into())
}

fn bars(depth: u32) -> RgbImage {
    let bar = |(x, top): (u32, u32)| {
        format!(
            r##"<path d="M{x} 320V{top}h50V320z" fill="#4f81bd"/>
                <path d="M{x} {top}l{depth} -{depth}h50l-{depth} {depth}z" fill="#7ba0cd"/>
                <path d="M{x} 320m50 0V{top}l{depth} -{depth}V320v-{depth}z" fill="#2f4d71"/>"##
        )
    };
    let marks = [(70, 200), (170, 90), (270, 150), (370, 60)].map(bar).concat();
    painted(&format!(r#"<path d="M40 30V320H460" fill="none" stroke="black"/>{marks}"#))
}

fn pie(squash: f64, rim: &str) -> RgbImage {
    painted(&format!(
        r##"<g transform="translate(240 170) scale(1 {squash})">{rim}<circle r="150" fill="#4285f4"/>
            <path d="M0 0V-150A150 150 0 0 1 150 0z" fill="#ea4335"/>
            <path d="M0 0V-150A150 150 0 0 0 -130 -75z" fill="#fbbc04"/></g>"##
    ))
}

fn plots(image: &RgbImage) -> Vec<PlotArea> {
    Prediction::at(image, &[]).unwrap().layout.plots
}

#[test]
fn depth_is_seen_where_it_is_drawn() {
    let rim = r##"<path d="M-150 0v60a150 150 0 0 0 300 0v-60z" fill="#2a559c"/>"##;
    for (name, image, kind, has_depth) in [
        ("flat bars", bars(0), PlotKind::Bars, false),
        ("boxes", bars(16), PlotKind::Bars, true),
        ("flat pie", pie(1.0, ""), PlotKind::Pie, false),
        ("tilted pie", pie(0.55, rim), PlotKind::Pie, true),
    ] {
        let seen: Vec<_> = plots(&image).iter().map(|plot| (plot.kind(), plot.is_solid())).collect();
        assert_eq!(seen, [(kind, has_depth)], "{name}");
    }
}

#[test]
fn each_plot_of_a_page_is_found_in_its_place() {
    let mut page = RgbImage::from_pixel(1000, 400, Rgb([255; 3]));
    image::imageops::replace(&mut page, &bars(0), 0, 20);
    image::imageops::replace(&mut page, &pie(1.0, ""), 500, 20);
    let mut found = plots(&page);
    found.sort_by(|a, b| a.bounds.x0.total_cmp(&b.bounds.x0));
    let drawn = [Rect::new(40.0, 50.0, 460.0, 340.0), Rect::new(590.0, 40.0, 890.0, 340.0)];
    assert_eq!(Vec::from_iter(found.iter().map(PlotArea::kind)), [PlotKind::Bars, PlotKind::Pie]);
    assert!(found.iter().zip(drawn).all(|(plot, drawn)| overlap(plot.bounds, drawn) > 0.75), "{found:?}");
}

#[test]
fn any_size_of_picture_gets_an_answer() {
    for (width, height) in [(0, 0), (1, 1), (2, 1), (20_000, 1), (3, 9_000)] {
        let image = RgbImage::from_fn(width, height, |x, y| Rgb([(97 * (x + y)) as u8; 3]));
        assert!(!plots(&image).iter().any(PlotArea::is_solid), "{width} by {height}");
    }
}
