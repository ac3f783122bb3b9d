use std::{fs, io::ErrorKind};

use mwp_data::{read_limited, read_text_limited};

#[test]
fn a_file_may_reach_the_limit_but_not_pass_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    fs::write(&path, "\u{feff}é").unwrap();
    assert_eq!(read_limited(&path, u64::MAX).unwrap().len(), 5);
    assert_eq!(read_text_limited(&path, 5).unwrap(), "é");
    // The cut falls inside a character, and the fault is still the size.
    assert_eq!(read_text_limited(&path, 3).unwrap_err().kind(), ErrorKind::FileTooLarge);
    assert_eq!(read_limited(&path, 4).unwrap_err().to_string(), "it is larger than the limit of 4 bytes");
    fs::write(&path, b"caf\xe9").unwrap();
    assert_eq!(read_text_limited(&path, 5).unwrap_err().kind(), ErrorKind::InvalidData);
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused() {
    assert_eq!(read_limited("/dev/zero", 1 << 20).unwrap_err().to_string(), "it is larger than the limit of 1 MiB");
}
