//! The labels of an axis as one timeline, measured in days.

use chrono::{Datelike, NaiveDate, Weekday};

use super::calendar::LANGUAGES;
use super::moment::{DateParts, Moment, YEAR};
use super::{Kind, Labels, Reading, cycle};
use crate::stats::range;

/// The labels' values in days, and the weekday of day 0 (Sunday is 0) if the labels determine it.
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
        // Only a plotting tool's automatic date axis mixes days, weekdays and hours, so trust it and give no values.
        (vec![None; moments.len()], None)
    }
}

/// A reading with the weekends removed from the timeline. `None` if a label falls on a weekend.
fn trading_days(days: &[Option<f64>], weekday_of_zero: u32) -> Option<Reading> {
    let closed_up = |day: f64| {
        let since_monday = day + f64::from(weekday_of_zero) - 1.0;
        let weekday = since_monday.rem_euclid(7.0);
        (weekday < 5.0).then(|| since_monday.div_euclid(7.0) * 5.0 + weekday)
    };
    let values =
        days.iter().map(|day| day.map_or(Some(None), |day| closed_up(day).map(Some))).collect::<Option<_>>()?;
    // The leeway allows for holidays, which are removed too.
    Some(Reading { leeway: 0.75, ..Reading::new(Kind::Time, values) })
}

fn readings_of(moments: &[Option<Moment>]) -> Vec<Reading> {
    let (values, weekday_of_zero) = timeline(moments);
    let unit = moments.iter().flatten().map(Moment::unit).fold(YEAR, f64::min);
    let known: Vec<f64> = values.iter().flatten().copied().collect();
    let mut calendar = Reading::new(Kind::Time, values).rounded_to(unit);
    if known.windows(2).any(|pair| pair[0] == pair[1]) {
        // Ticks that are closer together than the printed unit repeat their labels.
        calendar.leeway = unit;
    }
    let weekdays = if unit == 1.0 { weekday_of_zero.map_or(0..7, |day| day..day + 1) } else { 0..0 };
    let trading: Vec<Reading> = weekdays.filter_map(|weekday| trading_days(&calendar.values, weekday)).collect();
    let sessions = if unit < 1.0 { trading_hours(&calendar.values) } else { Vec::new() };
    [vec![calendar], trading, sessions].concat()
}

/// Readings with nights and closed days removed, if the times span several days but only part of each day.
///
/// The last label of a day may stand at the close or one step before it.
fn trading_hours(times: &[Option<f64>]) -> Vec<Reading> {
    const LONGEST_SESSION: f64 = 0.6;
    let known: Vec<f64> = times.iter().flatten().copied().collect();
    let (open, close) = range(known.iter().map(|time| time.fract()));
    let same_day = known.windows(2).filter(|pair| pair[0].floor() == pair[1].floor());
    let Some(step) = same_day.map(|pair| pair[1] - pair[0]).reduce(f64::min) else { return Vec::new() };
    let mut days: Vec<f64> = known.iter().map(|time| time.floor()).collect();
    days.dedup();
    let closed_up = |session: f64| {
        let place = |time: f64| days.partition_point(|day| *day < time.floor()) as f64 * session + time.fract() - open;
        Reading { leeway: step / 2.0, ..Reading::new(Kind::Time, times.iter().map(|time| time.map(place)).collect()) }
    };
    let is_traded = days.len() > 1 && known.is_sorted() && close - open < LONGEST_SESSION;
    [close - open + step, close - open + step / 2.0].into_iter().filter(|_| is_traded).map(closed_up).collect()
}

/// Weeks with their years: `13-2023`, `2023-W13`, `W13 2023`.
pub fn weeks(labels: &Labels) -> Option<Reading> {
    let monday = |text: &str| {
        let (first, second) = text.split_once(['-', '/', ' '])?;
        let (year, week) =
            if first.len() == 4 && !first.starts_with(char::is_alphabetic) { (first, second) } else { (second, first) };
        let week = week.trim_start_matches(['W', 'w', 'K', 'k', 'C']).parse().ok().filter(|_| year.len() == 4)?;
        let date = NaiveDate::from_isoywd_opt(year.parse().ok().filter(|_| super::is_year(year))?, week, Weekday::Mon)?;
        Some(f64::from(date.num_days_from_ce()))
    };
    labels.parse(monday).map(|days| Reading::new(Kind::Time, days))
}

/// Times before the present in words: `Last year`, `3 months ago`, `Yesterday`, `Current`.
pub fn relative(labels: &Labels) -> Option<Reading> {
    let days_ago = |text: &str| {
        let text = text.to_lowercase();
        let unit = |word: &str| (word.len() > 2).then_some(super::suffix::seconds(word)? / 86_400.0);
        match text.split(' ').collect::<Vec<_>>()[..] {
            ["now" | "current" | "today" | "present" | "currently"] => Some(0.0),
            ["yesterday"] => Some(1.0),
            ["last", period] | ["a" | "one", period, "ago"] | [period, "ago"] => unit(period),
            [count, period, "ago"] => Some(count.parse::<f64>().ok()? * unit(period)?),
            _ => None,
        }
    };
    labels.parse(|text| days_ago(text).map(|days| 0.0 - days)).map(|days| Reading::new(Kind::Time, days))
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
    let texts = || labels.texts.iter().flatten();
    // Plain numbers, including years, are left to `number::read`.
    if texts().all(|text| text.len() != 8 && text.bytes().all(|byte| byte.is_ascii_digit())) {
        return abbreviated_years(labels).unwrap_or_default();
    }
    let Some(parts) = labels.parse(DateParts::of) else { return Vec::new() };
    // One letter names a weekday in some languages, but `5k` is no date.
    let has_words = texts().any(|text| text.chars().filter(|it| it.is_alphabetic()).count() > 1);
    let has_digits = texts().any(|text| text.contains(|it: char| it.is_ascii_digit()));
    // Labels without digits must be either all months or none.
    let is_sound = |moments: &Vec<Option<Moment>>| {
        let known = || moments.iter().flatten();
        texts().count() - known().count() <= labels.spare
            && known().any(|it| !it.bare || it.weekday.is_some())
            && (has_digits || known().all(|it| it.month.is_some()) || known().all(|it| it.month.is_none()))
    };
    let (mut tried, mut readings) = (Vec::new(), Vec::new());
    for language in if has_words { &LANGUAGES[..] } else { &LANGUAGES[..1] } {
        for weekday in [false, true] {
            let Some(spoken) = labels.refine(&parts, |it| it.spoken_in(language, weekday)) else { continue };
            for (order, omitted) in ["ymd", "dmy", "mdy"].into_iter().flat_map(|order| [(order, 'y'), (order, 'd')]) {
                let moments: Vec<_> = spoken.iter().map(|it| it.as_ref()?.moment(order, omitted)).collect();
                if is_sound(&moments) && !tried.contains(&moments) {
                    readings.extend(readings_of(&moments));
                    tried.push(moments);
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
