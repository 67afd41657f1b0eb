//! The address of an object's page on Catagolue. It is parsed, and never fetched.

use super::Attempt;
use crate::format::reader::Found;
use crate::format::{Format, apgcode};

pub(super) fn read(text: &[u8], _wanted: Option<Format>) -> Attempt<'_> {
    const FOLDER: &[u8] = b"object/";
    let text = text.trim_ascii();
    let path = text.split(|byte| b"?#".contains(byte)).next()?;
    let start = memchr::memmem::find(path, FOLDER)? + FOLDER.len();
    let mut parts = path[start..].split(|&byte| byte == b'/').filter(|part| !part.is_empty());
    let (code, rule) = (parts.next()?, parts.next());
    let is_address = apgcode::recognise(code) && !text.iter().any(u8::is_ascii_whitespace);
    is_address.then(|| {
        let mut found = Found::new(Format::Apgcode);
        found.header = apgcode::read(code, &mut found.cells)?;
        rule.map_or(Ok(()), |rule| found.header.set_rule(rule))?;
        Ok(found)
    })
}
