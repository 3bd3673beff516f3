//! The names of months and weekdays.

use std::sync::LazyLock;

use pure_rust_locales as locales;

/// A month from 1, or a weekday from Sunday as 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CalendarName {
    Month(u32),
    Weekday(u32),
}

/// Five lists, normalised by `fold`: full and short month names, full and short weekday names, and the standalone forms
/// of month names if the language has them.
pub struct Language([Vec<String>; 5]);

macro_rules! languages {
    ($($locale:ident)*) => {
        [$({
            use locales::$locale::LC_TIME as time;
            Language([time::MON, time::ABMON, time::DAY, time::ABDAY, time::ALT_MON.unwrap_or(&[])].map(|names| names.iter().map(|it| fold(it)).collect()))
        }),*]
    };
}

pub static LANGUAGES: LazyLock<[Language; 21]> = LazyLock::new(|| {
    languages!(
        en_US de_DE de_AT fr_FR es_ES pt_BR it_IT nl_NL sv_SE da_DK nb_NO fi_FI pl_PL cs_CZ hu_HU ro_RO tr_TR id_ID
        ru_RU uk_UA el_GR
    )
});

/// Converts to lower case and strips accents, which both people and OCR often omit.
fn fold(word: &str) -> String {
    let folded = word.trim_matches([' ', '.']).chars().flat_map(char::to_lowercase).map(|char| match char {
        'á' | 'à' | 'ä' | 'â' | 'å' | 'ã' => 'a',
        'é' | 'è' | 'ê' => 'e',
        'í' | 'ì' => 'i',
        'ó' | 'ö' | 'ø' => 'o',
        'ú' | 'û' | 'ü' => 'u',
        'ç' => 'c',
        'ά' => 'α',
        'έ' => 'ε',
        'ή' => 'η',
        'ί' | 'ϊ' | 'ΐ' => 'ι',
        'ό' => 'ο',
        'ύ' => 'υ',
        'ώ' => 'ω',
        'ς' => 'σ',
        other => other,
    });
    folded.collect()
}

/// A word normalised by `fold`, ready to be looked up.
pub struct Word(String);

impl Word {
    pub fn new(text: &str) -> Self {
        Self(fold(text))
    }
}

impl Language {
    /// Looks up a month or weekday by its usual abbreviation, or by three or more leading letters of its full name.
    /// `weekday` prefers the weekday for an ambiguous word, such as the Spanish `mar` (March or Tuesday).
    pub fn name(&self, Word(word): &Word, weekday: bool) -> Option<CalendarName> {
        let begins = |full: &String| full.starts_with(word) && word.chars().count() >= 3;
        let find = |full: &[String], short: &[String]| {
            short.iter().position(|it| it == word).or_else(|| full.iter().position(begins))
        };
        let [months, short_months, days, short_days, standalone] = &self.0;
        let month = || {
            find(months, short_months).or_else(|| find(standalone, &[])).map(|it| CalendarName::Month(it as u32 + 1))
        };
        let day = || find(days, short_days).map(|it| CalendarName::Weekday(it as u32));
        if weekday { day().or_else(month) } else { month().or_else(day) }
    }
}
