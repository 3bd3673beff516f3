//! What the suffixes of numbers multiply them by: `k` and `bn`, units of time, SI prefixes, points of the compass.

/// The multiplier of a suffix such as `k`, `bn` or `million`, ignoring a currency sign or CJK counter word after it.
pub fn count_multiplier(suffix: &str) -> Option<f64> {
    const UNITS: [char; 15] = ['$', '€', '£', '₽', '元', '円', '원', '人', '명', '个', '개', '件', '.', ' ', '₩'];
    let lower = suffix.trim_end_matches(UNITS).to_lowercase();
    let first = lower.split([' ', '.']).next().filter(|word| !word.is_ascii()).unwrap_or(&lower);
    Some(match first {
        "" => 1.0,
        "¢" => 0.01,
        "百" => 1e2,
        "k" | "thousand" | "tsd" | "mil" | "тыс" | "тис" | "χιλ" | "千" | "천" => 1e3,
        "万" | "萬" | "만" => 1e4,
        "l" | "lakh" | "十万" => 1e5,
        "m" | "mm" | "mn" | "mio" | "mln" | "million" | "millions" | "млн" | "εκ" | "百万" => 1e6,
        "cr" | "crore" | "千万" | "천만" => 1e7,
        "亿" | "億" | "억" => 1e8,
        "b" | "bn" | "g" | "mrd" | "billion" | "billions" | "млрд" | "δισ" | "十亿" => 1e9,
        "t" | "tn" | "trillion" | "трлн" | "万亿" | "兆" | "조" => 1e12,
        _ => return None,
    })
}

pub fn seconds(suffix: &str) -> Option<f64> {
    Some(match suffix.to_lowercase().as_str() {
        "ns" => 1e-9,
        "us" | "µs" => 1e-6,
        "ms" => 1e-3,
        "" | "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
        "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
        "h" | "hr" | "hrs" | "hour" | "hours" => 3600.0,
        "d" | "day" | "days" => 86_400.0,
        "w" | "wk" | "week" | "weeks" => 604_800.0,
        "mo" | "month" | "months" => 2_629_800.0,
        "y" | "yr" | "yrs" | "year" | "years" => 31_557_600.0,
        _ => return None,
    })
}

/// The multiplier of an SI or binary prefix before `unit`. `base` is 1000 or 1024.
fn prefixed(suffix: &str, unit: &str, base: f64) -> Option<f64> {
    let power = match suffix.strip_suffix(unit).or(suffix.is_empty().then_some(""))?.trim_end_matches('i') {
        "p" => -4.0,
        "n" => -3.0,
        "µ" | "u" => -2.0,
        "m" => -1.0,
        "c" => -2.0 / 3.0,
        "" => 0.0,
        "k" | "K" => 1.0,
        "M" => 2.0,
        "G" => 3.0,
        "T" => 4.0,
        "P" => 5.0,
        _ => return None,
    };
    Some(base.powf(power))
}

fn compass(suffix: &str) -> Option<f64> {
    match suffix.trim_start_matches(['°', ' ']) {
        "" | "N" | "E" | "AD" | "CE" => Some(1.0),
        "S" | "W" | "BC" | "BCE" => Some(-1.0),
        _ => None,
    }
}

/// Every consistent interpretation of the suffixes, each as one multiplier per suffix.
pub fn multipliers(suffixes: &[&str]) -> Vec<Vec<f64>> {
    let mut written = suffixes.iter().filter(|suffix| !suffix.is_empty());
    let Some(first) = written.next() else { return vec![vec![1.0; suffixes.len()]] };
    let system = |multiplier: &dyn Fn(&str) -> Option<f64>| suffixes.iter().map(|it| multiplier(it)).collect();
    let mut systems: Vec<Option<Vec<f64>>> = vec![system(&count_multiplier)];
    let inner = suffixes.get(1..suffixes.len() - 1).unwrap_or_default();
    let bare = inner.iter().filter(|suffix| suffix.is_empty()).count();
    if written.all(|suffix| suffix == first) && (bare == inner.len() || 3 * bare <= inner.len()) {
        // Newsrooms print the unit on one end label only, and many tools leave it off the zero.
        systems.push(Some(vec![1.0; suffixes.len()]));
    }
    systems.extend([system(&seconds), system(&compass)]);
    let unprefixed = first.char_indices().skip(1).take(2).map(|(at, _)| &first[at..]);
    for unit in ["", first].into_iter().chain(unprefixed) {
        let bases = if suffixes.iter().any(|suffix| suffix.contains("iB")) { [1024.0; 2] } else { [1000.0, 1024.0] };
        systems.extend(bases.map(|base| system(&|suffix| prefixed(suffix, unit, base))));
    }
    let mut distinct: Vec<Vec<f64>> = Vec::new();
    for system in systems.into_iter().flatten() {
        let proportional =
            |known: &Vec<f64>| known.iter().zip(&system).all(|(a, b)| a * system[0].abs() == b * known[0].abs());
        if !distinct.iter().any(proportional) {
            distinct.push(system);
        }
    }
    distinct
}
