//! A running server, and a client for it.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpStream},
    process::{Child, Command, Stdio},
    time::Duration,
};

use serde_json::Value;

pub struct Server {
    pub process: Child,
    pub address: SocketAddr,
}

pub struct Reply {
    pub status: u16,
    /// The status line and the headers, in lower case.
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mwp"));
        command.args(["serve", "--port", "0"]).args(flags).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut server = Self { process: command.spawn().unwrap(), address: ([127, 0, 0, 1], 0).into() };
        let mut line = String::new();
        BufReader::new(server.process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        server.address = line.trim().strip_prefix("Listening on http://").expect(&line).parse().unwrap();
        server
    }

    /// A new connection, on which `start` has been sent.
    pub fn open(&self, start: impl AsRef<[u8]>) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        // Only so that a fault fails the test, and does not hang it.
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(start.as_ref()).unwrap();
        stream
    }

    pub fn get(&self, path: &str) -> Reply {
        Reply::read(&self.open(format!("GET {path} HTTP/1.1\r\nhost: localhost\r\n\r\n")))
    }

    pub fn post(&self, path: &str, body: &Value) -> Reply {
        self.post_bytes(path, body.to_string().as_bytes())
    }

    pub fn post_bytes(&self, path: &str, body: &[u8]) -> Reply {
        Reply::read(&self.open([head(path, body.len(), "").as_bytes(), body].concat()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The head of a POST request, with `more` lines of headers.
pub fn head(path: &str, length: usize, more: &str) -> String {
    format!("POST {path} HTTP/1.1\r\nhost: localhost\r\ncontent-length: {length}\r\n{more}\r\n")
}

impl Reply {
    pub fn read(stream: &TcpStream) -> Self {
        let (mut reader, mut head) = (BufReader::new(stream), String::new());
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(reader.read_line(&mut head).unwrap(), 0, "the connection closed after {head:?}");
        }
        let head = head.to_lowercase();
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
        reader.read_exact(&mut body).unwrap();
        Self { status: head[9..12].parse().unwrap(), head, body: String::from_utf8(body).unwrap() }
    }

    /// The body, which must have come with this status.
    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.body);
        assert!(self.head.contains("content-type: application/json"), "{}", self.head);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn error_code(&self, status: u16) -> Value {
        self.json(status)["error"]["code"].take()
    }
}
