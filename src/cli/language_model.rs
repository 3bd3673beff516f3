//! Wraps the language model client with a concurrency limit, a cache of replies, and images rendered by workers.

use std::num::{NonZeroU32, NonZeroUsize};

use super::FileError;
use super::budget::Budget;
use super::store::Store;
use super::worker::Reader;
use crate::mllm::{Client, Limits, MllmError, Prompt, detect};
use crate::model::{Figure, Location};
use crate::rules::{Finding, Rule};

#[derive(clap::Args)]
#[command(next_help_heading = "Language model")]
pub struct MllmOptions {
    /// The timeout for each request
    #[arg(long, value_name = "SECONDS", default_value = "120")]
    mllm_timeout: NonZeroU32,
    /// Retry a request up to N times after a timeout, a lost connection, or a busy or failing server
    #[arg(long, value_name = "N", default_value_t = 3)]
    mllm_retries: u8,
    /// Send at most N requests at a time (also limited by --threads)
    #[arg(long, value_name = "N", default_value = "4")]
    mllm_concurrency: NonZeroUsize,
    /// The maximum length of a reply, in tokens [default: the server's]
    #[arg(long, value_name = "N")]
    mllm_max_tokens: Option<NonZeroU32>,
}

pub struct LanguageModel {
    client: Client,
    /// A semaphore that enforces `--mllm-concurrency`.
    turns: Budget,
    replies: Option<Store>,
}

impl LanguageModel {
    pub fn open(options: &MllmOptions, caches: bool) -> Result<Self, MllmError> {
        let limits = Limits {
            timeout: options.mllm_timeout.get(),
            retries: options.mllm_retries,
            max_tokens: options.mllm_max_tokens.map(NonZeroU32::get),
        };
        Ok(Self {
            client: Client::new(&limits)?,
            turns: Budget::new(options.mllm_concurrency.get()),
            replies: caches.then(|| Store::open("replies")).flatten(),
        })
    }

    pub fn name(&self) -> &str {
        self.client.model()
    }

    /// Gets a prompt's reply, cached or new, and parses it with `understand`. Only replies that parse are cached.
    pub fn ask<T>(&self, prompt: &Prompt, understand: impl Fn(&str) -> Result<T, MllmError>) -> Result<T, MllmError> {
        let key = self.client.fingerprint(prompt);
        let cached = self.replies.as_ref().and_then(|replies| String::from_utf8(replies.get(&key)?).ok());
        if let Some(understood) = cached.and_then(|reply| understand(&reply).ok()) {
            return Ok(understood);
        }
        // The permit is held during retry backoff, so that a busy server does not get other requests meanwhile.
        let _turn = self.turns.take(1);
        let reply = self.client.reply(prompt)?;
        let understood = understand(&reply)?;
        self.replies.iter().for_each(|replies| replies.put(&key, reply.as_bytes()));
        Ok(understood)
    }

    /// Asks the model which of the given rules each chart of a file breaks, and appends its answers to that chart's
    /// findings. After a failure the other charts are still asked about, and the first error is returned.
    pub fn add_opinions(
        &self,
        mut charts: Vec<(&Figure, Vec<&Rule>, &mut Vec<Finding>)>,
        bytes: &[u8],
        reader: &mut Reader,
    ) -> Result<(), FileError> {
        charts.retain(|(figure, rules, _)| figure.chart.shows_anything() && !rules.is_empty());
        let places: Vec<Location> = charts.iter().map(|chart| chart.0.origin.location.clone()).collect();
        let pictures = if places.is_empty() { Vec::new() } else { reader.portraits(bytes, Some(places))? };
        let mut outcome = Ok(());
        for (figure, rules, found) in charts {
            let place = &figure.origin.location;
            let Some(picture) = pictures.iter().find(|picture| picture.place == *place) else { continue };
            match self.ask(&detect::prompt(picture.base64.clone(), &rules, Some((figure, found))), detect::claims) {
                Ok(claims) => found.extend(claims.into_iter().filter_map(|it| it.finding(&rules, self.name(), place))),
                Err(cause) => outcome = outcome.and(Err(FileError::from(cause).at(place))),
            }
        }
        outcome
    }
}
