//! The model's URL, name and API key. Only the environment sets them, so a cloned repository cannot redirect requests.

use std::net::IpAddr;

use ureq::http::Uri;

use super::MllmError;

pub const URL: &str = "CHARTLINT_MLLM_URL";
pub const MODEL: &str = "CHARTLINT_MLLM_MODEL";
pub const KEY: &str = "CHARTLINT_MLLM_KEY";

/// A shorter API key is a placeholder, and redacting it would garble ordinary words and numbers.
const SHORTEST_SECRET: usize = 4;
/// Shorter values in the URL's query string are taken for settings, such as `true`, and are not redacted.
const SHORTEST_IN_QUERY: usize = 8;

/// Deliberately not `Debug`, since both the key and the URL may be secret.
pub struct Endpoint {
    pub url: Uri,
    pub model: String,
    pub key: Option<String>,
}

fn variable(name: &'static str) -> Result<Option<String>, MllmError> {
    let value = std::env::var_os(name).map(|it| it.into_string().map_err(|_| MllmError::NotUnicode(name)));
    Ok(value.transpose()?.map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()))
}

impl Endpoint {
    pub fn from_environment() -> Result<Self, MllmError> {
        let base = variable(URL)?.ok_or(MllmError::NoUrl)?;
        let model = variable(MODEL)?.ok_or(MllmError::NoModel)?;
        let (path, query) = base.split_at(base.find('?').unwrap_or(base.len()));
        let path = path.trim_end_matches('/').trim_end_matches("/chat/completions");
        let url = format!("{path}/chat/completions{query}").parse::<Uri>().ok();
        let url = url.filter(|url| matches!(url.scheme_str(), Some("http" | "https")) && url.host().is_some());
        let url = url.ok_or(MllmError::InvalidUrl)?;
        let key = variable(KEY)?;
        if key.as_ref().is_some_and(|key| !key.bytes().all(|byte| matches!(byte, b' '..=b'~'))) {
            return Err(MllmError::InvalidKey);
        }
        Ok(Self { url, model, key })
    }

    /// The host and port, without any password or query of the URL.
    pub fn server(&self) -> String {
        let port = self.url.port().map(|port| format!(":{port}")).unwrap_or_default();
        format!("{}{port}", self.url.host().unwrap_or_default())
    }

    pub fn is_on_this_machine(&self) -> bool {
        let host = self.url.host().unwrap_or_default().trim_matches(['[', ']']);
        host.eq_ignore_ascii_case("localhost") || host.parse::<IpAddr>().is_ok_and(|it| it.is_loopback())
    }

    /// Redacts the API key and the URL's query values, any of which may be a key. Servers echo them in errors, and a
    /// model can be tricked into repeating them.
    pub fn without_key(&self, text: &str) -> String {
        let in_query = self.url.query().into_iter().flat_map(|it| it.split('&')).filter_map(|it| it.split_once('='));
        let in_query = in_query.map(|it| it.1).filter(|value| value.len() >= SHORTEST_IN_QUERY);
        let secrets = self.key.as_deref().filter(|key| key.len() >= SHORTEST_SECRET).into_iter().chain(in_query);
        secrets.fold(text.into(), |text, secret| text.replace(secret, "[key]"))
    }
}
