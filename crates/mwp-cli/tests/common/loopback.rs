//! A web server of the test's own, on loopback.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    thread,
};

/// Starts a server that gives `respond` each path and its request's headers, and returns its address.
pub fn serve(mut respond: impl FnMut(&str, &[String]) -> Vec<u8> + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let request: Vec<_> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|l| !l.is_empty()).collect();
            // The client may hang up early, on purpose.
            let _ = stream.write_all(&respond(request[0].split(' ').nth(1).unwrap(), &request[1..]));
        }
    });
    address
}

pub fn response(status: u16, length: usize, body: &[u8]) -> Vec<u8> {
    let head =
        format!("HTTP/1.1 {status} X\r\nContent-Length: {length}\r\nRetry-After: 0\r\nConnection: close\r\n\r\n");
    [head.as_bytes(), body].concat()
}
