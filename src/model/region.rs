//! The serialised form of bounding boxes.

use kurbo::Rect;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A box as `[x, y, width, height]`, to a tenth of a unit.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Region(pub [f64; 4]);

impl From<Rect> for Region {
    fn from(it: Rect) -> Self {
        Self([it.x0, it.y0, it.width(), it.height()].map(|side| (side * 10.0).round() / 10.0))
    }
}

impl From<Region> for Rect {
    fn from(Region([x, y, width, height]): Region) -> Self {
        Self::from_origin_size((x, y), (width, height))
    }
}

/// For `#[serde(with)]`, on a field of the type `Option<Rect>`.
pub(super) mod optional {
    use serde::{Deserializer, Serializer};

    use super::*;

    pub fn serialize<S: Serializer>(bounds: &Option<Rect>, serializer: S) -> Result<S::Ok, S::Error> {
        bounds.map(Region::from).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Rect>, D::Error> {
        Ok(Option::<Region>::deserialize(deserializer)?.map(Rect::from))
    }
}
