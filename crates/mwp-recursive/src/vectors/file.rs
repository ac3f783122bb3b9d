//! Reads the text formats of word2vec and GloVe: a word and its numbers on each line, and in word2vec's a first line
//! with the number of words and their width.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::Path,
};

use itertools::Itertools;
use mwp_model::{Error, Vocabulary};

/// A vector of the greatest width takes a tenth of this.
const MAX_LINE_BYTES: usize = 1 << 20;
/// Several times the largest published sets.
const MAX_LINES: usize = 50_000_000;

/// The vector of each id, which is empty if the file has none. Other words' vectors are passed over.
pub fn read(path: &Path, words: &Vocabulary, width: usize) -> Result<Vec<Vec<f32>>, Error> {
    let vectors = File::open(path).map_err(|error| error.to_string());
    let vectors = vectors.and_then(|file| parse(BufReader::new(file), words, width));
    vectors.map_err(|reason| Error::setting("vectors", format_args!("{}: {reason}", path.display())))
}

fn parse(mut file: impl BufRead, words: &Vocabulary, width: usize) -> Result<Vec<Vec<f32>>, String> {
    let mut vectors = vec![Vec::new(); words.size()];
    let (mut announced, mut count, mut bytes) = (None, 0, Vec::new());
    for number in 1.. {
        bytes.clear();
        match file.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes) {
            Ok(0) => break,
            Ok(_) if number > MAX_LINES => return Err(format!("it has more than {MAX_LINES} lines")),
            Ok(length) if length > MAX_LINE_BYTES => return Err(format!("line {number} is longer than 1 MiB")),
            Ok(_) => {}
            Err(error) => return Err(error.to_string()),
        }
        // word2vec cuts long words in the middle of a character.
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim_ascii();
        if line.is_empty() {
            continue;
        }
        let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        if let (0, None, Ok(lines), Ok(_)) = (count, announced, word.parse::<usize>(), rest.trim().parse::<usize>()) {
            announced = Some(lines);
            continue;
        }
        count += 1;

        // Problems are read in lower case, so that spelling is preferred, and else the first.
        let lower = word.to_lowercase();
        let id = words.id(&lower);
        let wanted = id != Vocabulary::UNKNOWN && (vectors[id].is_empty() || word == lower);
        if count == 1 || wanted {
            let vector = vector(rest, width).map_err(|reason| format!("line {number} {reason}"))?;
            if let Some(vector) = vector.filter(|_| wanted) {
                vectors[id] = vector;
            }
        }
    }
    if let Some(announced) = announced.filter(|&announced| announced != count) {
        return Err(format!("its first line announces {announced} vectors, but it has {count}"));
    }
    if vectors.iter().all(Vec::is_empty) {
        return Err("it has no vector for any word of the training problems".to_owned());
    }
    Ok(vectors)
}

/// The numbers after a word. `None` if the word goes on after a space, as a few of GloVe's do.
fn vector(text: &str, width: usize) -> Result<Option<Vec<f32>>, String> {
    let fields = text.split_ascii_whitespace().map(|field| field.parse::<f32>().ok().filter(|x| x.is_finite()));
    let fields = fields.collect_vec();
    let (phrase, last) = fields.split_at(fields.len().saturating_sub(width));
    if last.is_empty() || last.contains(&None) {
        Err("is not a word followed by finite numbers; binary and compressed files cannot be read".to_owned())
    } else if phrase.contains(&None) {
        Ok(None)
    } else if fields.len() != width {
        Err(format!("has {} numbers, but `embedding` is {width}", fields.len()))
    } else {
        Ok(Some(fields.into_iter().flatten().collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(file: impl BufRead) -> Result<Vec<Vec<f32>>, String> {
        parse(file, &["apples", "苹果", "left"].map(str::to_owned).to_vec().into(), 2)
    }

    #[test]
    fn both_formats_are_read_however_they_were_saved() {
        let files: [&[u8]; _] = [
            "pears 9 9\napples 0.5 -1\n苹果 2e-1 3".as_bytes(),
            "2 2\napples 0.5 -1 \n苹果 0.2 3 \n".as_bytes(),
            "\u{feff}2 2\r\n\r\nApples\t0.5\t-1\r\n苹果  0.2  3\r\n\r\n".as_bytes(),
            "Apples 9 9\napples 0.5 -1\nAPPLES 9 9\nleft over 9 9\n苹果 0.2 3\n".as_bytes(),
            &[b"\xe8\x8b 9 9\n", "apples 0.5 -1\n苹果 0.2 3\n".as_bytes()].concat(),
        ];
        for file in files {
            assert_eq!(parsed(file), Ok(vec![vec![], vec![0.5, -1.0], vec![0.2, 3.0], vec![]]));
        }
    }

    #[test]
    fn faults_are_named_with_their_line() {
        let cases: [(&[u8], &str); _] = [
            (b"1 3\npears 1 2 3\n", "line 2 has 3 numbers, but `embedding` is 2"),
            (b"pears 1 2\napples 1\n", "line 2 has 1 numbers"),
            (b"apples 1 nan\n", "line 1 is not a word followed by finite numbers"),
            (b"1 2\napples \x00\x00\x80\x3f\x00\x00\x80\xbf\n", "binary"),
            (b"3 2\napples 1 2\n", "announces 3 vectors, but it has 1"),
            (b"pears 1 2\n", "no vector for any word"),
            (b"", "no vector for any word"),
        ];
        for (file, message) in cases {
            let error = parsed(file).unwrap_err();
            assert!(error.contains(message), "{error}");
        }
        assert_eq!(parsed(BufReader::new(std::io::repeat(b'a'))).unwrap_err(), "line 1 is longer than 1 MiB");
    }
}
