//! Saves in memory and in a folder.

use std::collections::BTreeMap;
use std::fs;

use kineo::prelude::*;
use kineo::saves::{FolderStorage, MemoryStorage, Storage};
use kineo::{Bundle, Harness};
use serde::{Deserialize, Serialize};

const CONFIG: Config = Config::new("Saves", 16, 16);
const NO_ASSETS: Bundle = Bundle::new(&[]);

fn run_on(storage: impl Storage) -> Harness {
    Harness::with(CONFIG, NO_ASSETS, |cx| cx.saves.set_storage(storage))
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Progress {
    name: String,
    coins: u64,
    debt: i32,
    speed: f32,
    key: Option<char>,
    tiles: BTreeMap<(i8, i8), Item>,
    bag: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Item {
    Rope,
    Potion(u8),
    Map(bool, f64),
    Sword { edge: u16 },
}

fn sample() -> Progress {
    Progress {
        name: "Zoë 魔".into(),
        coins: u64::MAX,
        debt: -300,
        speed: 0.1,
        key: Some('é'),
        tiles: [((-1, 2), Item::Rope)].into(),
        bag: vec![Item::Potion(3), Item::Map(true, f64::INFINITY), Item::Sword { edge: 500 }],
    }
}

#[test]
fn a_value_comes_back_in_a_second_run() {
    let disk = MemoryStorage::default();
    assert_eq!(run_on(disk.clone()).cx().saves.load::<Progress>("progress"), Ok(None));
    run_on(disk.clone()).cx().saves.store("progress", &sample()).unwrap();
    assert_eq!(run_on(disk.clone()).cx().saves.load("progress"), Ok(Some(sample())));

    run_on(disk.clone()).cx().saves.remove("progress").unwrap();
    assert_eq!(run_on(disk).cx().saves.recover::<Progress>("progress"), Ok(None));
}

#[test]
fn a_harness_starts_with_no_saves() {
    for _ in 0..2 {
        let mut game = Harness::<()>::new(CONFIG.id("kineo.test"), NO_ASSETS);
        assert_eq!(game.cx().saves.load::<u32>("best"), Ok(None));
        game.cx().saves.store("best", &7_u32).unwrap();
        assert_eq!(game.cx().saves.load("best"), Ok(Some(7_u32)));
    }
}

#[test]
#[should_panic(expected = "needs an id")]
fn a_game_without_an_id_is_told_to_choose_one() {
    _ = Harness::<()>::new(CONFIG, NO_ASSETS).cx().saves.load::<u32>("best");
}

#[test]
fn the_sample_save_opens_and_is_what_is_written_today() {
    let file = include_bytes!("files/progress.save");
    let mut disk = MemoryStorage::default();
    disk.write("progress.save", file).unwrap();
    let mut game = run_on(disk.clone());
    assert_eq!(game.cx().saves.load("progress"), Ok(Some(sample())));
    game.cx().saves.store("again", &sample()).unwrap();
    assert_eq!(disk.read("again.save").unwrap().unwrap(), file);
}

#[test]
fn added_fields_take_their_defaults_and_removed_map_entries_stay_removed() {
    #[derive(Default, Serialize, Deserialize)]
    struct Before {
        coins: u32,
        dropped: bool,
        options: BTreeMap<String, u8>,
        keys: BTreeMap<String, u8>,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct After {
        lives: u8,
        options: Options,
        keys: BTreeMap<String, u8>,
        coins: u64,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Options {
        music: u8,
        shake: bool,
    }
    impl Default for After {
        fn default() -> After {
            let keys = [("jump".into(), 1)].into();
            After { lives: 3, options: Options { music: 10, shake: true }, keys, coins: 0 }
        }
    }

    let mut game = run_on(MemoryStorage::default());
    let before = Before { coins: 12, options: [("music".into(), 4)].into(), ..Before::default() };
    game.cx().saves.store("all", &before).unwrap();
    let after = After { lives: 3, options: Options { music: 4, shake: true }, keys: [].into(), coins: 12 };
    assert_eq!(game.cx().saves.load("all"), Ok(Some(after)));
}

#[test]
fn an_old_save_is_migrated_and_a_newer_one_is_left_alone() {
    const OLD: Slot<u32> = Slot::new("best");
    const NEW: Slot<Vec<u32>> = Slot::new("best").version(2, |old| Ok(vec![old.version, old.read()?]));
    let mut game = run_on(MemoryStorage::default());
    let saves = &mut game.cx().saves;
    saves.store(OLD, &40).unwrap();
    assert_eq!(saves.load(NEW), Ok(Some(vec![1, 40])));

    saves.store(NEW, &vec![50, 40]).unwrap();
    assert_eq!(saves.load(OLD), Err(SaveError::Newer));
    assert_eq!(saves.load_or_default(OLD), 0);
    assert_eq!(saves.store(OLD, &1), Err(SaveError::Newer));
    assert_eq!(saves.load(NEW), Ok(Some(vec![50, 40])));
    assert_eq!(saves.load(NEW.named("second")), Ok(None));
}

#[test]
fn a_save_that_does_not_fit_names_the_field_and_is_not_replaced() {
    #[derive(Debug, Default, Serialize, Deserialize)]
    struct Changed {
        debt: u32,
    }
    let mut game = run_on(MemoryStorage::default());
    let saves = &mut game.cx().saves;
    saves.store("progress", &sample()).unwrap();
    let error = saves.load::<Changed>("progress").unwrap_err();
    assert_eq!(error.to_string(), "progress: debt: expected u32, found -300");
    assert_eq!(saves.store("progress", &Changed::default()), Err(error));
    assert_eq!(saves.load("progress"), Ok(Some(sample())));
}

#[test]
fn a_value_that_would_not_load_is_not_stored() {
    let mut game = run_on(MemoryStorage::default());
    let saves = &mut game.cx().saves;
    assert!(matches!(saves.store("odd", &Some(None::<u8>)), Err(SaveError::Mismatch(_))));
    assert!(matches!(saves.store("odd", &u128::MAX), Err(SaveError::Mismatch(_))));
    for name in ["", "../up", "Upper", "a.b", &"x".repeat(65)] {
        assert_eq!(saves.store(name, &1), Err(SaveError::BadName));
    }
    assert_eq!(saves.load::<u8>("odd"), Ok(None));
}

#[test]
fn any_cut_or_flipped_bit_is_an_error_and_the_backup_mends_it() {
    let mut disk = MemoryStorage::default();
    let mut game = run_on(disk.clone());
    let saves = &mut game.cx().saves;
    saves.store("progress", &sample()).unwrap();
    let good = disk.read("progress.save").unwrap().unwrap();
    let mut random = fastrand::Rng::with_seed(35);
    for at in 0..good.len() {
        let mut flipped = good.clone();
        flipped[at] ^= 1 << random.u8(..8);
        for bad in [&good[..at], &flipped] {
            disk.write("progress.save", bad).unwrap();
            assert_eq!(saves.load::<Progress>("progress"), Err(SaveError::Damaged));
            assert_eq!(saves.store("progress", &Progress::default()), Err(SaveError::Damaged));
            assert_eq!(saves.recover("progress"), Ok(Some(sample())));
            assert_eq!(saves.load("progress"), Ok(Some(sample())));
        }
    }
    disk.write("progress.save", b"").unwrap();
    assert_eq!(saves.load_or_default::<Progress>("progress"), sample());
}

#[test]
fn a_slot_with_both_copies_damaged_starts_afresh() {
    let mut disk = MemoryStorage::default();
    ["best.save", "best.backup"].iter().for_each(|key| disk.write(key, b"KSAV").unwrap());
    let mut game = run_on(disk);
    assert_eq!(game.cx().saves.load_or_default::<u32>("best"), 0);
    assert_eq!(game.cx().saves.store("best", &2), Ok(()));
}

/// Takes a number of writes, and is then full.
struct Quota(Box<dyn Storage>, u32);

impl Storage for Quota {
    fn read(&mut self, key: &str) -> Result<Option<Vec<u8>>, SaveError> {
        self.0.read(key)
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), SaveError> {
        self.1 = self.1.checked_sub(1).ok_or(SaveError::Full)?;
        self.0.write(key, bytes)
    }

    fn remove(&mut self, key: &str) -> Result<(), SaveError> {
        self.0.remove(key)
    }
}

#[test]
fn a_full_disk_keeps_the_last_good_save_and_this_run_keeps_the_new_value() {
    for (writes, outcome, kept) in [(0, Err(SaveError::Full), 1), (1, Ok(()), 2)] {
        let disk = MemoryStorage::default();
        let mut game = run_on(disk.clone());
        game.cx().saves.store("best", &1).unwrap();
        game.cx().saves.wrap_storage(|inner| Quota(inner, writes));
        assert_eq!(game.cx().saves.store("best", &2), outcome);
        assert_eq!(game.cx().saves.load("best"), Ok(Some(2)));
        assert_eq!(run_on(disk).cx().saves.load("best"), Ok(Some(kept)));
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error_that_names_it() {
    let scratch = tempfile::tempdir().unwrap();
    let blocked = scratch.path().join("in the way");
    fs::write(&blocked, "a file").unwrap();
    let mut game = run_on(FolderStorage::new(blocked.join("saves")));
    let error = game.cx().saves.store("best", &3).unwrap_err();
    assert!(matches!(&error, SaveError::Unavailable(reason) if reason.contains("in the way")), "{error}");
    assert_eq!(game.cx().saves.load("best"), Ok(Some(3)));
}

/// What a reader finds at any instant is what a kill at that instant would leave.
#[test]
fn a_file_is_whole_at_every_instant_of_a_write() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("Zoë's saves");
    let page = |number: u8| char::from(b'a' + number).to_string().repeat(100_000);
    let mut reader = run_on(FolderStorage::new(&folder));
    reader.cx().saves.store("diary", &page(0)).unwrap();
    std::thread::scope(|scope| {
        let writer = scope.spawn(|| {
            let mut game = run_on(FolderStorage::new(&folder));
            (1..20).for_each(|number| game.cx().saves.store("diary", &page(number)).unwrap());
        });
        while !writer.is_finished() {
            assert_eq!(reader.cx().saves.load::<String>("diary").unwrap().unwrap().len(), 100_000);
        }
    });
    assert_eq!(reader.cx().saves.load("diary"), Ok(Some(page(19))));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "the save and its backup");
}
