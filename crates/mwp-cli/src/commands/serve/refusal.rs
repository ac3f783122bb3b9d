//! Why a request is not answered, as a status and as JSON.

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde_json::json;

use super::limits::{MAX_BODY_BYTES, MAX_SOLUTION_BYTES, MAX_TEXTS};

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Request(#[from] mwp_api::Error),
    #[error("the pages of other sites may not call this server")]
    CrossOrigin,
    #[error("this server is not known by that name; behind a proxy, start it with --allow-host NAME")]
    ForeignHost,
    #[error("there is nothing at this path; /api/openapi.json lists the routes")]
    NotFound,
    #[error("this path does not take this method")]
    WrongMethod,
    #[error("the body took too long to arrive")]
    Timeout,
    #[error("the body is longer than {MAX_BODY_BYTES} bytes")]
    BodyTooLarge,
    #[error("a request may hold {MAX_TEXTS} texts")]
    TooManyTexts,
    #[error("the solutions are longer than {MAX_SOLUTION_BYTES} bytes")]
    SolutionsTooLarge,
    #[error("the server failed on this request")]
    Internal,
    #[error("the server is busy; try again shortly")]
    Overloaded,
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let plain = |code: &str| json!({ "code": code, "message": self.to_string() });
        let (status, error) = match &self {
            Self::Request(error) => (StatusCode::BAD_REQUEST, error.to_json()),
            Self::CrossOrigin => (StatusCode::FORBIDDEN, plain("cross_origin")),
            Self::ForeignHost => (StatusCode::FORBIDDEN, plain("foreign_host")),
            Self::NotFound => (StatusCode::NOT_FOUND, plain("not_found")),
            Self::WrongMethod => (StatusCode::METHOD_NOT_ALLOWED, plain("wrong_method")),
            Self::Timeout => (StatusCode::REQUEST_TIMEOUT, plain("timeout")),
            Self::BodyTooLarge | Self::TooManyTexts | Self::SolutionsTooLarge => {
                (StatusCode::PAYLOAD_TOO_LARGE, plain("too_large"))
            }
            Self::Internal => (StatusCode::INTERNAL_SERVER_ERROR, plain("internal")),
            Self::Overloaded => (StatusCode::SERVICE_UNAVAILABLE, plain("overloaded")),
        };
        let mut response = (status, Json(json!({ "error": error }))).into_response();
        if matches!(self, Self::Overloaded) {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}
