use std::{
    io::{ErrorKind, Read, Write},
    net::TcpStream,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use serde_json::json;

use crate::{
    PENCILS,
    server::{Reply, Server, head},
};

const SUM: &str = r#"{"text": "What is 2 + 3?"}"#;
const HEALTH: &str = "GET /api/health HTTP/1.1\r\nhost: localhost\r\n\r\n";

#[test]
fn sizes_are_refused_just_past_their_limits() {
    let server = Server::start(&[]);
    let padded = |length: usize| server.post_bytes("/api/solve", (" ".repeat(length - SUM.len()) + SUM).as_bytes());
    assert_eq!(padded(1 << 20).json(200)["answer"], "5");
    assert_eq!(padded((1 << 20) + 1).error_code(413), "too_large");
    assert_eq!(padded(20 << 20).error_code(413), "too_large");

    let start = "POST /api/solve HTTP/1.1\r\nhost: localhost\r\ntransfer-encoding: chunked\r\n\r\n";
    let chunks = format!("10000\r\n{}\r\n", " ".repeat(0x10000)).repeat(17);
    assert_eq!(Reply::read(&server.open(format!("{start}{chunks}0\r\n\r\n"))).error_code(413), "too_large");

    let many = |count| server.post("/api/solve-many", &json!({"texts": vec!["1 + 1"; count]}));
    assert_eq!(many(256).json(200)["results"][255]["answer"], "2");
    assert_eq!(many(257).error_code(413), "too_large");
    assert_eq!(server.post("/api/solve", &json!({"text": "a".repeat(4001)})).error_code(400), "too_long");
}

#[test]
fn short_texts_cannot_ask_for_a_huge_reply() {
    let server = Server::start(&[]);
    // Each step prints four numbers of 3,000 digits.
    let long_steps = |steps| format!("10^3000{}", " + 1".repeat(steps));
    let many = |count| server.post("/api/solve-many", &json!({"texts": vec![long_steps(100); count]}));
    assert_eq!(many(1).status, 200);
    assert_eq!(many(10).error_code(413), "too_large");
    assert_eq!(server.post("/api/solve", &json!({"text": long_steps(800)})).error_code(413), "too_large");
}

#[test]
fn only_the_servers_own_page_may_call_it_from_a_browser() {
    let server = Server::start(&[]);
    let from = |site: &str| Reply::read(&server.open(head("/api/solve", SUM.len(), site) + SUM));
    assert_eq!(from("sec-fetch-site: same-origin\r\n").json(200)["answer"], "5");
    assert_eq!(from("sec-fetch-site: cross-site\r\n").error_code(403), "cross_origin");
    assert_eq!(from("origin: http://localhost\r\n").status, 200);
    for origin in ["http://other.example", "http://localhost:3000", "null"] {
        assert_eq!(from(&format!("origin: {origin}\r\n")).error_code(403), "cross_origin");
    }
}

#[test]
fn a_foreign_host_name_is_refused_unless_it_is_a_named_proxy() {
    let server = Server::start(&["--allow-host", "https://maths.example/solver/"]);
    let status = |lines: &str| Reply::read(&server.open(HEALTH.replace("host: localhost", lines))).status;
    let own = [
        "host: 127.0.0.1:80",
        "host: [::1]",
        "host: Maths.example",
        "host: localhost\r\norigin: https://maths.example",
    ];
    assert_eq!(own.map(status), [200; 4]);
    let foreign =
        ["host: other.example", "host: localhost.other.example", "host: other.example\r\nsec-fetch-site: same-origin"];
    assert_eq!(foreign.map(status), [403; 3]);
}

fn health_shows(server: &Server, working: u64) -> bool {
    (0..2000)
        .map(|_| thread::sleep(Duration::from_millis(5)))
        .any(|()| server.get("/api/health").json(200)["working"] == working)
}

#[test]
fn a_large_request_takes_turns_with_small_ones_and_ends_when_its_client_goes() {
    let server = Server::start(&["--threads", "1", "--queue", "1", "--beam", "64"]);
    let body =
        json!({"texts": vec!["Tom has 5 pens and 7 cups, and then he goes to town. ".repeat(19) + "How many?"; 256]})
            .to_string();
    let start = || server.open(head("/api/solve-many", body.len(), "") + &body);
    let large = start();
    assert!(health_shows(&server, 1));
    assert_eq!(server.post_bytes("/api/solve", SUM.as_bytes()).json(200)["answer"], "5");
    large.set_nonblocking(true).unwrap();
    assert_eq!(large.peek(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock, "the large one was answered first");
    drop(large);
    // All of it would take minutes.
    assert!(health_shows(&server, 0));
}

#[test]
fn stalled_bodies_share_one_bound_and_do_not_shut_out_a_small_request() {
    let server = Server::start(&["--timeout", "600"]);
    let almost = head("/api/solve", 1 << 20, "") + &" ".repeat((1 << 20) - SUM.len());
    let stalled: Vec<_> = (0..200).map(|_| server.open(&almost)).collect();
    assert_eq!(server.post_bytes("/api/solve", SUM.as_bytes()).json(200)["answer"], "5");
    let finish = |mut stream: &TcpStream| {
        stream.write_all(SUM.as_bytes()).unwrap();
        Reply::read(stream).status
    };
    let statuses: Vec<_> = stalled.iter().rev().map(finish).collect();
    assert!(statuses.contains(&200) && statuses.contains(&503), "{statuses:?}");
    assert_eq!(finish(&server.open(&almost)), 200, "the memory is not given back");
}

#[test]
fn overload_gets_503_while_health_and_admitted_requests_are_answered() {
    let server = Server::start(&["--threads", "1", "--queue", "1"]);
    let (refused, seen_full) = (AtomicBool::new(false), AtomicBool::new(false));
    let client = || {
        for _ in (0..500).take_while(|_| !(refused.load(Relaxed) && seen_full.load(Relaxed))) {
            let reply = server.post("/api/solve-many", &json!({"texts": vec![PENCILS; 8]}));
            if reply.status == 200 {
                assert_eq!(reply.json(200)["results"][7]["answer"], "15");
                continue;
            }
            assert_eq!(reply.error_code(503), "overloaded");
            assert!(reply.head.contains("retry-after: 1"));
            refused.store(true, Relaxed);
            // Were the work done on the async thread, this could never see it under way.
            let health = server.get("/api/health").json(200);
            seen_full.fetch_or(health["working"] == 1 && health["waiting"] == 1, Relaxed);
        }
    };
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(client);
        }
    });
    assert!(refused.into_inner() && seen_full.into_inner());
    assert_eq!(server.post_bytes("/api/solve", SUM.as_bytes()).json(200)["answer"], "5");
}

