//! Years, seasons, quarters, months, weekdays, dates and clock times, all measured in days.

use std::sync::LazyLock;

use chrono::{Datelike, NaiveDate};
use regex::Regex;

use super::calendar::{LANGUAGES, Language, Name};
use super::{Kind, Labels, Reading, cycle};

const YEAR: f64 = 365.25;
const MONTH: f64 = YEAR / 12.0;

/// As much of a point in time as a label gives.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Moment {
    year: Option<i32>,
    month: Option<u32>,
    day: Option<u32>,
    weekday: Option<u32>,
    /// The time of day, in days.
    clock: Option<f64>,
    /// Whether that could be morning or afternoon.
    either_half: bool,
    /// How many months the label stands for, if it is a quarter or a half.
    months: Option<u32>,
    /// A number with nothing to say what it is, such as the `15` of `Feb`, `15`, `Mar`.
    bare: bool,
}

/// A label, with its numbers not yet assigned to year, month and day.
#[derive(Debug, Clone)]
struct Parts {
    known: Moment,
    /// Each number, and how many digits it has.
    numbers: Vec<(u32, usize)>,
}

/// Takes the clock time out of a label.
pub fn split_clock(text: &str) -> (String, Option<f64>) {
    static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
        let minutes = r":([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))?";
        Regex::new(&format!(r"(?:^|[ t])([0-9]{{1,3}})(?:{minutes})? ?([ap]\.?m\.?)?z?(?:$| )")).expect("valid")
    });
    let text = text.replace("noon", "12pm").replace("midnight", "12am");
    let marked = text.contains(':') || text.ends_with(['m', '.']);
    let mut from = 0;
    while let Some(found) = marked.then(|| CLOCK.captures_at(&text, from)).flatten() {
        let whole = found.get(0).expect("the whole match").range();
        if found.get(2).is_none() && found.get(4).is_none() {
            from = whole.end - 1;
            continue;
        }
        let field = |index| found.get(index).and_then(|it| it.as_str().parse::<f64>().ok()).unwrap_or(0.0);
        let hour = found
            .get(4)
            .map_or(field(1), |half| field(1) % 12.0 + if half.as_str().starts_with('p') { 12.0 } else { 0.0 });
        let clock = hour / 24.0 + field(2) / 1440.0 + field(3) / 86_400.0;
        return (format!("{} {}", &text[..whole.start], &text[whole.end..]), Some(clock));
    }
    (text, None)
}

fn parts(text: &str, language: &Language, weekday: bool) -> Option<Parts> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[0-9]+|[^0-9 ./,*-]+").expect("valid"));
    if text.len() > 40 || text.starts_with(['-', '.']) {
        return None;
    }
    let lower = text.to_lowercase().replace('\'', " ' ");
    let (text, clock) = split_clock(&lower);
    let either_half = clock.is_some_and(|days| days < 13.0 / 24.0) && !lower.ends_with(['m', '.', 'n', 't']);
    let tokens: Vec<&str> = TOKEN.find_iter(&text).map(|token| token.as_str()).collect();
    let (mut known, mut numbers) = (Moment { clock, either_half, ..Moment::default() }, Vec::new());
    let mut rest = tokens.as_slice();
    while let [token, after @ ..] = rest {
        let next = after.first().copied().unwrap_or("");
        let part = |letters: &[&str], count| {
            let digit = if letters.contains(token) {
                next
            } else if next == letters[0] {
                token
            } else {
                ""
            };
            digit
                .parse::<u32>()
                .ok()
                .filter(|it| digit.len() == 1 && (1..=count).contains(it))
                .map(|it| (it, 12 / count))
        };
        rest = after;
        if let Some((index, months)) = part(&["q", "t", "qtr", "quarter"], 4).or(part(&["h"], 2)) {
            (known.month, known.months, rest) = (Some((index - 1) * months + 1), Some(months), &after[1..]);
        } else if ["fy", "cy", "'"].contains(token) && matches!(next.len(), 2 | 4) {
            (known.year, rest) = (Some(next.parse().ok()?), &after[1..]);
        } else if let Ok(number) = token.parse() {
            numbers.push((number, token.len()));
            // A decade, an estimate or a forecast.
            if token.len() == 4 && ["s", "a", "e", "f", "p", "est", "(est)"].contains(&next) {
                rest = &after[1..];
            }
        } else if !["st", "nd", "rd", "th", "de", "of", "fy", "年", "月", "日"].contains(token) {
            match language.name(token, weekday || after.len() > 1 && next.parse::<u32>().is_err())? {
                Name::Month(month) => known.month.replace(month).is_none().then_some(())?,
                Name::Weekday(day) => known.weekday = Some(day),
            }
        }
    }
    // `1.5` and `1,000` are numbers, though they have the makings of a date.
    let decimal = numbers.len() == tokens.len() && (text.contains(',') || text.matches('.').count() == 1);
    (!decimal && !tokens.is_empty() || clock.is_some()).then_some(Parts { known, numbers })
}

