//! Colours, and how they are compared.

use serde::{Deserialize, Serialize};

/// An sRGB colour, normalised to how it would look on a white background, whatever the file's theme.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Text that is not in the form `#rrggbb`.
#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a colour such as \"#1f77b4\"")]
pub struct InvalidColour(String);

impl TryFrom<String> for Colour {
    type Error = InvalidColour;

    fn try_from(text: String) -> Result<Self, InvalidColour> {
        let number = text
            .strip_prefix('#')
            .filter(|it| it.len() == 6 && !it.starts_with('+'))
            .and_then(|it| u32::from_str_radix(it, 16).ok());
        number.map(Self::from_hex).ok_or(InvalidColour(text))
    }
}

impl Colour {
    /// The default background of a vector drawing.
    pub const WHITE: Self = Self([255; 3]);

    /// Parses any CSS colour notation, dropping the opacity.
    pub fn from_css(text: &str) -> Option<Self> {
        let it = color::parse_color(text).ok()?.to_alpha_color::<color::Srgb>().to_rgba8();
        Some(Self([it.r, it.g, it.b]))
    }

    /// The colour of a number such as `0x1f77b4`.
    pub const fn from_hex(number: u32) -> Self {
        let [_, channels @ ..] = number.to_be_bytes();
        Self(channels)
    }

    /// The per-channel median. Panics if `colours` is empty.
    pub fn middle(colours: &mut [Self]) -> Self {
        let half = colours.len() / 2;
        Self([0, 1, 2].map(|channel| colours.select_nth_unstable_by_key(half, |it| it.0[channel]).1.0[channel]))
    }

    /// The largest difference in any channel.
    pub fn distance(self, other: Self) -> u8 {
        let ([r, g, b], [s, h, c]) = (self.0, other.0);
        r.abs_diff(s).max(g.abs_diff(h)).max(b.abs_diff(c))
    }

    /// Whether it is white, or as light as the greys used for plot backgrounds and stripes.
    pub fn is_pale(self) -> bool {
        self.distance(Self::WHITE) < 32
    }

    /// Whether it is clearly not a shade of grey.
    pub fn has_hue(self) -> bool {
        self.distance(Self([self.grey(); 3])) > 44
    }

    /// Its luma, from 0 to 255.
    pub fn grey(self) -> u8 {
        let [red, green, blue] = self.0.map(u16::from);
        ((77 * red + 150 * green + 29 * blue) >> 8) as u8
    }

    /// Normalises a colour drawn on the background `paper` to a white background.
    pub fn on_white(self, paper: Self) -> Self {
        if self.distance(paper) < 24 && !paper.is_pale() { Self::WHITE } else { self.on_paper(paper) }
    }

    /// Converts a normalised colour back to how it is drawn on the background `paper`.
    pub fn on_paper(self, paper: Self) -> Self {
        if paper.is_dark() { self.opposite() } else { self }
    }

    /// Whether it is dark enough to be the background of a dark theme.
    pub fn is_dark(self) -> bool {
        self.grey() < 110
    }

    /// As in a photographic negative.
    pub fn opposite(self) -> Self {
        Self(self.0.map(|channel| 255 - channel))
    }

    /// This colour blended onto white at an opacity from 0 to 1.
    pub fn faded(self, opacity: f32) -> Self {
        Self(self.0.map(|channel| (255.0 - f32::from(255 - channel) * opacity).round() as u8))
    }
}
