//! Downloading a file so that it arrives whole and verified, or not at all.

use std::{
    env,
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::Path,
    sync::Arc,
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mwp_data::AtomicFile;
use sha2::{Digest, Sha256};
use ureq::{
    Body, Proxy,
    config::RedirectAuthHeaders,
    tls::{RootCerts, TlsConfig},
};

use crate::output;

/// How long the server may stay silent.
const PATIENCE: Duration = Duration::from_secs(30);
/// The statuses of a server that may do better in a moment, and the seconds between tries unless it names them.
const PASSING: [u16; 5] = [429, 500, 502, 503, 504];
const PAUSES: [u64; 3] = [1, 2, 4];
/// In the order in which `ureq` looks for them.
const PROXY_VARIABLES: [&str; 6] = ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

pub struct Download<'a> {
    pub url: &'a str,
    /// Where the file goes. Missing folders are made once it has arrived.
    pub path: &'a Path,
    /// The size past which the download stops.
    pub max_bytes: u64,
    /// The SHA-256 in hexadecimal, if it is known.
    pub sha256: Option<&'a str>,
    /// A bearer token. A redirect to another host does not carry it.
    pub token: Option<&'a str>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot download {url}: {cause}")]
pub struct DownloadError {
    url: String,
    pub cause: DownloadCause,
}

#[derive(Debug, thiserror::Error)]
pub enum DownloadCause {
    #[error("the server answered with status {0}")]
    Status(u16),
    #[error("the server sent a web page, as the login of a network or a proxy does")]
    WebPage,
    #[error("{0} is set, but to no proxy that can be used")]
    Proxy(&'static str),
    #[error("{0}")]
    Network(ureq::Error),
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is larger than the {0} bytes expected")]
    TooLarge(u64),
    #[error("its SHA-256 checksum is {found}, not {expected}")]
    Checksum { found: String, expected: String },
}

impl Download<'_> {
    /// Downloads the file, with a progress bar on a terminal. Uses the system's certificates and proxy variables.
    pub fn run(&self) -> Result<(), DownloadError> {
        self.transfer().map_err(|cause| DownloadError { url: without_password(self.url), cause })
    }

    fn transfer(&self) -> Result<(), DownloadCause> {
        let body = self.request()?;
        let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes} {eta}");
        let bar = ProgressBar::new(body.content_length().unwrap_or(self.max_bytes))
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_message(self.path.file_name().unwrap_or_default().to_string_lossy().into_owned())
            .with_finish(ProgressFinish::AndClear);

        // A file without a name vanishes even if the process is killed.
        let mut draft = tempfile::tempfile()?;
        let limited = body.into_reader().take(self.max_bytes.saturating_add(1));
        let (bytes, found) = copy_hashing(bar.wrap_read(limited), &mut draft)?;
        if bytes > self.max_bytes {
            return Err(DownloadCause::TooLarge(self.max_bytes));
        }
        if is_web_page(&mut draft)? {
            return Err(DownloadCause::WebPage);
        }
        if let Some(expected) = self.sha256.filter(|expected| !found.eq_ignore_ascii_case(expected)) {
            return Err(DownloadCause::Checksum { found, expected: expected.to_owned() });
        }

        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder).map_err(|error| {
                io::Error::new(error.kind(), format!("cannot create {}: {error}", folder.display()))
            })?;
        }
        let mut file = AtomicFile::create(self.path)?;
        draft.rewind()?;
        io::copy(&mut draft, &mut file)?;
        Ok(file.commit()?)
    }

    fn request(&self) -> Result<Body, DownloadCause> {
        // `ureq` would pass over a proxy that it cannot parse, and go direct.
        let chosen =
            PROXY_VARIABLES.into_iter().find_map(|name| Some((name, env::var(name).ok().filter(|it| !it.is_empty())?)));
        if let Some((name, _)) = chosen.filter(|(_, address)| Proxy::new(address).is_err()) {
            return Err(DownloadCause::Proxy(name));
        }
        let (agent, mut pauses) = (agent(), PAUSES.into_iter());
        loop {
            let request = self
                .token
                .iter()
                .fold(agent.get(self.url), |it, token| it.header("authorization", format!("Bearer {token}")));
            let response = request.call().map_err(DownloadCause::Network)?;
            let status = response.status().as_u16();
            if status == 200 {
                return Ok(response.into_body());
            }
            let pause = pauses.next().filter(|_| PASSING.contains(&status)).ok_or(DownloadCause::Status(status))?;
            let asked = response.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
            let pause = Duration::from_secs(asked.unwrap_or(pause)).min(PATIENCE);
            output::note(format_args!(
                "The server answered with status {status}. Trying again in {} s.",
                pause.as_secs()
            ));
            thread::sleep(pause);
        }
    }
}

/// No file that is downloaded is one, so it stands for a refusal.
fn is_web_page(file: &mut File) -> io::Result<bool> {
    let mut start = Vec::new();
    file.rewind()?;
    file.take(1024).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start).to_lowercase();
    Ok(start.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']).starts_with('<') && start.contains("html"))
}

#[allow(deprecated, reason = "ring lacks post-quantum key exchange, which public files do not need")]
fn agent() -> ureq::Agent {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    ureq::Agent::config_builder()
        .tls_config(tls.build())
        .http_status_as_error(false)
        .redirect_auth_headers(RedirectAuthHeaders::SameHost)
        .user_agent(concat!("mwp/", env!("CARGO_PKG_VERSION")))
        .timeout_resolve(Some(PATIENCE))
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE))
        .timeout_per_write(Some(PATIENCE))
        .build()
        .new_agent()
}

/// Returns the number of bytes and their SHA-256.
fn copy_hashing(mut from: impl Read, mut to: impl Write) -> io::Result<(u64, String)> {
    let (mut hash, mut total) = (Sha256::new(), 0);
    let mut buffer = vec![0; 1 << 16];
    loop {
        let count = match from.read(&mut buffer) {
            Ok(0) => return Ok((total, hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect())),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            count => count?,
        };
        hash.update(&buffer[..count]);
        to.write_all(&buffer[..count])?;
        total += count as u64;
    }
}

/// A mirror's address may hold `user:password@`, which has no place in a log.
fn without_password(url: &str) -> String {
    let (scheme, rest) = url.split_once("://").unwrap_or(("", url));
    match rest[..rest.find('/').unwrap_or(rest.len())].rfind('@') {
        Some(at) => format!("{scheme}://{}", &rest[at + 1..]),
        None => url.to_owned(),
    }
}
