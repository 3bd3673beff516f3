//! Metrics for question answering: relaxed accuracy, and McNemar's test between two correction methods.

use std::fmt::{self, Display};

use serde::Serialize;

use super::dataset::Question;
use super::{percent, shown};
use crate::label::value_of;
use crate::mllm::correct::Method;

/// The relative error within which a numeric answer counts as correct.
const TOLERANCE: f64 = 0.05;
const SIGNIFICANCE: f64 = 0.05;

/// Normalises an answer: lower case, single spaces, and no surrounding quotes, Markdown or "Answer:" prefix.
fn plain(text: &str) -> String {
    let lower = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let is_wrapping = |char: char| " *`\"'“”".contains(char);
    let text = lower.trim_start_matches(is_wrapping);
    let text = ["answer:", "the answer is ", "- "].iter().fold(text, |text, it| text.strip_prefix(it).unwrap_or(text));
    text.trim_start_matches(is_wrapping).trim_end_matches(|char| is_wrapping(char) || char == '.').into()
}

impl Question {
    /// Whether a reply is correct. Multiple-choice questions get no numeric tolerance.
    pub fn accepts(&self, reply: &str) -> bool {
        let tolerance = if self.choices.is_empty() { TOLERANCE } else { 0.0 };
        let number = |text: &str| text.parse().ok().filter(|it: &f64| it.is_finite()).or_else(|| value_of(text));
        let reply = plain(reply);
        let is_a_choice = self.choices.iter().any(|choice| plain(choice) == reply);
        self.answers.iter().map(|answer| plain(answer)).any(|truth| {
            let numbers = number(&truth).zip(number(&reply)).filter(|_| !is_a_choice);
            // The epsilon keeps floating-point rounding from deciding a reply that is off by exactly 5%.
            truth == reply || numbers.is_some_and(|(truth, it)| (it - truth).abs() <= (tolerance + 1e-9) * truth.abs())
        })
    }
}

/// McNemar's exact two-sided p-value. The arguments count the questions that only one method, or only the other,
/// answered correctly.
pub fn mcnemar(one: usize, other: usize) -> f64 {
    let disputed = (one + other) as f64;
    // Sums the binomial tail from log terms, since 2^n overflows an `f64` beyond about a thousand questions.
    let (mut term, mut tail) = (-disputed * std::f64::consts::LN_2, 0.0);
    for count in (0..=one.min(other)).map(|count| count as f64) {
        tail += term.exp();
        term += ((disputed - count) / (count + 1.0)).ln();
    }
    (2.0 * tail).min(1.0)
}

/// How one question went under each method.
pub struct Outcome {
    /// Whether the question's chart is misleading, if the data set says.
    pub misleading: Option<bool>,
    /// Per method, whether the answer was correct. `None` if the chart did not yield the input that the method needs.
    pub right: Vec<Option<bool>>,
}

/// A method compared with the baseline: the questions that it gains and loses, and McNemar's p-value.
#[derive(Debug, Serialize)]
struct Contrast {
    gained: usize,
    lost: usize,
    p: f64,
    significant: bool,
}

#[derive(Debug, Serialize)]
struct MethodScore {
    method: Method,
    accuracy: Option<f64>,
    accuracy_misleading: Option<f64>,
    accuracy_clean: Option<f64>,
    unanswered: usize,
    mcnemar: Option<Contrast>,
}

/// Each method's relaxed accuracy on the same questions, in percent.
#[derive(Debug, Serialize)]
pub struct Comparison {
    questions: usize,
    methods: Vec<MethodScore>,
}

impl Comparison {
    /// The first method is the baseline. An unanswered question counts as wrong.
    pub fn of(methods: &[Method], outcomes: &[Outcome]) -> Self {
        let count = |is: &dyn Fn(&Outcome) -> bool| outcomes.iter().filter(|it| is(it)).count();
        let score = |(at, method): (usize, &Method)| {
            let is_right = |it: &Outcome, at: usize| it.right[at] == Some(true);
            let accuracy =
                |among: &dyn Fn(&Outcome) -> bool| percent(count(&|it| among(it) && is_right(it, at)), count(among));
            let [gained, lost] =
                [(at, 0), (0, at)].map(|(one, other)| count(&|it| is_right(it, one) && !is_right(it, other)));
            let p = mcnemar(gained, lost);
            MethodScore {
                method: *method,
                accuracy: accuracy(&|_| true),
                accuracy_misleading: accuracy(&|it| it.misleading == Some(true)),
                accuracy_clean: accuracy(&|it| it.misleading == Some(false)),
                unanswered: count(&|it| it.right[at].is_none()),
                mcnemar: (at > 0).then_some(Contrast { gained, lost, p, significant: p < SIGNIFICANCE }),
            }
        };
        Self { questions: outcomes.len(), methods: methods.iter().enumerate().map(score).collect() }
    }
}

impl Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "Questions scored: {}.\n", self.questions)?;
        writeln!(out, "Method      Accuracy  Misleading  Clean  Unanswered  Gained  Lost  McNemar's p")?;
        for MethodScore { method, accuracy, accuracy_misleading, accuracy_clean, unanswered, mcnemar } in &self.methods
        {
            let [all, misleading, clean] = [*accuracy, *accuracy_misleading, *accuracy_clean].map(shown);
            write!(out, "{method:10}  {all:>8}  {misleading:>10}  {clean:>5}  {unanswered:10}")?;
            if let Some(Contrast { gained, lost, p, significant }) = mcnemar {
                write!(out, "  {gained:6}  {lost:4}  {p:11.4}{}", if *significant { " significant" } else { "" })?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relaxed_accuracy() {
        for (truth, choices, reply, right) in [
            ("100", "", "105", true),
            ("100", "", "105.1", false),
            ("1,200", "", "$1190.", true),
            ("-20", "", "-20.5", true),
            ("-20", "", "20", false),
            ("0", "", "0.01", false),
            ("45%", "", "44", true),
            ("South Korea", "", "**Answer: south  korea.**", true),
            ("South Korea", "", "Not South Korea", false),
            ("Q1", "", "Q2", false),
            ("Brand 100", "", "Brand 101", false),
            ("100 Mbps", "98 Mbps|100 Mbps", "100", true),
            ("100 Mbps", "98 Mbps|100 Mbps", "98 Mbps", false),
            ("10% more", "10% more|10% less", "10% less", false),
        ] {
            let choices = choices.split_terminator('|').map(String::from).collect();
            let question = Question { text: String::new(), choices, answers: vec![truth.into()] };
            assert_eq!(question.accepts(reply), right, "{reply} for {truth}");
        }
    }

    #[test]
    fn mcnemars_exact_test() {
        // Twice the binomial tail: (1 + 12 + 66) / 2^12 for 10 against 2.
        for (one, other, p) in [(0, 0, 1.0), (3, 3, 1.0), (6, 0, 2.0 / 64.0), (2, 10, 158.0 / 4096.0)] {
            assert!((mcnemar(one, other) - p).abs() < 1e-12, "{one} against {other}");
        }
        assert!((mcnemar(1050, 950) - 0.0268).abs() < 1e-4);
    }
}
