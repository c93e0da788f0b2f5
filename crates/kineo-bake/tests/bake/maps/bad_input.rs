use super::*;
use fastrand::Rng;

/// The map through which each of the files is read.
fn reader_of(name: &str) -> &str {
    match name {
        "tiles.tsx" | "crate.tx" => "all.tmx",
        "tiles.tsj" | "crate.tj" => "all.tmj",
        "cave/Depths.ldtkl" => "cave.ldtk",
        _ => name,
    }
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let mistakes: &[(&str, &str, &str, &[&str])] = &[
        ("all.tmx", "orthogonal", "orthagonal", &["all.tmx:2:", "did you mean \"orthogonal\""]),
        ("all.tmx", "offsetx", "ofsetx", &["all.tmx:31:", "did you mean `offsetx`"]),
        ("all.tmx", "<point/>", "<spline/>", &["all.tmx:47:", "`spline` is not supported"]),
        ("all.tmx", "\"csv\"", "\"hex\"", &["all.tmx:34:", "\"base64\""]),
        ("all.tmx", "25,8", "25", &["all.tmx:34:", "need 6 tiles, but there are 5"]),
        ("all.tmx", "25,8", "25,8 8", &["tile 6 of this data"]),
        ("all.tmx", "25,8", "25,4294967296", &["tile 6 of this data"]),
        ("all.tmx", "25,8", "25,9", &["cell 2,1 holds tile 9"]),
        ("all.tmx", "gid=\"25\"", "gid=\"24\"", &["all.tmx:50:", "holds tile 24"]),
        ("all.tmx", "x=\"7\"", "x=\"NaN\"", &["\"NaN\" is not a valid `x`"]),
        ("all.tmx", "\"-3\"", "\"few\"", &["\"few\" is not a valid int"]),
        ("all.tmx", "tilewidth=\"8\"", "tilewidth=\"0\"", &["`tilewidth`"]),
        ("all.tmx", "tiles.tsx", "crate.tx", &["template, where a tileset is needed"]),
        ("all.tmx", "x=\"8\" y=\"0\"", "x=\"28\" y=\"0\"", &["leaves its 32x16 image"]),
        ("tiles.tsx", "tiles.png", "Tiles.png", &["tiles.tsx:3:", "letter case", "reached from"]),
        ("tiles.tsx", "tileid=\"2\"", "tileid=\"8\"", &["tiles.tsx:10:", "shows tile 8"]),
        ("all.tmj", "\"imagelayer\"", "\"videolayer\"", &["all.tmj:26:", "not a type of layer"]),
        ("all.tmj", "\"repeatx\"", "\"repeat\"", &["all.tmj:26:", "`repeatx`"]),
        ("all.tmj", "\"list\"", "\"set\"", &["all.tmj:11:", "\"set\" is not a valid `type`"]),
        ("land.world", "(-?", "(?:-?", &["land.world:3:", "two numbers"]),
        ("land.world", "all.tmx", "land.world", &["world, where a map is needed"]),
        ("cave.ldtk", "\"IntGrid\"", "\"Voxels\"", &["cave.ldtk:31:", "Voxels"]),
        ("cave.ldtk", "\"Point\"", "\"Spline\"", &["cave.ldtk:26:", "\"Spline\" are not supported"]),
        ("cave.ldtk", "[16, 0], \"f\"", "[64, 0], \"f\"", &["cave.ldtk:31:", "no tile at 64,0"]),
        ("cave.ldtk", "3, 0, 0, 0,", "3,", &["3x2 cells, but 3 values"]),
        ("cave.ldtk", "cave/Depths", "cave/Deep", &["no asset \"cave/Deep.ldtkl\""]),
        ("cave.ldtk", "1.5.3", "2.0.0", &["LDtk 2.0.0 is not supported"]),
    ];
    for (name, old, new, words) in mistakes {
        changed(name, old, new).refuses(reader_of(name), words);
    }
}

#[test]
fn a_cycle_of_references_is_refused() {
    changed("crate.tx", "<object ", "<object template=\"crate.tx\" ")
        .refuses("all.tmx", &["cycle", "crate.tx -> "]);
    changed("tiles.tsx", "<object ", "<object template=\"crate.tx\" ")
        .refuses("all.tmx", &["cycle", "tiles.tsx -> "]);
    changed("tiles.tsx", "<tileset ", "<tileset source=\"tiles.tsx\" ")
        .refuses("all.tmx", &["another tileset"]);
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    for (name, text) in FILES {
        let package = package();
        for length in (0..text.trim_end().len()).step_by(37) {
            package
                .asset(name, &text.as_bytes()[..length])
                .refuses(reader_of(name), &[name.rsplit('/').next().unwrap()]);
        }
    }
}

