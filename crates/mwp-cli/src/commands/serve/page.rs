//! The page's files, and the headers that confine it.

use axum::{
    Router,
    http::{HeaderValue, header},
    response::Response,
    routing::get,
};

const SCRIPT: &str = "text/javascript; charset=utf-8";
const FILES: [(&str, &str, &str); 16] = [
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("page/style.css")),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
    ("/main.js", SCRIPT, include_str!("page/main.js")),
    ("/check.js", SCRIPT, include_str!("page/check.js")),
    ("/compare.js", SCRIPT, include_str!("page/compare.js")),
    ("/drafts.js", SCRIPT, include_str!("page/drafts.js")),
    ("/fault.js", SCRIPT, include_str!("page/fault.js")),
    ("/form.js", SCRIPT, include_str!("page/form.js")),
    ("/messages.js", SCRIPT, include_str!("page/messages.js")),
    ("/solution.js", SCRIPT, include_str!("page/solution.js")),
    ("/solve.js", SCRIPT, include_str!("page/solve.js")),
    ("/transport.js", SCRIPT, include_str!("page/transport.js")),
    ("/tree.js", SCRIPT, include_str!("page/tree.js")),
    ("/view.js", SCRIPT, include_str!("page/view.js")),
    ("/words.js", SCRIPT, include_str!("page/words.js")),
];

/// Nothing from elsewhere and nothing inline. Without a trusted type, no script can turn a string into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; \
    trusted-types 'none'";

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(([(header::CONTENT_TYPE, kind)], text)))
    })
}

/// The middleware that adds the policy to every response.
pub async fn confine(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
