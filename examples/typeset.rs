//! Renders SVG charts for the generator, and tells it where the SVG reader found their text.
//!
//! Each line of input is a JSON array: the SVG source, a font file and the PNG file to write.
//! Each line of output is a JSON array of the texts, in the SVG's units, or `null` for a bad SVG.

use chartlint::internal::Drawing;
use chartlint::internal::{Font, Svg};
use resvg::usvg::FontData;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for line in std::io::stdin().lines() {
        let [source, font, png]: [String; 3] = serde_json::from_str(&line?)?;
        let svg = Svg::parse(&source, &Font(FontData::new(std::fs::read(font)?, 0))).ok();
        if let Some(svg) = &svg {
            svg.render(svg.bounds(), 1.0).save(png)?;
        }
        println!("{}", serde_json::to_string(&svg.map(|svg| svg.scene(kurbo::Affine::IDENTITY).texts))?);
    }
    Ok(())
}
