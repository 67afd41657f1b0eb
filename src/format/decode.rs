//! From a file's bytes to text with `\n` line ends, once for every format.

use std::borrow::Cow;
use std::io::{self, Read};

use super::error::{Cause, ReadError};
use super::limits;

const TOO_LONG: Cause = Cause::TooLarge("400 MiB of text");

/// Everything in a stream, up to the size limit.
pub(super) fn slurp(stream: impl Read, cause: fn(io::Error) -> Cause) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    stream.take(limits::TEXT_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(cause)?;
    if bytes.len() > limits::TEXT_BYTES { Err(TOO_LONG) } else { Ok(bytes) }
}

pub(super) fn to_text(mut bytes: Cow<'_, [u8]>) -> Result<Cow<'_, [u8]>, ReadError> {
    if bytes.len() > limits::TEXT_BYTES {
        return Err(TOO_LONG.into());
    }
    if bytes.starts_with(&[0x1f, 0x8b]) {
        bytes = slurp(flate2::bufread::MultiGzDecoder::new(&*bytes), |_| Cause::BadGzip)?.into();
    }
    match &*bytes {
        [0xff, 0xfe, units @ ..] => bytes = from_utf16(units, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, units @ ..] => bytes = from_utf16(units, u16::from_be_bytes)?.into(),
        [0xef, 0xbb, 0xbf, ..] => drop(bytes.to_mut().drain(..3)),
        _ => {}
    }
    if memchr::memchr(b'\r', &bytes).is_some() {
        unify_line_ends(bytes.to_mut());
    }
    if bytes.trim_ascii().is_empty() {
        return Err(Cause::Empty.into());
    }
    match conflict_marker(&bytes) {
        Some(at) => Err(Cause::MergeConflict.at(&bytes[at..]).locate(&bytes)),
        None => Ok(bytes),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Vec<u8>, Cause> {
    let (units, []) = bytes.as_chunks() else { return Err(Cause::BadUtf16) };
    let characters = char::decode_utf16(units.iter().copied().map(unit));
    let text: String = characters.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    Ok(text.into_bytes())
}

fn unify_line_ends(bytes: &mut Vec<u8>) {
    let mut after_return = false;
    bytes.retain_mut(|byte| {
        let second_half = after_return && *byte == b'\n';
        after_return = *byte == b'\r';
        if after_return {
            *byte = b'\n';
        }
        !second_half
    });
}

fn conflict_marker(text: &[u8]) -> Option<usize> {
    memchr::memchr2_iter(b'<', b'>', text).find(|&at| {
        let starts_line = at == 0 || text[at - 1] == b'\n';
        starts_line && [b"<<<<<<< ", b">>>>>>> "].iter().any(|mark| text[at..].starts_with(*mark))
    })
}
