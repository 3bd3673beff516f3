//! The language model as the commands use it: with pictures from a worker, and a cache of its replies.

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
    /// Give up on one request after this long
    #[arg(long, value_name = "SECONDS", default_value = "120")]
    mllm_timeout: NonZeroU32,
    /// Send a request again this often after a time-out, a lost connection, or a busy or failing server
    #[arg(long, value_name = "N", default_value_t = 3)]
    mllm_retries: u8,
    /// At most N requests at a time, and no more than --threads
    #[arg(long, value_name = "N", default_value = "4")]
    mllm_concurrency: NonZeroUsize,
    /// The most tokens of one reply [default: the server's]
    #[arg(long, value_name = "N")]
    mllm_max_tokens: Option<NonZeroU32>,
}

pub struct LanguageModel {
    client: Client,
    /// The requests that may be under way at once.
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

    /// What `understand` makes of the reply. Only a reply that it accepts is cached.
    pub fn ask<T>(&self, prompt: &Prompt, understand: impl Fn(&str) -> Result<T, MllmError>) -> Result<T, MllmError> {
        let key = self.client.fingerprint(prompt);
        let cached = self.replies.as_ref().and_then(|replies| String::from_utf8(replies.get(&key)?).ok());
        if let Some(understood) = cached.and_then(|reply| understand(&reply).ok()) {
            return Ok(understood);
        }
        // The turn is kept through the pauses between retries, so that a busy server gets no other request instead.
        let _turn = self.turns.take(1);
        let reply = self.client.reply(prompt)?;
        let understood = understand(&reply)?;
        self.replies.iter().for_each(|replies| replies.put(&key, reply.as_bytes()));
        Ok(understood)
    }

    /// Asks about some rules for each chart of a file, and adds what it reports to that chart's findings.
    /// The first failure is the error, and does not keep the other charts from being asked about.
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
