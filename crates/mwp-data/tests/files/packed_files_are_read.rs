use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use crate::{assert_refused, problems};

const TABLE: &str = "question,answer\n\"Add 3, then 4.\",7\n";

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn gzip_gives_what_the_file_inside_gives() {
    let expected = problems("a.csv", TABLE);
    assert_eq!(problems("a.csv.gz", gzip(TABLE)), expected);
    assert_eq!(problems("a.gz", [gzip(&TABLE[..20]), gzip(&TABLE[20..])].concat()), expected);
    assert_eq!(problems("a.jsonl.gz", gzip(expected[0].to_json_line())), expected);
}

#[test]
fn an_archive_that_is_cut_short_or_nested_is_refused() {
    let packed = gzip(TABLE.repeat(50));
    assert_refused("a.csv.gz", &packed[..packed.len() - 12], "");
    assert_refused("a.csv.gz", gzip(packed), "inside another");
}

#[test]
#[cfg(feature = "parquet")]
fn parquet_is_read_and_no_damage_to_it_panics() {
    assert_eq!(crate::answers("problems.parquet"), ["56", "3", "5"]);
    let sound = crate::case("problems.parquet");
    assert_refused("a.parquet", &sound[..sound.len() / 2], "not valid Parquet");
    let refused = (4..sound.len()).step_by(7).filter(|&at| {
        let mut bytes = sound.clone();
        bytes[at] ^= 0x55;
        crate::try_rows("a.parquet", bytes, |_| {}).is_err()
    });
    assert!(refused.count() > 0);
}
