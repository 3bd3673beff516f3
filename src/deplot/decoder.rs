//! Batched greedy decoding with a key-value (KV) cache.

use ort::memory::{AllocationDevice, Allocator, AllocatorType, MemoryInfo, MemoryType};
use ort::session::{IoBinding, Session};
use ort::value::Tensor;

use super::DeplotError;
use super::tokens::{self, Stop, Token};

const LAYERS: usize = 12;
/// The shape of one layer's empty key or value cache: `[batch, heads, tokens, head size]`.
const EMPTY_CACHE: [usize; 4] = [1, 12, 0, 64];

/// The name suffixes of the KV cache tensors, such as `0.key`.
pub fn caches() -> impl Iterator<Item = String> {
    (0..LAYERS).flat_map(|layer| ["key", "value"].map(|part| format!("{layer}.{part}")))
}

/// Where a tensor is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    Cpu,
    Cuda,
}

impl Memory {
    pub fn info(self) -> ort::Result<MemoryInfo<'static>> {
        let device = if self == Self::Cuda { AllocationDevice::CUDA } else { AllocationDevice::CPU };
        MemoryInfo::new(device, 0, AllocatorType::Device, MemoryType::Default)
    }
}

pub fn list(numbers: Vec<i64>) -> ort::Result<Tensor<i64>> {
    Tensor::from_array(([numbers.len()], numbers))
}

pub fn table(rows: usize, values: Vec<f32>) -> ort::Result<Tensor<f32>> {
    Tensor::from_array(([rows, values.len() / rows], values))
}

/// The decoder session, with the encoder's cross-attention keys and values bound as inputs.
pub struct Decoder<'a> {
    pub session: &'a mut Session,
    pub binding: IoBinding,
    pub memory: Memory,
}

/// One sequence to decode.
pub struct DecoderPrompt {
    /// The bias added to the cross-attention logit of each patch.
    pub focus: Vec<f32>,
    /// A text to force the decoder to write, which gives the probability of that text.
    pub dictated: Option<String>,
}

/// What the decoder wrote.
#[derive(Clone)]
pub struct Decoded {
    /// Without the end token.
    pub tokens: Vec<Token>,
    pub probability: f64,
    /// Why it was cut off, if it was.
    pub stop: Option<Stop>,
}

impl Decoder<'_> {
    /// Decodes all prompts as one batch, each until `end`, a loop, or `most` tokens.
    ///
    /// A step is bound by memory bandwidth for the weights, so a larger batch costs little more.
    pub fn write(&mut self, questions: &[DecoderPrompt], end: Token, most: usize) -> Result<Vec<Decoded>, DeplotError> {
        let mut answers = vec![Decoded { tokens: Vec::new(), probability: 1.0, stop: None }; questions.len()];
        for cache in caches() {
            self.binding
                .bind_input(format!("past.{cache}"), &Tensor::<f32>::new(&Allocator::default(), EMPTY_CACHE)?)?;
        }
        // Each unfinished answer, and its row in the cache.
        let mut going: Vec<(usize, usize)> = (0..questions.len()).map(|index| (index, 0)).collect();
        while !going.is_empty() {
            let last = going.iter().map(|it| *answers[it.0].tokens.last().unwrap_or(&tokens::START) as i64);
            self.binding.bind_input("tokens", &list(last.collect())?)?;
            self.binding.bind_input("going", &list(going.iter().map(|it| it.1 as i64).collect())?)?;
            self.binding.bind_input(
                "focus",
                &table(going.len(), going.iter().flat_map(|it| &questions[it.0].focus).copied().collect())?,
            )?;
            let (before, logits) = (std::mem::take(&mut going), self.step()?);
            let rows = logits.chunks_exact(logits.len() / before.len());
            for (row, ((index, _), logits)) in before.into_iter().zip(rows).enumerate() {
                let answer = &mut answers[index];
                let (token, probability) = match &questions[index].dictated {
                    Some(text) => likeliest(logits, tokens::towards(text, &answer.tokens, end)).unwrap_or((end, 0.0)),
                    None => likeliest(logits, 0..logits.len()).unwrap_or((end, 0.0)),
                };
                answer.probability *= probability;
                if token != end && token != tokens::END {
                    answer.tokens.push(token);
                    answer.stop = tokens::stop(&answer.tokens, most);
                    going.extend(answer.stop.is_none().then_some((index, row)));
                }
            }
        }
        Ok(answers)
    }

    /// The logits of each answer's next token.
    fn step(&mut self) -> Result<Vec<f32>, DeplotError> {
        // An output that stayed bound would have to keep its shape.
        self.binding.clear_outputs();
        self.binding.bind_output_to_device("logits", &Memory::Cpu.info()?)?;
        for cache in caches() {
            self.binding.bind_output_to_device(format!("present.{cache}"), &self.memory.info()?)?;
        }
        let mut outputs = self.session.run_binding(&self.binding)?;
        let logits = outputs["logits"].try_extract_tensor::<f32>()?.1.to_vec();
        let longer: Vec<_> = caches().filter_map(|cache| outputs.remove(format!("present.{cache}"))).collect();
        drop(outputs);
        for (cache, value) in caches().zip(&longer) {
            self.binding.bind_input(format!("past.{cache}"), value)?;
        }
        Ok(logits)
    }
}

/// The likeliest token of `among`, and its softmax probability over the whole vocabulary.
fn likeliest(logits: &[f32], among: impl IntoIterator<Item = Token>) -> Option<(Token, f64)> {
    let token = among.into_iter().reduce(|best, token| if logits[token] > logits[best] { token } else { best })?;
    Some((token, f64::from(logits.iter().map(|logit| (logit - logits[token]).exp()).sum::<f32>().recip())))
}