#[test]
fn huge_claims_and_bombs_are_refused_before_they_are_unpacked() {
    let package = package();
    let refuses = |side: u32, layers: &str, words: &[&str]| {
        package.asset(
            "m.tmx",
            tmx(&format!(r#"orientation="orthogonal" width="{side}" height="{side}""#), layers),
        );
        package.refuses("m.tmx", words);
    };
    let layer = |side: u32, compression: &str, bytes: &[u8]| {
        let data = format!(
            r#"<data encoding="base64" compression="{compression}">{}</data>"#,
            base64(bytes, compression)
        );
        format!(r#"<layer width="{side}" height="{side}">{data}</layer>"#)
    };
    refuses(2_000_000_000, "", &["too large", "67108864"]);
    refuses(2, &layer(100_000, "zlib", &[0; 16]), &["100000x100000 cells is too large"]);
    refuses(8192, &layer(8192, "zlib", &[0; 16]), &["but there are 4"]);
    refuses(8192, &layer(8192, "zlib", &[0; 16]).repeat(5), &["limit of 268435456 cells"]);
    for compression in ["zlib", "gzip", "zstd"] {
        refuses(2, &layer(2, compression, &vec![0; 1 << 20]), &["more than the 16 bytes"]);
    }
    refuses(
        2,
        r#"<layer><data><chunk x="2147483640" y="0" width="16" height="16"/></data></layer>"#,
        &["from the origin"],
    );
    refuses(2, &("<group>".repeat(10_000) + &"</group>".repeat(10_000)), &["nest deeper"]);

    let groups = r#"{"type":"group","layers":["#.repeat(10_000) + &"]}".repeat(10_000);
    changed("all.tmj", "\"layers\": [", &format!("\"layers\": [{groups},"))
        .refuses("all.tmj", &["recursion limit"]);
    changed("cave.ldtk", "\"width\": 14", "\"width\": 2000000000").refuses("cave.ldtk", &["limit"]);
    changed("cave.ldtk", "32, \"pxHei\": 16", "60000, \"pxHei\": 60000")
        .refuses("cave.ldtk", &["tiles in a tileset"]);

    package.asset("big.tx", format!("<template><object name=\"{}\"/></template>", "x".repeat(1 << 20)));
    refuses(
        2,
        &format!("<objectgroup>{}</objectgroup>", "<object template=\"big.tx\"/>".repeat(5000)),
        &["bytes of objects"],
    );
}

/// Swaps a number for an awkward one, or a word for another, or drops or repeats a stretch.
fn mutate(text: &str, rng: &mut Rng) -> String {
    const NUMBERS: [&str; 14] = [
        "0",
        "-1",
        "1",
        "3",
        "0.5",
        "255",
        "65535",
        "65536",
        "2147483647",
        "-2147483648",
        "4294967295",
        "1e38",
        "1e-40",
        "",
    ];
    const WORDS: [&str; 8] = ["null", "[]", "{}", "isometric", "hexagonal", "staggered", "oblique", "Repeat"];
    let tokens: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric() && c != '.').filter(|token| !token.is_empty()).collect();
    let numbers: Vec<&str> = tokens.iter().copied().filter(|token| token.parse::<f64>().is_ok()).collect();
    let replace = |token: &str, new: &str| {
        let start = token.as_ptr().addr() - text.as_ptr().addr();
        format!("{}{new}{}", &text[..start], &text[start + token.len()..])
    };
    let (token, line) =
        (*rng.choice(&tokens).unwrap(), rng.choice(text.lines().collect::<Vec<_>>()).unwrap());
    match (rng.u8(..10), rng.choice(&numbers)) {
        (0..6, Some(number)) => replace(number, rng.choice(NUMBERS).unwrap()),
        (0..7, _) => replace(token, rng.choice(&tokens).unwrap()),
        (7, _) => replace(token, rng.choice(WORDS).unwrap()),
        _ => replace(line, &line.repeat(rng.usize(..3))),
    }
}

/// `KINEO_FUZZ_ROUNDS` makes it search for longer.
#[test]
fn a_mutated_file_is_refused_with_a_place_or_bakes_to_a_sound_map() {
    let rounds = std::env::var("KINEO_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let (mut accepted, mut refused) = (0, 0);
    for (name, text) in FILES {
        let package = package();
        for seed in 0..rounds {
            let mut rng = Rng::with_seed(seed);
            let mutant = (0..rng.u8(1..4)).fold(text.to_owned(), |text, _| {
                mutate(&(text + " x"), &mut rng).trim_end_matches(" x").into()
            });
            package.asset(name, &mutant);
            match std::panic::catch_unwind(|| package.try_bake(reader_of(name)).map(|pack| pack.map())) {
                Ok(Ok(_)) => accepted += 1,
                Ok(Err(error)) if error.place().is_some() && error.to_string().contains("help: ") => {
                    refused += 1
                }
                other => panic!("{name} gave {other:?} as:\n{mutant}"),
            }
        }
    }
    assert!(accepted > rounds && refused > rounds, "{accepted} accepted, {refused} refused");
}
