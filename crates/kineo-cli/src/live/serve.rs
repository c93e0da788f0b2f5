//! `kineo serve`: the game in browsers.

use std::fs::File;
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result};
use kineo_bake::Live;

use super::channel::Channel;
use super::{Host, Session, complain, sign};
use crate::cargo::{Artifacts, Audience};
use crate::web::{self, Compiler, Form, Mode};
use crate::{Project, Reach, Server, Site};

/// The options of `kineo serve`.
#[derive(clap::Args)]
pub struct ServeOptions {
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Open the game in the default browser
    #[arg(long)]
    open: bool,
    /// Let every device on this network play it
    #[arg(long)]
    phone: bool,
    /// After each rebuild, replay the input so far, to come back to the same moment
    #[arg(long, conflicts_with = "fixed")]
    resume: bool,
    /// Serve what players get: nothing reloads
    #[arg(long, group = "fixed")]
    release: bool,
    /// Like --release, with function names for the browser's profiler
    #[arg(long, group = "fixed")]
    profile: bool,
    /// Serve what `kineo build --debug` makes: nothing reloads
    #[arg(long, group = "fixed")]
    debug: bool,
}

/// Serves a game until the process is stopped.
pub fn serve(project: Project, options: &ServeOptions) -> Result<ExitCode> {
    // Bound first, so that a busy port is reported before the wait for the compiler.
    let server =
        Server::bind_for(if options.phone { Reach::Network } else { Reach::Computer }, options.port)?;
    let modes =
        [(options.release, Mode::Release), (options.profile, Mode::Profile), (options.debug, Mode::Debug)];
    if let Some((_, mode)) = modes.into_iter().find(|&(chosen, _)| chosen) {
        let build = web::build(&project, mode)?;
        announce(&project, &server, options)?;
        server.serve(&build.site);
        return Ok(ExitCode::SUCCESS);
    }

    let server = Arc::new(server);
    let browsers = Browsers::answer(&project, server.clone(), options.resume)?;
    let session = Session::begin(project, browsers)?;
    announce(&session.project, &server, options)?;
    session.follow()
}

/// Serves a game on a free port until the process ends. Its address answers at once, with a page
/// that waits for the build.
pub fn serve_in_background(project: Project) -> Result<String> {
    let server = Arc::new(Server::bind(0)?);
    let browsers = Browsers::answer(&project, server.clone(), false)?;
    thread::spawn(|| {
        Session::begin(project, browsers).and_then(Session::follow).map_err(|error| complain(&error))
    });
    Ok(server.url())
}

fn announce(project: &Project, server: &Server, options: &ServeOptions) -> Result<()> {
    println!("Serving {} at {} (Ctrl+C stops)", project.title(), server.url());
    if options.phone {
        let urls = server.network_urls().context("cannot list this computer's addresses")?;
        urls.iter().for_each(|url| println!("On a phone, open {url}"));
        if urls.is_empty() {
            eprintln!("warning: this computer is on no network that a phone could reach");
        }
    }
    if options.open && open::that_detached(server.url()).is_err() {
        eprintln!("warning: cannot start a browser; open the address above in one");
    }
    Ok(())
}

struct Browsers {
    channel: Arc<Channel>,
    /// Kept from one build to the next, as making it takes several runs of cargo and rustc.
    compiler: Option<Compiler>,
    /// Built, and not yet served.
    site: Site,
    _sign: File,
}

impl Browsers {
    /// Starts to answer the server's requests.
    fn answer(project: &Project, server: Arc<Server>, resume: bool) -> Result<Browsers> {
        let sign = sign::put_up(project, &server)
            .with_context(|| format!("cannot write to {}", project.target_folder().display()))?;
        let channel = Arc::new(Channel::new(resume));
        let browsers =
            Browsers { channel: channel.clone(), compiler: None, site: Site::default(), _sign: sign };
        thread::spawn(move || server.serve_requests(|url, request| channel.answer(url, request)));
        Ok(browsers)
    }
}

impl Host for Browsers {
    fn build(&mut self, project: &Project) -> Result<Artifacts> {
        let compiler = match self.compiler.take().filter(|compiler| compiler.is_for(project)) {
            Some(compiler) => compiler,
            None => Compiler::new(project)?,
        };
        let compiled = self.compiler.insert(compiler).compile(project, Mode::Debug, Audience::Developer)?;
        self.site = web::assemble(project, &compiled, Mode::Debug, Form::Site)?.site;
        Ok(Artifacts { executable: compiled.wasm, baked: Some(compiled.baked) })
    }

    fn start(&mut self, _project: &Project, assets: Option<&Live>) -> Result<()> {
        self.channel.start(std::mem::take(&mut self.site), assets.context("the game baked no assets")?);
        Ok(())
    }

    fn update(&mut self, assets: &Live) {
        self.channel.update(assets);
    }

    fn report(&mut self, problem: &str) {
        self.channel.report(problem);
    }

    fn ending(&mut self) -> Option<ExitCode> {
        None
    }
}
