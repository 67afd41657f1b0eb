//! Life 1.06: one `x y` a line.

use super::error::Parsed;
use super::header::Header;
use super::output::Output;
use super::sink::Sink;
use super::text::{filled_lines, point};
use super::{WriteError, life105};
use crate::cells::Run;
use crate::pattern::Pattern;
use crate::pattern::rule::{Rule, RuleFiles};

pub(super) fn read<'a>(
    text: &'a [u8],
    rules: &RuleFiles,
    sink: &mut impl Sink,
) -> Parsed<'a, Header> {
    let mut header = Header::new(rules);
    for line in filled_lines(life105::without_title(text)) {
        if line.starts_with(b"#") {
            life105::read_directive(line, &[], &mut header)?;
        } else {
            sink.add(Run { start: point(line)?, length: 1 }).map_err(|cause| cause.at(line))?;
        }
    }
    Ok(header)
}

pub(super) fn write(pattern: &Pattern, out: &mut Output) -> Result<(), WriteError> {
    const MIN_LINE: u64 = 4;
    out.expect(pattern.cells().population().to_u64().unwrap_or(0) * MIN_LINE)?;
    out.push("#Life 1.06\n")?;
    if *pattern.rule() != Rule::LIFE {
        writeln!(out, "#R {}", pattern.rule())?;
    }
    let mut cells = out.runs(pattern.cells())?.flat_map(Run::points);
    cells.try_for_each(|cell| writeln!(out, "{} {}", cell.x, cell.y))
}
