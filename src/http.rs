//! The HTTP client, used only to download DePlot's weights and to call a language model.

use std::sync::Arc;

use ureq::config::ConfigBuilder;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;

/// The base client settings: trust the system's certificates, and do not treat HTTP error statuses as errors.
#[expect(deprecated, reason = "the other provider adds minutes of compiling C to each install")]
pub fn agent() -> ConfigBuilder<AgentScope> {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    ureq::Agent::config_builder()
        .tls_config(tls.build())
        .http_status_as_error(false)
        .user_agent(concat!("chartlint/", env!("CARGO_PKG_VERSION")))
}
