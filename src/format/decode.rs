//! From a file's bytes to text with `\n` line ends, once for every format.

use std::borrow::Cow;
use std::io::Read;

use super::error::{Cause, ReadError};
use super::limits;
use super::loose::pbm;

/// What ended a text file under DOS.
const END_OF_FILE: u8 = 0x1a;

/// Everything in a stream, up to the size limit.
pub(super) fn slurp(stream: impl Read) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    stream
        .take(limits::TEXT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Cause::Io(error.to_string()))?;
    check_length(&bytes).map(|()| bytes)
}

fn check_length(bytes: &[u8]) -> Result<(), Cause> {
    match bytes.len() {
        ..=limits::TEXT_BYTES => Ok(()),
        _ if bytes.starts_with(b"[M2]") => Err(Cause::TooLarge(limits::MACROCELL_TEXT_LIMIT)),
        _ => Err(Cause::TooLarge(limits::TEXT_LIMIT)),
    }
}

/// The content of all the members. Tapes and some archivers pad them with zeros.
fn gunzip(mut rest: &[u8]) -> Result<Vec<u8>, Cause> {
    let mut content = Vec::new();
    while rest.iter().any(|&byte| byte != 0) {
        let room = limits::TEXT_BYTES + 1 - content.len();
        let mut member = flate2::bufread::GzDecoder::new(&mut rest).take(room as u64);
        member.read_to_end(&mut content).or(Err(Cause::BadGzip))?;
        check_length(&content)?;
    }
    Ok(content)
}

pub(super) fn to_text(mut bytes: Cow<'_, [u8]>) -> Result<Cow<'_, [u8]>, ReadError> {
    check_length(&bytes)?;
    if bytes.starts_with(&[0x1f, 0x8b]) {
        bytes = gunzip(&bytes)?.into();
    }
    if pbm::is_binary(&bytes) {
        return Ok(bytes);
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
    let padding = bytes.iter().rev().take_while(|byte| matches!(byte, &&END_OF_FILE | 0 | b'\n'));
    let tail = bytes.len() - padding.count();
    if let Some(at) = memchr::memchr(END_OF_FILE, &bytes[tail..]) {
        bytes.to_mut().truncate(tail + at);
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
