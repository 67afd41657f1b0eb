//! A pattern, a generation and a view, as the fragment of a web address.

use std::io::Read;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};

use super::Cell;
use crate::format::{self, Format, ReadError};
use crate::geometry::Count;
use crate::pattern::Pattern;

const VERSION: &str = "1";
/// Longer addresses are cut short by much of what carries them.
const MAX_LENGTH: usize = 8000;
/// RLE of more cells than this is not tried, since it takes long to write and seldom fits.
const MAX_RLE_CELLS: u64 = 1 << 20;

/// What a link to the web page holds.
///
/// Version 1 is `v=1&gen=GENERATION&at=X,Y&zoom=ZOOM&p=PATTERN&end`. The pattern is a file in any
/// format, deflated and then in base 64 for addresses.
///
/// ```
/// use life_sparse::view::Link;
///
/// let link = Link::new("bo$2bo$3o!".parse()?, 100.into(), [26.into(), 26.into()], -4.0);
/// assert_eq!(link.fragment()?.parse::<Link>()?, link);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The pattern to start from.
    pub pattern: Pattern,
    /// The generation to run it to.
    pub generation: Count,
    /// The cell in the middle of the view.
    pub centre: Cell,
    /// The [camera](super::Camera)'s zoom.
    pub zoom: f64,
}

/// Why a link cannot be made or opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// It would have more than 8000 characters.
    #[error("the pattern is too large for a link: the limit is {MAX_LENGTH} characters")]
    TooLong,
    /// Its version is not one that this release knows.
    #[error("the link was made by a later release")]
    Version,
    /// The part described is missing or cannot be read.
    #[error("the link is cut short or damaged: its {0} cannot be read")]
    Damaged(&'static str),
    /// Its pattern is not one.
    #[error("the link's pattern cannot be read: {0}")]
    Pattern(#[from] ReadError),
}

impl Link {
    /// A link from its parts.
    pub fn new(pattern: Pattern, generation: Count, centre: Cell, zoom: f64) -> Self {
        Self { pattern, generation, centre, zoom }
    }

    /// The part of an address after its `#`.
    pub fn fragment(&self) -> Result<String, LinkError> {
        let Self { pattern, generation, centre: [x, y], zoom } = self;
        let in_format = |format| {
            let code = encode(&format::write(pattern, format).ok()?)?;
            let fragment =
                format!("v={VERSION}&gen={generation}&at={x},{y}&zoom={zoom:.2}&p={code}&end");
            (fragment.len() <= MAX_LENGTH).then_some(fragment)
        };
        let is_small = pattern.cells().population() <= MAX_RLE_CELLS.into();
        let as_rle = is_small.then(|| in_format(Format::Rle)).flatten();
        as_rle.or_else(|| in_format(Format::Macrocell)).ok_or(LinkError::TooLong)
    }
}

/// `None` as soon as it is clear that the text does not fit a link.
fn encode(text: &str) -> Option<String> {
    let mut bytes = Vec::new();
    let deflated = DeflateEncoder::new(text.as_bytes(), Compression::best());
    deflated.take(MAX_LENGTH as u64).read_to_end(&mut bytes).ok()?;
    (bytes.len() < MAX_LENGTH).then(|| URL_SAFE_NO_PAD.encode(bytes))
}

fn decode(code: &str) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    DeflateDecoder::new(&URL_SAFE_NO_PAD.decode(code).ok()?[..]).read_to_end(&mut text).ok()?;
    Some(text)
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(fragment: &str) -> Result<Self, LinkError> {
        let fields = || fragment.split('&');
        let field = |name| fields().find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
        if field("v").ok_or(LinkError::Damaged("version"))? != VERSION {
            return Err(LinkError::Version);
        } else if fragment.len() > MAX_LENGTH {
            return Err(LinkError::TooLong);
        } else if !fields().any(|field| field.starts_with("end")) {
            return Err(LinkError::Damaged("end"));
        }
        let generation = field("gen").and_then(|text| Count::parse_generations(text).ok());
        // Some programs escape the comma.
        let centre = field("at").and_then(|text| {
            let (x, y) = text.split_once(',').or_else(|| text.split_once("%2C"))?;
            Some([x.parse().ok()?, y.parse().ok()?])
        });
        let zoom = field("zoom").and_then(|text| text.parse::<f64>().ok());
        let text = field("p").and_then(decode).ok_or(LinkError::Damaged("pattern"))?;
        Ok(Self {
            pattern: format::read(text)?.pattern,
            generation: generation.ok_or(LinkError::Damaged("generation"))?,
            centre: centre.ok_or(LinkError::Damaged("view"))?,
            zoom: zoom.filter(|zoom| zoom.is_finite()).ok_or(LinkError::Damaged("view"))?,
        })
    }
}
