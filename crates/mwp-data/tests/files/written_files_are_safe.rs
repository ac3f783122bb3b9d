use std::{fs, io::Write};

use mwp_data::{AtomicFile, CsvWriter, write_atomically};

use crate::with_file;

/// The lines written for a file, with `answer` added to every row.
fn written(name: &str, text: &str, answer: &str) -> Vec<String> {
    let bytes = with_file(name, text, |source| {
        let rows = source.stream().unwrap();
        let mut writer = CsvWriter::new(Vec::new(), rows.header(), &["answer"]).unwrap();
        rows.for_each(|row| writer.write(&row.unwrap(), &[answer]).unwrap());
        writer.finish().unwrap()
    });
    String::from_utf8(bytes).unwrap().strip_prefix('\u{FEFF}').unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn a_table_keeps_its_columns_and_its_bad_rows() {
    let text = "Pupil;Question;Answer\nAna;Add 3, 4.;7\nBo\nCy;Add 1;2;3\n";
    assert_eq!(
        written("a.csv", text, "9"),
        ["Pupil,Question,Answer,mwp_answer", "Ana,\"Add 3, 4.\",7,9", "Bo,,,9", "Cy,Add 1,\"2,3\",9"]
    );
}

#[test]
fn no_cell_becomes_a_formula_or_a_date() {
    for (cell, safe) in [
        ("=1+1", "'=1+1"),
        ("+A1", "'+A1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("\tx", "'\tx"),
        ("＝1", "'＝1"),
        ("-2+3", "'-2+3"),
        ("-inf", "'-inf"),
        ("-3/2", "'-3/2"),
        ("3/2", " 3/2"),
        ("12 - 4", " 12 - 4"),
        ("-4", "-4"),
        ("-0.25", "-0.25"),
        ("-5%", "-5%"),
        ("2024-01-02", "2024-01-02"),
    ] {
        assert_eq!(written("a.txt", "Halve 8.", cell), ["id,text,answer".to_owned(), format!("1,Halve 8.,{safe}")]);
    }
    assert_eq!(written("a.csv", "=A1,text\n=B1,-5 is how cold?", "1"), ["'=A1,text,answer", "'=B1,'-5 is how cold?,1"]);
}

#[test]
fn an_unfinished_file_leaves_the_old_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    write_atomically(&path, "old").unwrap();
    let mut file = AtomicFile::create(&path).unwrap();
    file.write_all(b"new").and_then(|()| file.flush()).unwrap();
    drop(file);
    assert_eq!((fs::read_to_string(&path).unwrap().as_str(), fs::read_dir(&folder).unwrap().count()), ("old", 1));
    assert!(write_atomically(path.join("b"), "").unwrap_err().to_string().contains(path.to_str().unwrap()));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("a"), folder.path().join("link"));
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&path, &link).unwrap();
    write_atomically(&link, "new").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn abandoned_drafts_go_and_live_ones_stay() {
    let folder = tempfile::tempdir().unwrap();
    let live = mwp_data::AtomicFile::create(folder.path().join("new")).unwrap();
    for name in [".mwp-a1b2c3.part", "mine.part"] {
        std::fs::write(folder.path().join(name), "half").unwrap();
    }
    mwp_data::AtomicFile::remove_abandoned(folder.path());
    live.commit().unwrap();
    assert_eq!(
        [".mwp-a1b2c3.part", "mine.part", "new"].map(|name| folder.path().join(name).exists()),
        [false, true, true]
    );
}
