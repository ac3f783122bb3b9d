//! Keeps the pages of other sites out. A browser lets any page post to localhost, and a page whose own name has been
//! pointed at this machine can read the replies too.

use std::net::IpAddr;

use axum::http::{HeaderMap, Method, Uri, header, uri::Authority};

use super::refusal::Refusal;

/// The names under which the server may be called.
pub struct Hosts {
    /// Those of a proxy.
    pub named: Vec<String>,
    pub listening: String,
    /// A server that is open to the network cannot know all its names.
    pub takes_any: bool,
}

/// Parses `--allow-host`, which may be given as an address is copied from a browser.
pub fn host_name(text: &str) -> Result<String, &'static str> {
    let uri = text.parse::<Uri>().ok();
    uri.and_then(|uri| Some(uri.host()?.to_ascii_lowercase())).ok_or("write a name, such as maths.example.org")
}

impl Hosts {
    fn is_named(&self, authority: &Authority) -> bool {
        self.named.iter().any(|name| name.eq_ignore_ascii_case(authority.host()))
    }

    fn is_own(&self, authority: &Authority) -> bool {
        let host = authority.host().trim_end_matches('.').to_ascii_lowercase();
        let is_loopback = host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback());
        is_loopback
            || host == "localhost"
            || host.ends_with(".localhost")
            || host.eq_ignore_ascii_case(&self.listening)
            || self.is_named(authority)
    }

    pub fn check(&self, method: &Method, headers: &HeaderMap) -> Result<(), Refusal> {
        let host = headers.get(header::HOST).map(|host| Authority::try_from(host.as_bytes()).ok());
        if !self.takes_any && host.as_ref().is_some_and(|host| !host.as_ref().is_some_and(|host| self.is_own(host))) {
            return Err(Refusal::ForeignHost);
        }
        let origin = headers.get(header::ORIGIN).map(|it| Uri::try_from(it.as_bytes()).ok()?.into_parts().authority);
        let is_allowed = match (headers.get("sec-fetch-site"), origin) {
            // The browser's own word, which also holds behind a proxy that rewrites the host.
            (Some(site), _) if site == "same-origin" || site == "none" => true,
            // A link from another site may lead to the page.
            (site, None) => site.is_none() || method != Method::POST,
            (Some(_), Some(_)) => false,
            (None, Some(origin)) => {
                origin.is_some_and(|origin| self.is_named(&origin) || Some(origin) == host.flatten())
            }
        };
        if is_allowed { Ok(()) } else { Err(Refusal::CrossOrigin) }
    }
}
