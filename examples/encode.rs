//! Tells the training what the program itself makes of pictures and axis tables.
//!
//! Each line of input is a JSON array: a picture's path, and its axis table's or `null`.
//! Each line of output is a JSON object with the layout network's `features` and the vector of `axes` facts, or with an
//! `error`.

use std::error::Error;

use chartlint::internal::AxisTable;
use chartlint::internal::axis_vector;
use chartlint::internal::features;
use chartlint::internal::flatten;
use serde_json::{Value, json};

fn encode(picture: &str, table: Option<&str>) -> Result<Value, Box<dyn Error>> {
    let image = flatten(image::ImageReader::open(picture)?.with_guessed_format()?.decode()?);
    let read =
        |path| -> Result<_, Box<dyn Error>> { Ok(AxisTable::parse(serde_json::from_slice(&std::fs::read(path)?)?)?) };
    let panel = table.map(read).transpose()?;
    Ok(json!({"features": features(&image)?, "axes": axis_vector(panel.as_slice())}))
}

fn main() -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let (picture, table): (String, Option<String>) = serde_json::from_str(&line?)?;
        println!("{}", encode(&picture, table.as_deref()).unwrap_or_else(|error| json!({"error": error.to_string()})));
    }
    Ok(())
}
