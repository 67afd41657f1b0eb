//! The rules that people call by name, and that have a notation.

/// Each name in lower case, with only its letters and digits.
const NAMES: [(&str, &str); 47] = [
    ("life", "B3/S23"),
    ("conway", "B3/S23"),
    ("conways", "B3/S23"),
    ("conwaylife", "B3/S23"),
    ("conwayslife", "B3/S23"),
    ("gameoflife", "B3/S23"),
    ("conwaysgameoflife", "B3/S23"),
    ("2x2", "B36/S125"),
    ("34life", "B34/S34"),
    ("amoeba", "B357/S1358"),
    ("anneal", "B4678/S35678"),
    ("antilife", "B0123478/S01234678"),
    ("assimilation", "B345/S4567"),
    ("briansbrain", "/2/3"),
    ("coagulations", "B378/S235678"),
    ("coral", "B3/S45678"),
    ("daynight", "B3678/S34678"),
    ("dayandnight", "B3678/S34678"),
    ("diamoeba", "B35678/S5678"),
    ("dotlife", "B3/S023"),
    ("drylife", "B37/S23"),
    ("eightlife", "B3/S238"),
    ("flock", "B3/S12"),
    ("fredkin", "B1357/S02468"),
    ("gnarl", "B1/S1"),
    ("groundedlife", "B35/S23"),
    ("highlife", "B36/S23"),
    ("honeylife", "B38/S238"),
    ("justfriends", "B2-a/S12"),
    ("leaplife", "B2n3/S23-q"),
    ("lifewithoutdeath", "B3/S012345678"),
    ("livefreeordie", "B2/S0"),
    ("longlife", "B345/S5"),
    ("lowdeath", "B368/S238"),
    ("maze", "B3/S12345"),
    ("mazectric", "B3/S1234"),
    ("morley", "B368/S245"),
    ("move", "B368/S245"),
    ("pedestrianlife", "B38/S23"),
    ("pseudolife", "B357/S238"),
    ("replicator", "B1357/S1357"),
    ("seeds", "B2/S"),
    ("serviettes", "B234/S"),
    ("stains", "B3678/S235678"),
    ("starwars", "345/2/4"),
    ("tlife", "B3/S2-i34q"),
    ("walledcities", "B45678/S2345"),
];

/// A name in lower case, without whatever parts its words.
pub(super) fn bare(name: &str) -> String {
    // `Conway--` and its like are other rules.
    if name.starts_with('-') || name.ends_with('-') || name.contains("--") {
        return name.into();
    }
    name.to_ascii_lowercase().replace([' ', '-', '_', '&', '\'', '’'], "")
}

pub(super) fn notation_for(name: &str) -> Option<&'static str> {
    let bare = bare(name);
    NAMES.into_iter().find(|&(known, _)| known == bare).map(|(_, notation)| notation)
}