impl Parts {
    /// Assigns the numbers to the fields of `order`. If there are too few, `omitted` is the first to go without.
    fn moment(&self, order: &str, omitted: char) -> Option<Moment> {
        let mut moment = self.known;
        match self.numbers.as_slice() {
            [] => return (moment != Moment::default()).then_some(moment),
            [(_, 1..=2)] if moment.year.is_none() && moment.month.is_none() => {
                return Some(Moment { bare: true, ..moment });
            }
            &[(date, 8)] => {
                let (year, month, day) = (Some(date as i32 / 10_000), Some(date / 100 % 100), Some(date % 100));
                return Moment { year, month, day, ..moment }.checked();
            }
            _ => {}
        }
        let has_long_year = self.numbers.iter().any(|(_, digits)| *digits == 4);
        let open = |field: &char| !(*field == 'y' && moment.year.is_some() || *field == 'm' && moment.month.is_some());
        let mut fields: Vec<char> = order.chars().filter(open).collect();
        for spare in [if has_long_year || moment.months.is_some() { 'd' } else { omitted }, 'd', 'm'] {
            if fields.len() > self.numbers.len() {
                fields.retain(|field| *field != spare);
            }
        }
        (fields.len() == self.numbers.len()).then_some(())?;
        for (field, &(number, digits)) in fields.iter().zip(&self.numbers) {
            match (field, digits) {
                ('y', 2 | 4) => moment.year = Some(number as i32),
                ('m', 1..=2) => moment.month = Some(number),
                ('d', 1..=2) => moment.day = Some(number),
                _ => return None,
            }
        }
        moment.checked()
    }
}

impl Moment {
    fn checked(self) -> Option<Self> {
        let likely_year = self.year.is_none_or(|year| year < 100 || (1500..=2200).contains(&year));
        (likely_year && self.date(2000).is_some()).then_some(self)
    }

    fn date(&self, year: i32) -> Option<NaiveDate> {
        NaiveDate::from_ymd_opt(year, self.month.unwrap_or(1), self.day.unwrap_or(1))
    }

    /// Days since the start of its year. Months alone count as equally long, as an axis of categories draws them.
    fn within_year(&self, year: i32) -> Option<f64> {
        let days = if self.day.is_some() {
            self.date(year)?.ordinal0().into()
        } else {
            f64::from(self.date(year)?.month0()) * MONTH
        };
        Some(days + self.clock.unwrap_or(0.0))
    }

    fn absolute(&self, year: i32) -> Option<f64> {
        let start = if self.day.is_some() {
            NaiveDate::from_yo_opt(year, 1)?.num_days_from_ce().into()
        } else {
            f64::from(year - 1) * YEAR - 14.0
        };
        Some(start + self.within_year(year)?)
    }

    /// The finest unit that it names, in days.
    fn unit(&self) -> f64 {
        match self {
            Self { clock: Some(_), .. } => 1.0 / 1440.0,
            Self { day: Some(_), .. } | Self { weekday: Some(_), .. } => 1.0,
            Self { month: Some(_), months, .. } => MONTH * f64::from(months.unwrap_or(1)),
            _ => YEAR,
        }
    }
}

/// The values of a whole axis, and the weekday of day 0 if the labels give it.
fn timeline(moments: &[Option<Moment>]) -> (Vec<Option<f64>>, Option<u32>) {
    let all = |test: fn(&Moment) -> bool| moments.iter().flatten().all(|it| test(it) && !it.bare);
    let each = |value: &dyn Fn(&Moment) -> Option<f64>| {
        moments.iter().map(|it| it.as_ref().and_then(value)).collect::<Vec<_>>()
    };
    if all(|it| it.year.is_some()) {
        // A two-digit year is in the century that puts it nearest the label before it.
        let mut last = 2000;
        let dated = moments.iter().map(|moment| {
            let year = moment.as_ref()?.year?;
            last = if year < 100 { last + (year - last + 50).rem_euclid(100) - 50 } else { year };
            moment.as_ref()?.absolute(last)
        });
        (dated.collect(), Some(0))
    } else if all(|it| it.month.is_some() || it.year.is_some()) {
        (cycle::unwrap(&each(&|it| it.within_year(2000)), if all(|it| it.day.is_some()) { 366.0 } else { YEAR }), None)
    } else if all(|it| it.weekday.is_some() && it.month.is_none()) {
        (cycle::unwrap(&each(&|it| Some(f64::from(it.weekday?) + it.clock.unwrap_or(0.0))), 7.0), Some(0))
    } else if all(|it| it.clock.is_some() && it.month.is_none() && it.weekday.is_none()) {
        let clocks = each(&|it| it.clock);
        let latest = clocks.iter().flatten().copied().fold(0.0, f64::max);
        // Past 24:00 these are minutes and seconds, or hours elapsed.
        let whole_days = if latest <= 1.0 { cycle::unwrap(&clocks, 1.0) } else { clocks.clone() };
        // `11:00`, `12:00`, `1:00` is a clock of twelve hours.
        let is_back = |pair: &[Option<f64>]| {
            pair[0].zip(pair[1]).is_some_and(|(a, b)| (0.25..0.5).contains(&(a - b).rem_euclid(1.0)) && a < 0.55)
        };
        let twelve_hours = moments.iter().flatten().any(|it| it.either_half) && clocks.windows(2).any(is_back);
        (if twelve_hours { cycle::unwrap(&clocks, 0.5) } else { whole_days }, None)
    } else {
        // Only a plotting tool's own time scale mixes days, weekdays and hours, and that scale is true.
        (vec![None; moments.len()], None)
    }
}

