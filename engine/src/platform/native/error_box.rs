//! On Windows, shows the error or the panic that ends a game in a message box, if nobody would see it printed.

use crate::Result;
use std::io::{self, IsTerminal};
use std::os::windows::io::AsRawHandle;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
use windows_sys::Win32::System::Console::GetConsoleProcessList;
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW};

/// The box opens after `game` has dropped its window, which might otherwise cover the box or confine the cursor.
pub(super) fn showing_failure(title: &str, game: impl FnOnce() -> Result) -> Result {
    if is_standard_error_seen() {
        return game();
    }
    // Only the hook learns a panic's file and line. It cannot know whether the panic will be caught, as a font's is.
    let (sender, panics) = mpsc::channel();
    let earlier_hook = panic::take_hook();
    let hook_title = title.to_owned();
    panic::set_hook(Box::new(move |panic| {
        earlier_hook(panic);
        if cfg!(panic = "abort") { show(&hook_title, &panic.to_string()) } else { _ = sender.send(panic.to_string()) }
    }));
    match panic::catch_unwind(AssertUnwindSafe(game)) {
        Ok(ended) => ended.inspect_err(|error| show(title, &error.to_string())),
        Err(payload) => {
            show(title, &panics.try_iter().last().unwrap_or("it panicked".to_owned()));
            panic::resume_unwind(payload)
        }
    }
}

/// A game that is started from the desktop has no standard error, or else a console that closes as the game ends.
fn is_standard_error_seen() -> bool {
    // SAFETY: `GetFileType` takes any handle, even a null one, and the list has room for the one id that is asked for.
    let (file_type, console_users) =
        unsafe { (GetFileType(io::stderr().as_raw_handle() as _), GetConsoleProcessList(&mut 0, 1)) };
    let is_own_console = io::stderr().is_terminal() && console_users == 1;
    file_type != FILE_TYPE_UNKNOWN && !is_own_console
}

fn show(title: &str, cause: &str) {
    let wide = |text: &str| -> Vec<u16> { text.replace('\0', "").encode_utf16().chain([0]).collect() };
    let text = wide(&format!("The game has stopped because of an error:\n\n{cause}"));
    // SAFETY: both strings end in 0 and outlive the call, and a box needs no owner.
    unsafe { MessageBoxW(0, text.as_ptr(), wide(title).as_ptr(), MB_ICONERROR | MB_SETFOREGROUND) };
}
