//! The recogniser's per-step probabilities to the likeliest strings.

/// Readings less likely than this share of the best are given up.
const UNLIKELY: f32 = 2e-4;
const BEAM: usize = 10;

/// A string so far, and the probability of having read it with and without a blank at its end.
struct Prefix {
    classes: Vec<u8>,
    after_blank: f32,
    after_glyph: f32,
}

impl Prefix {
    fn probability(&self) -> f32 {
        self.after_blank + self.after_glyph
    }
}

fn add(beam: &mut Vec<Prefix>, classes: &[u8], next: Option<u8>, after_blank: f32, after_glyph: f32) {
    let length = classes.len() + usize::from(next.is_some());
    let same = |it: &&mut Prefix| {
        it.classes.len() == length
            && it.classes.starts_with(classes)
            && next.is_none_or(|next| it.classes[length - 1] == next)
    };
    match beam.iter_mut().find(same) {
        Some(known) => {
            (known.after_blank, known.after_glyph) = (known.after_blank + after_blank, known.after_glyph + after_glyph)
        }
        None => beam.push(Prefix { classes: classes.iter().copied().chain(next).collect(), after_blank, after_glyph }),
    }
}

/// The likeliest sequences of classes with their probabilities, best first. Each step has a logit for every class,
/// and class 0 is the blank.
pub fn decode<'a>(steps: impl Iterator<Item = &'a [f32]>) -> Vec<(Vec<u8>, f32)> {
    let mut beam = vec![Prefix { classes: Vec::new(), after_blank: 1.0, after_glyph: 0.0 }];
    for logits in steps {
        let highest = logits.iter().copied().fold(f32::MIN, f32::max);
        let likely = (0..).zip(logits).filter(|(_, logit)| **logit - highest > UNLIKELY.ln());
        let likely: Vec<(u8, f32)> = likely.map(|(class, logit)| (class, (logit - highest).exp())).collect();
        if let [(0, _)] = likely[..] {
            beam.iter_mut().for_each(|it| (it.after_blank, it.after_glyph) = (it.probability(), 0.0));
            continue;
        }
        let total: f32 = likely.iter().map(|it| it.1).sum();
        let (mut next, floor) = (Vec::new(), beam[0].probability() * UNLIKELY);
        for prefix in &beam {
            for (class, chance) in
                likely.iter().map(|it| (it.0, it.1 / total)).filter(|it| it.1 * prefix.probability() >= floor)
            {
                if class == 0 {
                    add(&mut next, &prefix.classes, None, prefix.probability() * chance, 0.0);
                } else if prefix.classes.last() == Some(&class) {
                    add(&mut next, &prefix.classes, None, 0.0, prefix.after_glyph * chance);
                    add(&mut next, &prefix.classes, Some(class), 0.0, prefix.after_blank * chance);
                } else {
                    add(&mut next, &prefix.classes, Some(class), 0.0, prefix.probability() * chance);
                }
            }
        }
        next.sort_by(|a, b| b.probability().total_cmp(&a.probability()));
        next.truncate(BEAM);
        if next.is_empty() {
            return Vec::new();
        }
        beam = next;
    }
    beam.into_iter()
        .map(|prefix| {
            let probability = prefix.probability();
            (prefix.classes, probability)
        })
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn paths_that_spell_the_same_string_add_up() {
        // The likeliest single path is blank-blank, but three paths spell the glyph once.
        let step = [0.6f32.ln(), 0.4f32.ln()];
        let readings = super::decode([&step[..], &step[..]].into_iter());
        assert_eq!(readings[0].0, [1]);
        assert!((readings[0].1 - 0.64).abs() < 1e-5);
        assert!(readings[1].0.is_empty());
    }

    #[test]
    fn a_blank_separates_a_doubled_glyph() {
        let (blank, glyph) = ([20.0, 0.0], [0.0, 20.0]);
        assert_eq!(super::decode([&glyph[..], &glyph, &blank, &glyph].into_iter())[0].0, [1, 1]);
    }
}
