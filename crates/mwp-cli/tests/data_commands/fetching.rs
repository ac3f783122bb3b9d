//! Every download here goes to a server of the test's own, on loopback.

use std::{
    fs,
    io::{Read, Write},
    net::TcpListener,
    path::Path,
    thread,
};

use mwp_data::Dataset;

use crate::{
    data,
    loopback::{response, serve},
    run,
};

#[track_caller]
fn fetch(folder: &Path, name: &str, mirror: &str, status: i32) -> (String, String) {
    run(data(folder, "fetch").arg(name).env("MWP_MIRROR", mirror).env("NO_PROXY", "*"), status)
}

#[test]
fn a_broken_download_leaves_nothing() {
    for (reply, cause) in [
        (response(404, 0, b""), "status 404"),
        (response(503, 0, b""), "status 503"),
        (response(200, 2, b"[]"), "checksum"),
        (response(200, 21, b"<!DOCTYPE html>Log in"), "web page"),
        (response(200, 5000, b"[{"), "cannot download"),
        (response(200, 2 << 20, &vec![b' '; 2 << 20]), "larger than"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mirror = serve(move |_, _| reply.clone()).replace("//", "//ana:secret@");
        let (_, err) = fetch(folder.path(), "mawps", &mirror, 2);
        assert!(err.contains(cause) && !err.contains("secret"), "{err}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

#[test]
fn a_download_never_goes_past_the_users_proxy() {
    let folder = tempfile::tempdir().unwrap();
    let mirror = serve(|_, _| response(418, 0, b""));
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = proxy.local_addr().unwrap();
    let socks = thread::spawn(move || {
        let (mut stream, mut greeting) = (proxy.accept().unwrap().0, [0; 2]);
        stream.read_exact(&mut greeting).unwrap();
        stream.write_all(&[5, 0xFF]).unwrap();
        greeting[0]
    });
    for scheme in ["socks5", "gopher"] {
        let mut fetch = data(folder.path(), "fetch mawps");
        fetch.env("MWP_MIRROR", &mirror).env("ALL_PROXY", format!("{scheme}://{address}"));
        let (_, err) = run(fetch.env_remove("NO_PROXY").env_remove("no_proxy"), 2);
        assert!(!err.contains("status 418") && err.contains("ALL_PROXY") == (scheme == "gopher"), "{err}");
    }
    assert_eq!(socks.join().unwrap(), 5);
}

#[test]
fn an_unknown_name_lists_the_datasets() {
    let folder = tempfile::tempdir().unwrap();
    assert!(fetch(folder.path(), "mawsp", &serve(|_, _| Vec::new()), 2).1.contains("math23k, mawps"));
}

#[test]
#[ignore = "needs MWP_DATA"]
fn every_dataset_arrives_once_and_damage_is_repaired() {
    let mirror = serve(|path, _| {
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
