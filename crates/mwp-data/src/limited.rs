//! Whole files, read only up to a size, so that a huge or endless one cannot exhaust memory.

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
};

/// The bytes of a file that may have at most `max_bytes`.
///
/// # Errors
///
/// If the file cannot be read, or with [`ErrorKind::FileTooLarge`]. As in [`std::fs::read`], no error names the path.
pub fn read_limited(path: impl AsRef<Path>, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 <= max_bytes {
        return Ok(bytes);
    }
    let is_round = max_bytes.is_multiple_of(1 << 20);
    let limit = if is_round { format!("{} MiB", max_bytes >> 20) } else { format!("{max_bytes} bytes") };
    Err(io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than the limit of {limit}")))
}

/// The text of a UTF-8 file that may have at most `max_bytes`, without its byte order mark.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("recipe.toml");
/// std::fs::write(&path, "epochs = 3")?;
/// assert_eq!(mwp_data::read_text_limited(&path, 1 << 20)?, "epochs = 3");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// As [`read_limited`], or with [`ErrorKind::InvalidData`] if the file is not UTF-8.
pub fn read_text_limited(path: impl AsRef<Path>, max_bytes: u64) -> io::Result<String> {
    let bytes = read_limited(path, max_bytes)?;
    let text = str::from_utf8(&bytes).map_err(|_| io::Error::new(ErrorKind::InvalidData, "it is not UTF-8 text"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
