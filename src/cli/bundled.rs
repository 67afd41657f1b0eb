//! The patterns that are compiled into the program.

pub(super) struct Bundled {
    pub(super) file: &'static str,
    pub(super) text: &'static str,
}

macro_rules! bundle {
    ($($file:literal,)*) => {
        &[$(Bundled { file: $file, text: include_str!(concat!("../../patterns/", $file)) }),*]
    };
}

pub(super) const ALL: &[Bundled] = bundle![
    "acorn.rle",
    "aircraft-carrier.rle",
    "beacon.rle",
    "beehive.cells",
    "blinker.cells",
    "block.cells",
    "boat.cells",
    "diehard.rle",
    "eater.rle",
    "glider.rle",
    "gosper-glider-gun.rle",
    "hwss.rle",
    "lidka.rle",
    "loaf.cells",
    "lwss.rle",
    "mwss.rle",
    "pentadecathlon.rle",
    "pi-heptomino.rle",
    "pulsar.rle",
    "r-pentomino.rle",
    "toad.rle",
    "tub.cells",
];

impl Bundled {
    pub(super) fn name(&self) -> &'static str {
        stem(self.file)
    }
}

fn stem(file: &str) -> &str {
    file.split_once('.').map_or(file, |(stem, _)| stem)
}

pub(super) fn find(name: &str) -> Option<&'static Bundled> {
    ALL.iter().find(|bundled| bundled.file == name || bundled.name() == name)
}

/// The name that was probably meant.
pub(super) fn nearest(typed: &str) -> Option<&'static str> {
    let typed = stem(typed).to_lowercase();
    let likeness = |name: &str| {
        let is_part = typed.len() >= 3 && name.contains(&typed);
        strsim::normalized_damerau_levenshtein(&typed, name).max(if is_part { 0.7 } else { 0.0 })
    };
    let names = ALL.iter().map(Bundled::name).filter(|name| likeness(name) >= 0.6);
    names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
