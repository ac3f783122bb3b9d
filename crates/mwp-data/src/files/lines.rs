//! A file as decoded text, line by line, in bounded memory.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, GBK, UTF_8, WINDOWS_1252};

use super::Cause;

/// The longest line or row, in bytes of UTF-8.
pub const MAX_ROW_BYTES: usize = 1 << 20;
const CHUNK_BYTES: usize = 1 << 16;
const FENCE: &str = "```";

pub type Input = Box<dyn Read + Send>;

pub struct Line {
    pub number: usize,
    /// The line without its end, or nothing if it is past [`MAX_ROW_BYTES`].
    pub text: Option<String>,
}

/// Decodes a file, and turns each kind of line end into `\n`.
pub struct Lines {
    input: Input,
    /// Unset while all has been ASCII, which says nothing about what follows.
    decoder: Option<Decoder>,
    buffer: String,
    start: usize,
    lines_read: usize,
    after_return: bool,
    ended: bool,
    /// The file is in a Markdown code fence, as when it was copied from a chat.
    fenced: bool,
}

impl Lines {
    /// `first` holds the bytes already taken from `input`.
    pub fn new(first: Vec<u8>, input: Input, label: Option<&str>) -> Result<Self, Cause> {
        let encoding = match label {
            Some(label) => Some(
                Encoding::for_label_no_replacement(label.as_bytes())
                    .ok_or_else(|| Cause::UnknownEncoding(label.to_owned()))?,
            ),
            None => Encoding::for_bom(&first).map(|(encoding, _)| encoding),
        };
        let decoder = encoding.map(Encoding::new_decoder);
        let mut lines = Self {
            input,
            decoder,
            buffer: String::new(),
            start: 0,
            lines_read: 0,
            after_return: false,
            ended: false,
            fenced: false,
        };
        lines.decode(first)?;
        let head = lines.peek(1)?;
        if head.trim_end_matches('\0').contains('\0') {
            return Err(Cause::ZeroBytes);
        }
        if head.trim().strip_prefix(FENCE).is_some_and(|language| language.chars().all(char::is_alphabetic)) {
            let fence = head.len() - head.trim_start().len()..head.trim_end().len();
            lines.buffer.drain(fence);
            lines.fenced = true;
        }
        Ok(lines)
    }

    /// The text ahead, without consuming it: `count` lines that are not blank, or what there is of them.
    pub fn peek(&mut self, count: usize) -> Result<&str, Cause> {
        let (mut end, mut found) = (0, 0);
        while found < count && end < MAX_ROW_BYTES {
            let ahead = &self.buffer[self.start + end..];
            if let Some(length) = ahead.find('\n') {
                found += usize::from(!ahead[..length].trim().is_empty());
                end += length + 1;
            } else if self.ended || ahead.len() > MAX_ROW_BYTES {
                end += ahead.len();
                break;
            } else {
                self.fill()?;
            }
        }
        Ok(&self.buffer[self.start..self.start + end])
    }

    pub fn next(&mut self) -> Result<Option<Line>, Cause> {
        let mut too_long = false;
        loop {
            let ahead = &self.buffer[self.start..];
            let end = ahead.find('\n');
            if end.is_some() || self.ended {
                if ahead.is_empty() && !too_long {
                    return Ok(None);
                }
                let text = &ahead[..end.unwrap_or(ahead.len())];
                let text = if self.fenced && text.trim() == FENCE { "" } else { text };
                self.start += end.map_or(ahead.len(), |end| end + 1);
                self.lines_read += 1;
                let text = (!too_long && text.len() <= MAX_ROW_BYTES).then(|| text.to_owned());
                return Ok(Some(Line { number: self.lines_read, text }));
            }
            if ahead.len() > MAX_ROW_BYTES {
                too_long = true;
                self.start = self.buffer.len();
            }
            self.fill()?;
        }
    }

    /// The whole text, for formats that have no lines.
    pub fn read_all(mut self, limit: usize) -> Result<String, Cause> {
        while !self.ended && self.buffer.len() <= limit {
            self.fill()?;
        }
        if self.buffer.len() > limit {
            return Err(Cause::TooLarge { what: "the file", limit });
        }
        if let Some(inside) = self.buffer.trim_end().strip_suffix(FENCE).filter(|_| self.fenced) {
            self.buffer.truncate(inside.len());
        }
        Ok(self.buffer)
    }

    fn fill(&mut self) -> Result<(), Cause> {
        self.buffer.drain(..self.start);
        self.start = 0;
        let mut bytes = Vec::new();
        self.ended = read_more(&mut self.input, &mut bytes)? == 0;
        self.decode(bytes)
    }

    fn decode(&mut self, mut bytes: Vec<u8>) -> Result<(), Cause> {
        if self.decoder.is_none()
            && let Some(first) = bytes.iter().position(|byte| !byte.is_ascii())
        {
            // A character may be cut in two, so the guess waits for the rest of its line.
            while !self.ended && !bytes[first..].contains(&b'\n') && bytes.len() - first < CHUNK_BYTES {
                self.ended = read_more(&mut self.input, &mut bytes)? == 0;
            }
            self.decoder = Some(guess(&bytes)?.new_decoder_without_bom_handling());
        }
        let text = match &mut self.decoder {
            Some(decoder) => {
                let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
                // With that capacity the decoder takes all; what it cannot decode becomes U+FFFD.
                let _ = decoder.decode_to_string(&bytes, &mut text, self.ended);
                text
            }
            None => String::from_utf8_lossy(&bytes).into_owned(),
        };
        for c in text.chars() {
            match c {
                '\n' if self.after_return => {}
                '\r' => self.buffer.push('\n'),
                // Joined files have byte-order marks inside, and DOS ends a file with Ctrl-Z.
                '\u{FEFF}' | '\u{1A}' => {}
                c => self.buffer.push(c),
            }
            self.after_return = c == '\r';
        }
        Ok(())
    }
}

/// Only the encodings of English and Chinese are taken on a guess, which a few bytes can lead anywhere.
fn guess(bytes: &[u8]) -> Result<&'static Encoding, Cause> {
    // To the detector, one damaged byte rules UTF-8 out.
    let lossy = String::from_utf8_lossy(bytes);
    if lossy.chars().filter(|c| !c.is_ascii()).count() > 3 * lossy.matches(char::REPLACEMENT_CHARACTER).count() {
        return Ok(UTF_8);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    let guess = detector.guess(None, Utf8Detection::Allow);
    if [UTF_8, GBK, WINDOWS_1252].contains(&guess) { Ok(guess) } else { Err(Cause::UndetectedEncoding) }
}

/// Appends what one read gives, so that a slow pipe is answered line by line.
pub fn read_more(input: &mut Input, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let before = bytes.len();
    bytes.resize(before + CHUNK_BYTES, 0);
    let count = loop {
        match input.read(&mut bytes[before..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => break result?,
        }
    };
    bytes.truncate(before + count);
    Ok(count)
}