fn gets_closed(mut stream: &TcpStream) -> bool {
    stream.read(&mut [0]).map_or_else(|error| error.kind() == ErrorKind::ConnectionReset, |count| count == 0)
}

#[test]
fn slow_clients_are_let_go() {
    let server = Server::start(&["--timeout", "2"]);
    let (silent, idle, stalled) = (server.open(""), server.open(HEALTH), server.open(head("/api/solve", 9, "") + "{"));
    let mut trickling = server.open("GET / HTTP/1.1\r\nlong: ");
    assert!((0..1000).any(|_| {
        thread::sleep(Duration::from_millis(100));
        trickling.write_all(b"o").is_err()
    }));
    assert_eq!(Reply::read(&stalled).error_code(408), "timeout");
    assert_eq!(Reply::read(&idle).status, 200);
    assert!(gets_closed(&silent) && gets_closed(&idle) && gets_closed(&stalled));
}

#[test]
fn a_connection_past_the_limit_waits_for_a_place() {
    let server = Server::start(&["--connections", "1", "--timeout", "1"]);
    let silent = server.open("");
    assert_eq!(server.get("/api/health").status, 200);
    silent.set_nonblocking(true).unwrap();
    assert!(gets_closed(&silent), "the second was served while the first was open");
}

#[cfg(unix)]
mod shutdown {
    use std::{
        io::{BufRead, BufReader},
        process::Command,
    };

    use super::*;

    fn signal(server: &Server, name: &str) {
        let command = format!("kill -s {name} {}", server.process.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    /// A server that has been told to stop while it waits for the body of a request.
    fn interrupted(name: &str) -> (Server, TcpStream) {
        let mut server = Server::start(&["--timeout", "600"]);
        let (idle, open) =
            (server.open(HEALTH), server.open(head("/api/solve", SUM.len(), "expect: 100-continue\r\n")));
        assert_eq!((Reply::read(&idle).status, Reply::read(&open).status), (200, 100));
        signal(&server, name);
        let mut note = String::new();
        BufReader::new(server.process.stderr.as_mut().unwrap()).read_line(&mut note).unwrap();
        assert!(note.starts_with("Finishing"), "{note}");
        assert!(gets_closed(&idle));
        (server, open)
    }

    #[test]
    fn open_requests_are_finished() {
        let (mut server, mut open) = interrupted("TERM");
        open.write_all(SUM.as_bytes()).unwrap();
        assert_eq!(Reply::read(&open).json(200)["answer"], "5");
        assert!(server.process.wait().unwrap().success());
    }

    #[test]
    fn a_second_signal_does_not_wait() {
        let (mut server, open) = interrupted("INT");
        signal(&server, "INT");
        assert!(gets_closed(&open));
        assert!(server.process.wait().unwrap().success());
    }
}
