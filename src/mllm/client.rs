//! A client for chat completions, with timeouts and retries with exponential backoff.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use super::endpoint::Endpoint;
use super::prompt::excerpt;
use super::{MllmError, Prompt};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// The first delay of the exponential backoff, used if the server sends no `Retry-After`.
const FIRST_PAUSE: Duration = Duration::from_millis(500);
/// The longest delay before a retry. A longer `Retry-After` suggests an exhausted quota, so the client gives up.
const LONGEST_PAUSE: Duration = Duration::from_secs(120);
const MOST_REPLY_BYTES: u64 = 4 << 20;

/// Limits on the requests to a model.
#[derive(Debug, Clone)]
pub struct Limits {
    /// The timeout for each request, in seconds.
    pub timeout: u32,
    /// How many times to retry after a timeout, a lost connection, or a busy or failing server.
    pub retries: u8,
    /// The maximum length of a reply in tokens, or `None` for the server's default.
    pub max_tokens: Option<u32>,
}

/// Why one attempt failed, classified by how to retry.
enum Fault {
    /// A transient failure. Retry, after the server's `Retry-After` delay if it gave one.
    Passing(MllmError, Option<Duration>),
    /// Retry. If the retries run out, fail all later requests at once, so that each chart does not wait in turn.
    Unreachable(MllmError),
    /// The server rejected a parameter, which is now dropped or renamed. Retry at once.
    Adjusted,
    /// This request will never succeed.
    Final(MllmError),
}

/// A model that can be asked from several threads.
pub struct Client {
    endpoint: Endpoint,
    limits: Limits,
    agent: ureq::Agent,
    /// A circuit breaker: once set, every request fails at once with this error.
    hopeless: OnceLock<MllmError>,
    /// Set once the server rejects `temperature` or `max_tokens`, as OpenAI's reasoning models do.
    no_temperature: AtomicBool,
    no_max_tokens: AtomicBool,
}

/// Parses a `Retry-After` header, which holds either seconds or an HTTP date.
fn parse_retry_after(header: &str) -> Option<Duration> {
    let seconds = header.trim().parse().ok().filter(|it: &f64| *it >= 0.0);
    let until = || Some(httpdate::parse_http_date(header).ok()?.duration_since(SystemTime::now()).unwrap_or_default());
    seconds.map(|it| Duration::try_from_secs_f64(it).unwrap_or(Duration::MAX)).or_else(until)
}

/// The text of a chat completion, without any leading `<think>` block. `hide` redacts secrets from a refusal.
fn content(reply: &Value, hide: impl Fn(&str) -> String) -> Result<String, MllmError> {
    let choice = &reply["choices"][0];
    let text = match &choice["message"]["content"] {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        other => other.as_str().unwrap_or_default().to_owned(),
    };
    let text = text.rsplit("</think>").next().unwrap_or_default().trim();
    if let Some(refusal) = choice["message"]["refusal"].as_str().filter(|_| text.is_empty()) {
        return Err(MllmError::Refused(excerpt(&hide(refusal))));
    }
    match choice["finish_reason"].as_str() {
        Some("length") => Err(MllmError::CutOff),
        Some("content_filter") => Err(MllmError::Filtered),
        _ if text.is_empty() => Err(MllmError::Empty),
        _ => Ok(text.into()),
    }
}

impl Client {
    /// A client for the model that the `CHARTLINT_MLLM_*` variables name. No connection is made yet.
    pub fn new(limits: &Limits) -> Result<Self, MllmError> {
        let endpoint = Endpoint::from_environment()?;
        // A redirect would take the figure, and perhaps the key, to a place that the user never named.
        let mut settings = crate::http::agent()
            .max_redirects(0)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_global(Some(Duration::from_secs(limits.timeout.into())));
        if endpoint.is_on_this_machine() {
            settings = settings.proxy(None);
        }
        Ok(Self {
            endpoint,
            limits: limits.clone(),
            agent: settings.build().into(),
            hopeless: OnceLock::new(),
            no_temperature: AtomicBool::new(false),
            no_max_tokens: AtomicBool::new(false),
        })
    }

    /// The model's name.
    pub fn model(&self) -> &str {
        &self.endpoint.model
    }

    /// The cache key for a prompt's reply: a hash of the URL, the model's name and the messages.
    pub fn fingerprint(&self, prompt: &Prompt) -> blake3::Hash {
        let request = json!([self.endpoint.url.to_string(), self.model(), prompt.messages()]);
        blake3::hash(request.to_string().as_bytes())
    }

