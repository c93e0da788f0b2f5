//! The native host.

#[cfg(feature = "window")]
mod devices;
#[cfg(feature = "window")]
mod events;
pub(crate) mod files;
#[cfg(feature = "window")]
mod pads;
#[cfg(feature = "window")]
mod screen;
#[cfg(feature = "window")]
mod window;

#[cfg(feature = "window")]
pub(crate) use window::run;

pub(crate) fn launch_option(name: &str) -> Option<String> {
    let prefix = format!("--{name}=");
    std::env::args_os()
        .skip(1)
        .find_map(|argument| Some(argument.to_str()?.strip_prefix(&prefix)?.to_owned()))
}
