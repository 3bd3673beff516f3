//! The language model as the commands use it: with pictures from a worker, and a cache of its replies.

use super::budget::Budget;
use super::store::Store;
use super::worker::Picture;
use super::worker::{Look, Reader, Task};
use crate::Figure;
use crate::mllm::{Client, Limits, Prompt, detect};
use crate::model::Location;
use crate::rules::{Finding, Rule};

pub struct Model {
    client: Client,
    /// The requests that may be under way at once.
    turns: Budget,
    replies: Option<Store>,
}

/// Pictures for a model, of these figures or of all. An axis table has none.
fn portraits(bytes: &[u8], places: Option<Vec<Location>>, reader: &mut Reader) -> Result<Vec<Picture>, String> {
    Ok(reader.run(Task::Look(Look::Portrait(places)), bytes).whole()?.pictures)
}

/// The picture of that figure or of the first, as a PNG file in Base64.
pub fn portrait(bytes: &[u8], place: Option<&Location>, reader: &mut Reader) -> Result<String, String> {
    let first = portraits(bytes, place.map(|place| vec![place.clone()]), reader)?.into_iter().next();
    first.map(|picture| picture.base64).ok_or_else(|| "it holds no picture for a model to look at".into())
}

impl Model {
    pub fn open(limits: &Limits, caches: bool) -> Result<Self, String> {
        Ok(Self {
            client: Client::new(limits)?,
            turns: Budget::new(limits.mllm_concurrency.get()),
            replies: caches.then(|| Store::open("replies")).flatten(),
        })
    }

    pub fn name(&self) -> &str {
        self.client.model()
    }

    /// What `understand` makes of the reply. Only a reply that it accepts is cached.
    pub fn ask<T>(&self, prompt: &Prompt, understand: impl Fn(&str) -> Result<T, String>) -> Result<T, String> {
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
    ) -> Result<(), String> {
        charts.retain(|(figure, rules, _)| figure.chart.shows_anything() && !rules.is_empty());
        let places: Vec<Location> = charts.iter().map(|chart| chart.0.origin.location.clone()).collect();
        let pictures = if places.is_empty() { Vec::new() } else { portraits(bytes, Some(places), reader)? };
        let mut outcome = Ok(());
        for (figure, rules, found) in charts {
            let place = &figure.origin.location;
            let Some(picture) = pictures.iter().find(|picture| picture.place == *place) else { continue };
            match self.ask(&detect::prompt(picture.base64.clone(), &rules, Some((figure, found))), detect::claims) {
                Ok(claims) => found.extend(claims.into_iter().filter_map(|it| it.finding(&rules, self.name(), place))),
                Err(cause) => outcome = outcome.and(Err(figure.placed(&cause))),
            }
        }
        outcome
    }
}