    /// The model's reply, or why there is none.
    pub fn reply(&self, prompt: &Prompt) -> Result<String, MllmError> {
        let mut retries = 0;
        loop {
            if let Some(cause) = self.hopeless.get() {
                return Err(cause.clone());
            }
            let (cause, asked, lasting) = match self.attempt(prompt) {
                Ok(text) => return Ok(self.endpoint.without_key(&text)),
                Err(Fault::Final(cause)) => return Err(cause),
                Err(Fault::Adjusted) => continue,
                Err(Fault::Passing(cause, asked)) => (cause, asked, false),
                Err(Fault::Unreachable(cause)) => (cause, None, true),
            };
            if let Some(pause) = asked.filter(|pause| *pause > LONGEST_PAUSE) {
                return Err(self.give_up(MllmError::LongWait(cause.into(), pause.as_secs())));
            }
            if retries == self.limits.retries {
                let cause = if retries == 0 { cause } else { MllmError::Retried(cause.into(), u32::from(retries) + 1) };
                return Err(if lasting { self.give_up(cause) } else { cause });
            }
            let doubled = FIRST_PAUSE.saturating_mul(2u32.saturating_pow(retries.into()));
            std::thread::sleep(asked.unwrap_or(doubled.min(LONGEST_PAUSE)));
            retries += 1;
        }
    }

    fn give_up(&self, cause: MllmError) -> MllmError {
        self.hopeless.get_or_init(|| cause).clone()
    }

    fn request(&self, prompt: &Prompt) -> Value {
        let mut request = json!({"model": self.model(), "messages": prompt.messages(), "stream": false});
        if !self.no_temperature.load(Relaxed) {
            request["temperature"] = 0.into();
        }
        if let Some(most) = self.limits.max_tokens {
            let name = if self.no_max_tokens.load(Relaxed) { "max_completion_tokens" } else { "max_tokens" };
            request[name] = most.into();
        }
        request
    }

    fn lost(&self, error: ureq::Error) -> Fault {
        use ureq::{Error, Timeout};
        let (server, cause) = (self.endpoint.server(), self.endpoint.without_key(&error.to_string()));
        match error {
            Error::Timeout(Timeout::Connect) | Error::HostNotFound | Error::ConnectionFailed => {
                Fault::Unreachable(MllmError::Unreachable { server, cause })
            }
            Error::Io(error) if error.kind() == std::io::ErrorKind::ConnectionRefused => {
                Fault::Unreachable(MllmError::Unreachable { server, cause })
            }
            Error::Timeout(_) => Fault::Passing(MllmError::TimedOut(self.limits.timeout), None),
            Error::Io(_) | Error::Protocol(_) => Fault::Passing(MllmError::Connection { server, cause }, None),
            _ => Fault::Final(MllmError::Request { server, cause }),
        }
    }

    fn attempt(&self, prompt: &Prompt) -> Result<String, Fault> {
        let request = self.request(prompt);
        let mut post = self.agent.post(&self.endpoint.url).content_type("application/json");
        if let Some(key) = &self.endpoint.key {
            post = post.header("Authorization", format!("Bearer {key}"));
        }
        let mut response = post.send(request.to_string()).map_err(|cause| self.lost(cause))?;
        let body = response.body_mut().with_config().limit(MOST_REPLY_BYTES).read_to_vec();
        let body = body.map_err(|cause| self.lost(cause))?;
        let reply: Value = serde_json::from_slice(&body).unwrap_or_else(|_| String::from_utf8_lossy(&body).into());
        let status = response.status();
        if status.is_success() && reply["choices"][0]["message"].is_object() {
            return content(&reply, |text| self.endpoint.without_key(text)).map_err(Fault::Final);
        }

        // Gemini puts its error in an array.
        let reply = reply.get(0).unwrap_or(&reply);
        let said = [&reply["error"]["message"], &reply["error"], &reply["detail"], &reply["message"], reply];
        let said = said.into_iter().find_map(Value::as_str).map_or_else(|| reply.to_string(), str::to_owned);
        // Redact the API key before truncating, or part of the key could survive.
        let said = excerpt(&self.endpoint.without_key(&said));
        let cause = MllmError::Status { status, said: said.clone() };
        // Some servers name the setting that they refuse only in their message.
        let named = reply["error"]["param"].as_str().or(said.contains("temperature").then_some("temperature"));
        let refused = named.filter(|name| request.get(name).is_some());
        let is_out_of_quota = ["code", "type"].iter().any(|key| reply["error"][key] == "insufficient_quota");
        let adjust = |setting: &AtomicBool| {
            setting.store(true, Relaxed);
            Fault::Adjusted
        };
        Err(match (status.as_u16(), refused) {
            (200..300, _) => Fault::Final(MllmError::NotACompletion(said)),
            (300..400, _) => Fault::Final(self.give_up(MllmError::Redirect(status))),
            (400, Some("temperature")) => adjust(&self.no_temperature),
            (400, Some("max_tokens")) => adjust(&self.no_max_tokens),
            (401, _) => Fault::Final(self.give_up(MllmError::Unauthorised(cause.into()))),
            (status, _) if status == 403 || is_out_of_quota => Fault::Final(self.give_up(cause)),
            (408 | 429 | 500.., _) => {
                let header = response.headers().get("retry-after").and_then(|value| value.to_str().ok());
                Fault::Passing(cause, header.and_then(parse_retry_after))
            }
            _ => Fault::Final(cause),
        })
    }
}
