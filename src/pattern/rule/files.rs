//! Finding the file that defines a rule.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::{ParseRuleError, RuleFileError};
use super::{Rule, TreeRule, parse};

const MAX_FILE_BYTES: u64 = 64 << 20;

/// The folders in which to look for `NAME.rule`, when a rule is in no known notation.
///
/// ```
/// use life_sparse::RuleFiles;
///
/// let folder = tempfile::tempdir()?;
/// let table = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,2\n";
/// std::fs::write(folder.path().join("Halo.rule"), table)?;
/// assert_eq!(RuleFiles::default().folder(folder.path()).rule("Halo")?.states(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct RuleFiles {
    folders: Vec<PathBuf>,
    /// The names and texts of files that are not on a disk.
    texts: Vec<(String, Arc<str>)>,
    accepts_any_name: bool,
}

impl RuleFiles {
    /// For patterns that are only shown or compared: a rule that needs a file is known by its name.
    pub(crate) fn by_name_alone() -> Self {
        Self { accepts_any_name: true, ..Self::default() }
    }

    /// Also looks in this folder, after any others.
    #[must_use]
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// First looks at this text, as if it were the file `name.rule`. A pattern under such a rule is
    /// written with the text inside it.
    #[must_use]
    pub fn text(mut self, name: &str, text: &str) -> Self {
        self.texts.insert(0, (name.into(), text.into()));
        self
    }

    /// First looks in the folder of this pattern file; or if that is `snapshots`, in the one above too.
    #[must_use]
    pub fn beside(mut self, pattern: &Path) -> Self {
        let folder = pattern.parent().unwrap_or(Path::new(""));
        let above = folder.parent().filter(|_| folder.ends_with("snapshots"));
        self.folders.splice(..0, [folder].into_iter().chain(above).map(PathBuf::from));
        self
    }

    /// The rule that a text names: in a notation, or else by a file, or else by a well-known name.
    pub fn rule(&self, text: &str) -> Result<Rule, ParseRuleError> {
        self.rule_in(text, &[])
    }

    /// As [`rule`](Self::rule), where a pattern's `file` can also hold the definition.
    pub(crate) fn rule_in(&self, text: &str, file: &[u8]) -> Result<Rule, ParseRuleError> {
        let error = match parse::from_notation(text) {
            Ok(rule) => return Ok(rule),
            Err(error) => error,
        };
        let name = text.trim();
        if !is_name(name) {
            return parse::from_name(name).unwrap_or(Err(error));
        }
        if let Some(inline) = inline_rule(file, name) {
            let lines_above =
                memchr::memchr_iter(b'\n', &file[..file.len() - inline.len()]).count();
            return Ok(TreeRule::read(name, &String::from_utf8_lossy(inline), lines_above)?.into());
        }
        match self.read(name)? {
            Some(rule) => Ok(rule.into()),
            None => parse::from_name(name).unwrap_or_else(|| {
                (self.accepts_any_name && !name.contains('/'))
                    .then(|| TreeRule::undefined(name).into())
                    .ok_or(error)
            }),
        }
    }

    fn read(&self, name: &str) -> Result<Option<TreeRule>, RuleFileError> {
        if let Some((_, text)) = self.texts.iter().find(|(known, _)| known == name) {
            let path = Some(format!("{name}.rule").into());
            return TreeRule::read(name, text, 0)
                .map(Some)
                .map_err(|error| RuleFileError { path, ..error });
        }
        let Some(path) = self.path_of(name) else { return Ok(None) };
        let rule = text_of(&path).and_then(|text| TreeRule::read(name, &text, 0));
        let mut rule = rule.map_err(|error| RuleFileError { path: Some(path.clone()), ..error })?;
        rule.path = Some(path);
        // Rules whose names differ only after the last hyphen can share their colours.
        let family = name.rsplit_once('-').filter(|_| rule.colours.is_none());
        let shared = family.and_then(|(family, _)| self.path_of(&format!("{family}-shared")));
        if let Some(text) = shared.and_then(|path| text_of(&path).ok()) {
            rule.take_colours(&text);
        }
        Ok(Some(rule))
    }

    fn path_of(&self, name: &str) -> Option<PathBuf> {
        let file = format!("{}.rule", name.replace(['/', '\\'], "_"));
        self.folders.iter().map(|folder| folder.join(&file)).find(|path| path.is_file())
    }
}

/// Whether a header could hold it as one word.
fn is_name(text: &str) -> bool {
    let is_unfit =
        |symbol: char| symbol.is_whitespace() || crate::text::is_control(symbol) || symbol == ':';
    !text.is_empty() && text.len() < 250 && !text.contains(is_unfit) && !text.ends_with(',')
}

fn text_of(path: &Path) -> Result<String, RuleFileError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| RuleFileError::new(1, error.to_string()))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(RuleFileError::new(1, "too large: the limit is 64 MiB"));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
}

/// The rest of a pattern's file, from its line `@RULE name`.
pub(crate) fn inline_rule<'a>(file: &'a [u8], name: &str) -> Option<&'a [u8]> {
    memchr::memmem::find_iter(file, "\n@RULE").map(|at| &file[at + 1..]).find(|rest| {
        let line = rest.split(|&byte| byte == b'\n').next().unwrap_or_default();
        line["@RULE".len()..].trim_ascii() == name.as_bytes()
    })
}
