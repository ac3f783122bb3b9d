//! The frame of model files and checkpoints: safetensors, with a version, a checksum and a JSON header.

use std::{collections::HashMap, fs::File, io::Read, path::Path};

use bytes::Bytes;
use safetensors::{SafeTensors, tensor::TensorView};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::arrays::{Array, Arrays};
use crate::{Error, FileFault};

const FORMAT: u32 = 1;
const KEY: &str = "mwp";
/// What follows the eight bytes of length at the start.
const MAGIC: &[u8] = br#"{"__metadata__":{"mwp":"#;
const MAX_GIB: u64 = 8;

#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: u32,
    kind: String,
    checksum: u32,
    #[serde(borrow)]
    header: &'a RawValue,
}

fn checksum(header: &RawValue, arrays: &Arrays) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(header.get().as_bytes());
    for (name, array) in &arrays.0 {
        hasher.update(name.as_bytes());
        hasher.update(&array.bytes);
    }
    hasher.finalize()
}

pub fn encode(kind: &str, header: &impl Serialize, arrays: &Arrays) -> Vec<u8> {
    const SOUND: &str = "headers are JSON and arrays fill their shapes";
    let header = serde_json::value::to_raw_value(header).expect(SOUND);
    let envelope =
        Envelope { format: FORMAT, kind: kind.to_owned(), checksum: checksum(&header, arrays), header: &header };
    let metadata = HashMap::from([(KEY.to_owned(), serde_json::to_string(&envelope).expect(SOUND))]);
    let view = |array| {
        let &Array { dtype, ref shape, ref bytes } = array;
        TensorView::new(dtype, shape.clone(), bytes).expect(SOUND)
    };
    safetensors::serialize(arrays.0.iter().map(|(name, array)| (name, view(array))), Some(metadata)).expect(SOUND)
}

fn has_magic(bytes: &[u8]) -> bool {
    bytes.get(8..).is_some_and(|rest| rest.starts_with(MAGIC))
}

pub fn decode<H: DeserializeOwned>(kind: &'static str, bytes: &Bytes) -> Result<(H, Arrays), FileFault> {
    fn damaged(cause: impl ToString) -> FileFault {
        FileFault::Damaged(cause.to_string())
    }
    if !has_magic(bytes) {
        return Err(FileFault::Foreign);
    }
    let (length, metadata) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
    let text = metadata.metadata().as_ref().and_then(|entries| entries.get(KEY)).ok_or(FileFault::Foreign)?;
    let Version { format } = serde_json::from_str(text).map_err(damaged)?;
    if format > FORMAT {
        return Err(FileFault::Newer { found: format, supported: FORMAT });
    }
    let envelope: Envelope<'_> = serde_json::from_str(text).map_err(damaged)?;
    if envelope.kind != kind {
        return Err(FileFault::Kind { found: envelope.kind.escape_debug().to_string(), expected: kind });
    }
    let data = &bytes[8 + length..];
    let mut arrays = Arrays::default();
    for (name, info) in metadata.tensors() {
        let part =
            data.get(info.data_offsets.0..info.data_offsets.1).ok_or_else(|| damaged("an array lies outside it"))?;
        arrays.0.insert(name, Array { dtype: info.dtype, shape: info.shape.clone(), bytes: bytes.slice_ref(part) });
    }
    if checksum(envelope.header, &arrays) != envelope.checksum {
        return Err(damaged("its checksum does not match"));
    }
    Ok((serde_json::from_str(envelope.header.get()).map_err(damaged)?, arrays))
}

pub fn read<H: DeserializeOwned>(kind: &'static str, path: &Path) -> Result<(H, Arrays), Error> {
    let fault = |fault| Error::File { place: path.display().to_string(), fault };
    let file = File::open(path).map_err(Error::io(path))?;
    if file.metadata().map_err(Error::io(path))?.len() > MAX_GIB << 30 {
        return Err(fault(FileFault::TooLarge(MAX_GIB)));
    }
    // A foreign file is refused by its start, however long it is.
    let mut bytes = Vec::new();
    (&file).take(8 + MAGIC.len() as u64).read_to_end(&mut bytes).map_err(Error::io(path))?;
    if has_magic(&bytes) {
        file.take(MAX_GIB << 30).read_to_end(&mut bytes).map_err(Error::io(path))?;
    }
    decode(kind, &bytes.into()).map_err(fault)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    mwp_data::write_atomically(path, bytes).map_err(Error::io(path))
}
