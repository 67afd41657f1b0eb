//! From a file's bytes to text with `\n` line ends, once for every format.

use std::borrow::Cow;
use std::io::Read;

use super::error::{Cause, ReadError};
use super::limits::{self, Limit};

/// Valid UTF-8, with no carriage returns.
pub(super) struct Text<'a> {
    pub(super) content: Cow<'a, str>,
    /// Whether some bytes were not text, and became U+FFFD.
    pub(super) is_lossy: bool,
}

/// Everything in a stream, up to the size limit.
pub(super) fn read_to_limit(stream: impl Read) -> Result<Vec<u8>, Cause> {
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
        _ if bytes.starts_with(b"[M2]") => Err(Cause::TooLarge(Limit::MacrocellText)),
        _ => Err(Cause::TooLarge(Limit::Text)),
    }
}

/// The bytes as they are, unless they are compressed with gzip.
pub(super) fn decompress(bytes: Cow<'_, [u8]>) -> Result<Cow<'_, [u8]>, Cause> {
    check_length(&bytes)?;
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    match read_to_limit(flate2::bufread::MultiGzDecoder::new(&bytes[..])) {
        Err(Cause::Io(_)) => Err(Cause::BadGzip),
        content => content.map(Cow::Owned),
    }
}

pub(super) fn to_text(bytes: &[u8]) -> Result<Text<'_>, ReadError> {
    let (mut content, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
    if memchr::memchr(b'\r', content.as_bytes()).is_some() {
        content = with_plain_line_ends(&content).into();
    }
    let text = content.as_bytes();
    if text.trim_ascii().is_empty() {
        return Err(Cause::Empty.into());
    }
    if let Some(at) = conflict_marker(text) {
        return Err(Cause::MergeConflict.at(&text[at..]).locate(text));
    }
    Ok(Text { content, is_lossy })
}

/// A file that has been converted to CRLF twice has several CRs before each LF.
fn with_plain_line_ends(text: &str) -> String {
    let mut plain = String::with_capacity(text.len() + 1);
    for line in text.split_terminator('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
    {
        plain.push_str(line);
        plain.push('\n');
    }
    plain
}

fn conflict_marker(text: &[u8]) -> Option<usize> {
    memchr::memchr2_iter(b'<', b'>', text).find(|&at| {
        let starts_line = at == 0 || text[at - 1] == b'\n';
        starts_line && [b"<<<<<<< ", b">>>>>>> "].iter().any(|mark| text[at..].starts_with(*mark))
    })
}
