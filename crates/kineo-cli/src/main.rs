//! The `kineo` command.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{self, ExitCode};

use anyhow::{Context, Result};
use clap::builder::styling::{AnsiColor, Styles};
use clap::{Args, CommandFactory, Parser};
use kineo_cli::web::Mode;
use kineo_cli::{Project, Starter, Toolchain, live, playtest, ship};

/// The exit code of a test that ran and found a fault. Errors give 1, and wrong arguments 2.
const TESTS_FAILED: u8 = 3;

/// Cargo's colours.
const STYLES: Styles = Styles::styled()
    .header(AnsiColor::Green.on_default().bold())
    .usage(AnsiColor::Green.on_default().bold())
    .literal(AnsiColor::Cyan.on_default().bold())
    .placeholder(AnsiColor::Cyan.on_default());

/// Creates, runs and ships Kineo games.
#[derive(Parser)]
#[command(name = "kineo", version, styles = STYLES)]
enum Command {
    /// Create a game
    New {
        /// The folder to put it in, whose name becomes the game's
        path: PathBuf,
        /// The game to start from
        #[arg(long, value_enum, default_value_t = Starter::TopDown)]
        starter: Starter,
    },
    /// Play a game in a native window, and reload what is saved
    Run {
        #[command(flatten)]
        game: Game,
        #[command(flatten)]
        options: live::RunOptions,
    },
    /// Serve a game to this computer's browsers, and reload what is saved
    Serve {
        #[command(flatten)]
        game: Game,
        #[command(flatten)]
        options: live::ServeOptions,
    },
    /// Build a game for its players: a static site, unless an option says otherwise
    Build {
        #[command(flatten)]
        game: WebGame,
        #[command(flatten)]
        options: ship::Options,
    },
    /// Play a game and its replays in a headless browser, and report what goes wrong
    Test {
        #[command(flatten)]
        game: WebGame,
        #[command(flatten)]
        options: playtest::Options,
    },
    /// Validate a game's assets, without compiling it
    Check {
        #[command(flatten)]
        game: Game,
    },
    /// Edit a Tiled map in a window, as the game draws it
    #[cfg(feature = "editor")]
    Edit {
        /// A .tmx or .tmj file, which need not exist yet
        map: PathBuf,
    },
    /// Draw a map, atlas, font or image as a PNG file
    Render(kineo_cli::render::Options),
    /// Print a script that completes this command in a shell
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Run a program with a Rust toolchain that can build for the web, installing one if needed
    Exec {
        /// The program, such as `cargo`
        program: OsString,
        /// Its arguments
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

#[derive(Args)]
struct Game {
    /// The game's folder
    #[arg(default_value = ".")]
    path: PathBuf,
}

#[derive(Args)]
struct WebGame {
    #[command(flatten)]
    game: Game,
    /// Build quickly, and keep function names for stack traces
    #[arg(long)]
    debug: bool,
    /// Optimise as for players, but keep function names for the browser's profiler
    #[arg(long, conflicts_with = "debug")]
    profile: bool,
}

impl WebGame {
    fn mode(&self) -> Mode {
        match (self.debug, self.profile) {
            (true, _) => Mode::Debug,
            (_, true) => Mode::Profile,
            _ => Mode::Release,
        }
    }
}

fn main() -> ExitCode {
    run(Command::parse()).unwrap_or_else(|error| {
        let message = format!("{error:#}");
        // The baker's diagnostics bring their own prefix.
        let red = STYLES.get_error();
        anstream::eprintln!("{red}error:{red:#} {}", message.strip_prefix("error: ").unwrap_or(&message));
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::New { path, starter } => {
            kineo_cli::create_game(&path, starter)?;
            println!("Created a game in {}. In that folder:", path.display());
            println!("  kineo serve --open   plays it in a browser");
            println!("  kineo run            plays it in a window");
            println!("  cargo test           runs its tests");
        }
        Command::Run { game, options } if options.release => {
            let mut cargo = Project::find(&game.path)?.cargo("run", &Toolchain::installed())?;
            return hand_over(cargo.args(["--release", "--"]).args(options.arguments));
        }
        Command::Run { game, options } => return live::run(Project::find(&game.path)?, options),
        Command::Serve { game, options } => return live::serve(Project::find(&game.path)?, &options),
        Command::Build { game, options } => {
            ship::build(&Project::find(&game.game.path)?, game.mode(), options)?
        }
        Command::Test { game, options } => {
            let passed = playtest::test(&Project::find(&game.game.path)?, game.mode(), &options)?;
            return Ok(if passed { ExitCode::SUCCESS } else { ExitCode::from(TESTS_FAILED) });
        }
        Command::Check { game } => println!("{}", kineo_bake::check(Project::find(&game.path)?.folder())?),
        #[cfg(feature = "editor")]
        Command::Edit { map } => kineo_cli::edit(&map)?,
        Command::Render(options) => {
            kineo_cli::render::render(&options)?.iter().for_each(|warning| eprintln!("{warning}"));
        }
        Command::Completions { shell } => {
            clap_complete::generate(shell, &mut Command::command(), "kineo", &mut std::io::stdout());
        }
        Command::Exec { program, arguments } => {
            return hand_over(Toolchain::for_web(".".as_ref())?.command(program).args(arguments));
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs a program whose own output and exit code stand for this command's.
fn hand_over(command: &mut process::Command) -> Result<ExitCode> {
    // Where it can, the program takes this process's place, so that signals reach it.
    #[cfg(unix)]
    let status: std::io::Result<process::ExitStatus> = Err(std::os::unix::process::CommandExt::exec(command));
    #[cfg(not(unix))]
    let status = command.status();
    let status = status.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    Ok(status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}
