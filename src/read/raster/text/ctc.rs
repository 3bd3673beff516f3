//! CTC prefix beam search: turns the recogniser's per-step probabilities into the likeliest strings.

/// Classes and prefixes less likely than this share of the best are pruned.
const UNLIKELY: f32 = 2e-4;
const BEAM: usize = 10;
/// An index into the alphabet, from 1.
pub type Class = u16;
/// The CTC blank, which separates repeated glyphs.
const BLANK: Class = 0;

/// The likely classes at one time step, with their probabilities.
pub type Step = Vec<(Class, f32)>;

/// The pruned softmax of each time step of `[classes, count]` logits.
pub fn steps(logits: &[f32], count: usize) -> Vec<Step> {
    let mut highest = vec![f32::MIN; count];
    for row in logits.chunks_exact(count) {
        highest.iter_mut().zip(row).for_each(|(most, logit)| *most = most.max(*logit));
    }
    let mut steps = vec![Step::new(); count];
    for (class, row) in (0..).zip(logits.chunks_exact(count)) {
        let below_highest = row.iter().zip(&highest).map(|(logit, most)| logit - most).enumerate();
        for (at, logit) in below_highest.filter(|it| it.1 > UNLIKELY.ln()) {
            steps[at].push((class, logit.exp()));
        }
    }
    for step in &mut steps {
        let total: f32 = step.iter().map(|it| it.1).sum();
        step.iter_mut().for_each(|it| it.1 /= total);
    }
    steps
}

/// A trie node: the index of its parent in `Strings`, and its last class. The empty string has the blank class.
type Spelling = (usize, Class);

/// A string so far, and the probability of having read it with and without a blank at its end.
struct Prefix {
    spelling: Spelling,
    after_blank: f32,
    after_glyph: f32,
}

impl Prefix {
    fn probability(&self) -> f32 {
        self.after_blank + self.after_glyph
    }
}

/// A trie of the prefixes that have been extended, so that a prefix is two numbers however long it grows.
#[derive(Default)]
struct Strings(Vec<Spelling>);

impl Strings {
    fn number(&mut self, spelling: Spelling) -> usize {
        // A node always comes after its parent, so skip the earlier ones.
        let later = self.0.iter().enumerate().skip(spelling.0).rev().find(|known| *known.1 == spelling);
        later.map(|known| known.0).unwrap_or_else(|| {
            self.0.push(spelling);
            self.0.len() - 1
        })
    }

    fn classes(&self, spelling: Spelling) -> Vec<Class> {
        let backward = std::iter::successors(Some(spelling), |it| self.0.get(it.0).copied());
        let mut classes: Vec<Class> = backward.map(|it| it.1).take_while(|class| *class != BLANK).collect();
        classes.reverse();
        classes
    }
}

/// The likeliest sequences of classes with their probabilities, best first.
pub fn decode<'a>(steps: impl Iterator<Item = &'a Step>) -> Vec<(Vec<Class>, f32)> {
    let mut strings = Strings::default();
    let mut beam = vec![Prefix { spelling: (0, BLANK), after_blank: 1.0, after_glyph: 0.0 }];
    for step in steps {
        let Some(floor) = beam.first().map(|best| best.probability() * UNLIKELY) else { break };
        // Only a prefix already in the beam can be reached twice: unchanged, and by extending its parent.
        let mut next: Vec<Prefix> =
            beam.iter().map(|it| Prefix { after_blank: 0.0, after_glyph: 0.0, ..*it }).collect();
        for (at, prefix) in beam.iter().enumerate() {
            let mut number = None;
            for &(class, chance) in step.iter().filter(|it| it.1 * prefix.probability() >= floor) {
                if class == BLANK {
                    next[at].after_blank += prefix.probability() * chance;
                    continue;
                }
                let is_repeat = class == prefix.spelling.1;
                next[at].after_glyph += if is_repeat { prefix.after_glyph * chance } else { 0.0 };
                let after_glyph = if is_repeat { prefix.after_blank } else { prefix.probability() } * chance;
                let spelling = (*number.get_or_insert_with(|| strings.number(prefix.spelling)), class);
                match beam.iter().position(|it| it.spelling == spelling) {
                    Some(known) => next[known].after_glyph += after_glyph,
                    None => next.push(Prefix { spelling, after_blank: 0.0, after_glyph }),
                }
            }
        }
        next.retain(|it| it.probability() > 0.0);
        next.sort_by(|a, b| b.probability().total_cmp(&a.probability()));
        next.truncate(BEAM);
        beam = next;
    }
    beam.iter().map(|prefix| (strings.classes(prefix.spelling), prefix.probability())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_that_spell_the_same_string_add_up() {
        // The likeliest single path is blank-blank, but three paths spell the glyph once.
        let readings = decode(steps(&[0.6, 0.6, 0.4, 0.4].map(f32::ln), 2).iter());
        assert_eq!(readings[0].0, [1]);
        assert!((readings[0].1 - 0.64).abs() < 1e-5);
        assert!(readings[1].0.is_empty());
    }

    #[test]
    fn a_blank_separates_a_doubled_glyph() {
        let (blank, glyph) = ([0.0, 0.0, 20.0, 0.0], [20.0, 20.0, 0.0, 20.0]);
        assert_eq!(decode(steps(&[blank, glyph].concat(), 4).iter())[0].0, [1, 1]);
    }
}