/// The same days with the weekends closed up, unless one of them falls on a weekend.
fn trading_days(days: &[Option<f64>], weekday_of_zero: u32) -> Option<Reading> {
    let closed_up = |day: f64| {
        let since_monday = day + f64::from(weekday_of_zero) - 1.0;
        let weekday = since_monday.rem_euclid(7.0);
        (weekday < 5.0).then(|| since_monday.div_euclid(7.0) * 5.0 + weekday)
    };
    let values =
        days.iter().map(|day| day.map_or(Some(None), |day| closed_up(day).map(Some))).collect::<Option<_>>()?;
    // Holidays close up too.
    Some(Reading { leeway: 0.75, ..Reading::new(Kind::Time, values) })
}

fn readings_of(moments: &[Option<Moment>]) -> Vec<Reading> {
    let (values, weekday_of_zero) = timeline(moments);
    let unit = moments.iter().flatten().map(Moment::unit).fold(YEAR, f64::min);
    let known: Vec<f64> = values.iter().flatten().copied().collect();
    let mut calendar = Reading::new(Kind::Time, values).rounded_to(unit);
    if known.windows(2).any(|pair| pair[0] == pair[1]) {
        // Ticks closer than the unit that is printed repeat their labels.
        calendar.leeway = unit;
    }
    let weekdays = if unit == 1.0 { weekday_of_zero.map_or(0..7, |day| day..day + 1) } else { 0..0 };
    let trading: Vec<Reading> = weekdays.filter_map(|weekday| trading_days(&calendar.values, weekday)).collect();
    [vec![calendar], trading].concat()
}

/// `1990`, `95`, `2000`, `05`: years of which only some have their century.
fn abbreviated_years(labels: &Labels) -> Option<Vec<Reading>> {
    let year = |text: &str| {
        Moment { year: Some(text.parse().ok().filter(|_| matches!(text.len(), 2 | 4))?), ..Moment::default() }.checked()
    };
    let moments = labels.parse(year)?;
    let is_short = |moment: &Moment| moment.year < Some(100);
    let starts_whole = moments.iter().flatten().next().is_some_and(|first| !is_short(first));
    (starts_whole && moments.iter().flatten().any(is_short)).then(|| readings_of(&moments))
}

pub fn read(labels: &Labels) -> Vec<Reading> {
    let has_words = labels.texts.iter().flatten().any(|text| text.chars().filter(|it| it.is_alphabetic()).count() > 1);
    // Plain numbers, years among them, are for the number grammar.
    if labels.texts.iter().flatten().all(|text| text.len() != 8 && text.bytes().all(|byte| byte.is_ascii_digit())) {
        return abbreviated_years(labels).unwrap_or_default();
    }
    let has_digits = labels.texts.iter().flatten().any(|text| text.contains(|it: char| it.is_ascii_digit()));
    let mut readings = Vec::new();
    for language in if has_words { &LANGUAGES[..] } else { &LANGUAGES[..1] } {
        for weekday in [false, true] {
            let Some(parts) = labels.parse(|text| parts(text, language, weekday)) else { continue };
            for (order, omitted) in ["ymd", "dmy", "mdy"].into_iter().flat_map(|order| [(order, 'y'), (order, 'd')]) {
                let moments: Vec<_> = parts.iter().map(|it| it.as_ref()?.moment(order, omitted)).collect();
                let failures = labels.texts.iter().flatten().count() - moments.iter().flatten().count();
                let sound = has_digits
                    || moments.iter().flatten().all(|it| it.month.is_some())
                    || moments.iter().flatten().all(|it| it.month.is_none());
                if sound
                    && failures <= labels.spare
                    && moments.iter().flatten().any(|it| !it.bare || it.weekday.is_some())
                {
                    for reading in readings_of(&moments) {
                        if !readings.contains(&reading) {
                            readings.push(reading);
                        }
                    }
                }
            }
        }
        if !readings.is_empty() && labels.spare == 0 {
            break;
        }
    }
    readings
}

/// Seasons that each span two years in a row: `2019-20`, `2019/2020`, `FY19/20`.
pub fn seasons(labels: &Labels) -> Option<Reading> {
    let season = |text: &str| {
        let (start, end) = text.trim_start_matches("FY").split_once(['-', '/'])?;
        let year = |part: &str| {
            Some(part.trim_matches([' ', '\''])).filter(|it| matches!(it.len(), 2 | 4))?.parse::<i32>().ok()
        };
        let (start, end) = (year(start)?, year(end)?);
        ((start + 1) % 100 == end % 100).then_some(Moment { year: Some(start), ..Moment::default() })
    };
    readings_of(&labels.parse(season)?).into_iter().next()
}
