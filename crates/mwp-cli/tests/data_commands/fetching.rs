//! Every download here goes to a server of the test's own, on loopback.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    path::Path,
    thread,
};

use mwp_data::Dataset;

use crate::{data, run};

/// Starts a server that answers each path with `respond`, and returns its address.
fn serve(respond: impl Fn(&str) -> Vec<u8> + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let request: Vec<_> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|l| !l.is_empty()).collect();
            // The client may hang up early, on purpose.
            let _ = stream.write_all(&respond(request[0].split(' ').nth(1).unwrap()));
        }
    });
    address
}

fn response(status: u16, length: usize, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 {status} X\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n").as_bytes(), body].concat()
}

#[track_caller]
fn fetch(folder: &Path, name: &str, mirror: &str, status: i32) -> (String, String) {
    run(data(folder, "fetch").arg(name).env("MWP_MIRROR", mirror).env("NO_PROXY", "*"), status)
}

#[test]
fn a_broken_download_leaves_nothing() {
    for (reply, cause) in [
        (response(404, 0, b""), "status 404"),
        (response(200, 2, b"[]"), "checksum"),
        (response(200, 5000, b"[{"), "cannot download"),
        (response(200, 2 << 20, &vec![b' '; 2 << 20]), "larger than"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mirror = serve(move |_| reply.clone()).replace("//", "//ana:secret@");
        let (_, err) = fetch(folder.path(), "mawps", &mirror, 2);
        assert!(err.contains(cause) && !err.contains("secret"), "{err}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

#[test]
fn an_unknown_name_lists_the_datasets() {
    let folder = tempfile::tempdir().unwrap();
    assert!(fetch(folder.path(), "mawsp", &serve(|_| Vec::new()), 2).1.contains("math23k, mawps"));
}

#[test]
#[ignore = "needs MWP_DATA"]
fn every_dataset_arrives_once_and_damage_is_repaired() {
    let mirror = serve(|path| {
        let file = Dataset::all().iter().flat_map(Dataset::files).find(|file| file.origin() == &path[1..]).unwrap();
        let bytes = fs::read(Dataset::folder().unwrap().join(file.path())).unwrap();
        response(200, bytes.len(), &bytes)
    });
    let folder = tempfile::tempdir().unwrap();
    for dataset in Dataset::all() {
        assert!(fetch(folder.path(), dataset.name(), &mirror, 0).1.contains(dataset.licence()));
    }
    assert_eq!(run(&mut data(folder.path(), "convert svamp:test"), 0).0.lines().count(), 1000);
    assert!(fetch(folder.path(), "svamp", &mirror, 0).0.contains("0 of 3"));
    fs::write(folder.path().join("svamp/train.csv"), "damaged").unwrap();
    assert!(fetch(folder.path(), "svamp", &mirror, 0).0.contains("1 of 3"));
}
