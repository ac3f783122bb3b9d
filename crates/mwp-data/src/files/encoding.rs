//! Telling a file's encoding from its bytes.

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Cause;

/// The encoding that a file's first bytes settle: by a byte-order mark, or by the zero bytes of UTF-16.
pub fn from_start(bytes: &[u8]) -> Result<Option<&'static Encoding>, Cause> {
    if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
        return Err(Cause::Foreign("UTF-32 text"));
    }
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Ok(Some(encoding));
    }
    if !bytes.contains(&0) {
        return Ok(None);
    }
    // Even Chinese problems hold digits and line ends, whose other byte is zero.
    let ascii_units = |zero: usize| {
        let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        bytes.chunks_exact(2).filter(|unit| unit[zero] == 0 && is_text(unit[1 - zero])).count()
    };
    let (encoding, units) =
        if ascii_units(1) >= ascii_units(0) { (UTF_16LE, ascii_units(1)) } else { (UTF_16BE, ascii_units(0)) };
    let zeros = bytes.iter().filter(|&&byte| byte == 0).count();
    let is_text = |text: &str| text.chars().filter(|&c| is_damage(c)).count() * 100 <= text.len();
    if units * 2 > zeros && units * 100 >= bytes.len() && is_text(&encoding.decode_without_bom_handling(bytes).0) {
        Ok(Some(encoding))
    } else if is_text(String::from_utf8_lossy(bytes).trim_end_matches('\0')) {
        Ok(None)
    } else {
        Err(Cause::Foreign("not a text file"))
    }
}

/// An escape is none: it starts a terminal's colour code.
fn is_damage(c: char) -> bool {
    c == char::REPLACEMENT_CHARACTER || (c.is_control() && !c.is_whitespace() && c != '\x1b')
}

/// The encoding of text that holds bytes beyond ASCII.
pub fn from_content(bytes: &[u8]) -> Result<&'static Encoding, Cause> {
    // The sample may end inside a character.
    let whole = bytes.iter().rposition(|&byte| byte == b'\n').map(|end| &bytes[..end]);
    let bytes = whole.filter(|lines| !lines.is_ascii()).unwrap_or(bytes);

    let (mut sound, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    if sound >= 2 * broken {
        return Ok(UTF_8);
    }

    // Both bytes of a common GBK character are high. Western accents and signs mostly stand alone.
    let (mut common, mut other, mut alone) = (0, 0, 0);
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if byte.is_ascii() {
            at += 1;
            continue;
        }
        let high = |offset| bytes.get(at + offset).is_some_and(|next: &u8| !next.is_ascii());
        match bytes.get(at + 1) {
            Some(0xA1..=0xFE) if byte >= 0xA1 => common += 1,
            _ if high(1) || high(2) => other += 1,
            _ => alone += 1,
        }
        at += 2;
    }
    if common > 4 * (other + alone) {
        Ok(GB18030)
    } else if alone >= common + other || 2 * (common + other) < bytes.iter().filter(|&&byte| byte == b' ').count() {
        Ok(WINDOWS_1252)
    } else {
        Err(Cause::UndetectedEncoding)
    }
}
