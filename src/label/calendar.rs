//! The names of months and weekdays.

use pure_rust_locales as locales;

/// A month from 1, or a weekday from Sunday as 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Name {
    Month(u32),
    Weekday(u32),
}

/// Full and short months, then full and short weekdays, then the months' standalone forms where they differ.
pub struct Language([&'static [&'static str]; 5]);

macro_rules! languages {
    ($($locale:ident)*) => {
        [$({
            use locales::$locale::LC_TIME as time;
            Language([time::MON, time::ABMON, time::DAY, time::ABDAY, match time::ALT_MON { Some(it) => it, None => &[] }])
        }),*]
    };
}

pub static LANGUAGES: &[Language] = &languages!(
    en_US de_DE de_AT fr_FR es_ES pt_BR it_IT nl_NL sv_SE da_DK nb_NO fi_FI pl_PL cs_CZ hu_HU ro_RO tr_TR id_ID ru_RU uk_UA el_GR
);

/// Lower case and without accents, which people and recognisers both leave off.
fn fold(word: &str) -> impl Iterator<Item = char> {
    word.trim_matches([' ', '.']).chars().flat_map(char::to_lowercase).map(|char| match char {
        'á' | 'à' | 'ä' | 'â' | 'å' | 'ã' => 'a',
        'é' | 'è' | 'ê' => 'e',
        'í' | 'ì' => 'i',
        'ó' | 'ö' | 'ø' => 'o',
        'ú' | 'û' | 'ü' => 'u',
        'ç' => 'c',
        other => other,
    })
}

impl Language {
    /// Understands the usual short form, and the first three or more letters of the full one.
    /// `weekday` settles words such as the Spanish `mar`, which is both March and Tuesday.
    pub fn name(&self, word: &str, weekday: bool) -> Option<Name> {
        let word: Vec<char> = fold(word).collect();
        let begins = |full: &&str| word.len() >= 3 && fold(full).take(word.len()).eq(word.iter().copied());
        let find = |full: &[&str], short: &[&str]| {
            short.iter().position(|it| fold(it).eq(word.iter().copied())).or_else(|| full.iter().position(begins))
        };
        let [months, short_months, days, short_days, standalone] = self.0;
        let month =
            || find(months, short_months).or_else(|| find(standalone, &[])).map(|it| Name::Month(it as u32 + 1));
        let day = || find(days, short_days).map(|it| Name::Weekday(it as u32));
        if weekday { day().or_else(month) } else { month().or_else(day) }
    }
}
