use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

use crate::{PAGES, PENCILS, server::Server};

#[test]
fn each_route_gives_what_its_command_prints() {
    let server = Server::start(&[]);
    assert!(server.address.ip().is_loopback());
    let same = |status, request: Value, arguments: &[&str]| {
        let printed = cargo_bin_cmd!("mwp").args(arguments).arg("--json").output().unwrap().stdout;
        let reply = server.post(&format!("/api/{}", arguments[0]), &request).json(status);
        assert_eq!(reply, serde_json::from_slice::<Value>(&printed).unwrap(), "{request}");
        reply
    };
    let solved = same(200, json!({"text": PENCILS}), &["solve", PENCILS]);
    assert_eq!((&solved["answer"], &solved["postfix"]), (&json!("15"), &json!("n1 n2 -")));
    assert_eq!(same(200, json!({"text": "Hello"}), &["solve", "Hello"])["error"]["code"], "no_quantities");
    assert_eq!(same(400, json!({"text": ""}), &["solve", ""])["error"]["code"], "empty_text");

    let normal = same(200, json!({"expression": "n3*n2 + n1*n3"}), &["normalize", "n3*n2 + n1*n3"]);
    assert_eq!(normal["expression"], "(n1 + n2) * n3");
    same(
        200,
        json!({"expression": "- n3 + n2 n1", "rules": "t-rnn", "from": "prefix", "to": "postfix"}),
        &["normalize", "--rules=t-rnn", "--from=prefix", "--to=postfix", "- n3 + n2 n1"],
    );

    assert_eq!(same(200, json!({"a": "2*a", "b": "a+a"}), &["equiv", "2*a", "a+a"])["equivalent"], true);
    let request = json!({"a": "2*a", "b": "a+a", "up_to_order": true});
    assert_eq!(same(200, request, &["equiv", "2*a", "a+a", "--up-to-order"])["equivalent"], false);

    assert_eq!(same(200, json!({"given": "So 75%.", "expected": 0.75}), &["check", "So 75%.", "0.75"])["match"], true);
}

#[test]
fn each_option_of_check_changes_the_verdict() {
    let server = Server::start(&[]);
    for (given, expected, option, value, matches) in [
        ("10.4", "10", "tolerance", json!(0.5), true),
        ("104", "100", "relative_tolerance", json!("1/20"), true),
        ("0.13", "0.125", "places", json!(2), true),
        ("45%", "45", "ignore_percent", json!(true), true),
        ("5 km", "5 m", "ignore_units", json!(true), true),
        ("She has 5 left.", "5", "marked_only", json!(true), false),
        ("#### 5 Q: #### 6", "5", "stop", json!("Q:"), true),
        ("5", "4", "expected", json!([4, "5"]), true),
    ] {
        let mut request = json!({"given": given, "expected": expected});
        assert_eq!(server.post("/api/check", &request).json(200)["match"], !matches, "{request}");
        request[option] = value;
        assert_eq!(server.post("/api/check", &request).json(200)["match"], matches, "{request}");
    }
    // As floats, these two are equal.
    let long = br#"{"given": 100000000000000000000001, "expected": 100000000000000000000000}"#;
    assert_eq!(server.post_bytes("/api/check", long).json(200)["match"], false);
}

#[test]
fn many_texts_keep_their_order_and_their_failures() {
    let server = Server::start(&["--top", "1"]);
    let reply = server.post("/api/solve-many", &json!({"texts": [PAGES, "", PENCILS, "What is 12 × 7?"]})).json(200);
    let results = reply["results"].as_array().unwrap();
    let answers: Value = results.iter().map(|result| result["answer"].clone()).collect();
    assert_eq!(answers, json!(["75", null, "15", "84"]));
    assert_eq!(results[1]["error"]["code"], "empty_text");
    assert_eq!(results[2]["alternatives"], json!([]));
}

#[test]
fn a_line_of_a_problem_file_is_a_request() {
    let line = json!({"id": 17, "text": "What is 12 × 7?", "equation": "12 * 7", "answer": "84"});
    assert_eq!(Server::start(&[]).post("/api/solve", &line).json(200)["id"], "17");
}

#[test]
fn bad_requests_are_told_what_is_wrong() {
    let server = Server::start(&[]);
    let deep = format!(r#"{{"text": {}"#, "[".repeat(100_000));
    let bodies: [&[u8]; 8] =
        [b"", b"{", b"{}", br#"["1 + 1", 2]"#, br#"{"text": 5}"#, b"{\"text\": \"\xff\"}", b"text=5", deep.as_bytes()];
    for body in bodies {
        assert_eq!(server.post_bytes("/api/solve", body).error_code(400), "bad_request");
    }
    let error = |path, request: Value| server.post(path, &request).json(400)["error"].take();
    let misspelt = error("/api/check", json!({"given": "1", "expected": "1", "tolerence": 1}));
    assert!(misspelt["message"].as_str().unwrap().contains("tolerence"), "{misspelt}");
    assert_eq!(
        error("/api/equiv", json!({"a": "1", "b": "２×(3"})),
        json!({"code": "malformed", "message": "this bracket has no partner", "start": 2, "end": 3, "field": "b"})
    );
    assert_eq!(error("/api/equiv", json!({"a": "1", "b": "1 / (a - a)"}))["code"], "no_result");
    assert_eq!(error("/api/normalize", json!({"expression": "9^9^9^9"}))["code"], "no_result");
    assert_eq!(error("/api/normalize", json!({"expression": "1", "rules": "best"}))["code"], "bad_request");
    assert_eq!(error("/api/check", json!({"given": "1", "expected": ""}))["field"], "expected");
    assert_eq!(error("/api/check", json!({"given": "1", "expected": "1", "tolerance": -1}))["field"], "tolerance");
    assert_eq!(server.get("/api/solve").error_code(405), "wrong_method");
    assert_eq!(server.get("/nothing").error_code(404), "not_found");
}

#[test]
fn the_page_comes_with_its_policy() {
    let page = Server::start(&[]).get("/");
    assert_eq!(page.status, 200);
    assert!(page.body.starts_with("<!doctype html>"));
    assert!(page.head.contains("content-type: text/html; charset=utf-8"));
    assert!(page.head.contains("content-security-policy: default-src 'none';") && !page.head.contains("unsafe"));
}

#[test]
fn a_port_in_use_is_a_clear_error() {
    let server = Server::start(&[]);
    let port = server.address.port().to_string();
    let run = cargo_bin_cmd!("mwp").args(["serve", "--port", &port]).assert().code(2);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains(&format!("port {port}")));
}
