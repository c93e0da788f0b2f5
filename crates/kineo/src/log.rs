//! Messages from a game to its developer.

use std::fmt::Arguments;

/// Prints a line, formatted as by `format!`, after the file and line of the call: to standard error
/// natively, and to the console in a browser, from where `kineo serve` passes it to the terminal.
///
/// ```
/// let lives = 3;
/// kineo::log!("{lives} lives left");
/// ```
#[macro_export]
macro_rules! log {
    ($($format:tt)+) => {
        $crate::log_line(::core::concat!(::core::file!(), ":", ::core::line!(), ": "), ::core::format_args!($($format)+))
    };
}

#[doc(hidden)]
pub fn log_line(place: &str, message: Arguments) {
    #[cfg(target_arch = "wasm32")]
    console(&format!("{place}{message}"));
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("{place}{message}");
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = log)]
    fn console(line: &str);
}
