//! Windows gives no terminal to a program that is built to open without a console window.

#![allow(unsafe_code, reason = "the Windows API is a C interface")]

use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, FILE_TYPE_PIPE, GetFileType};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE,
    SetStdHandle,
};

/// Sends output to the terminal that started the program, if one did.
pub(super) fn attach() {
    // SAFETY: These calls take no pointers to memory, and answer a bad handle with an error.
    unsafe {
        let streams = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|name| (name, GetStdHandle(name)));
        AttachConsole(ATTACH_PARENT_PROCESS);
        // Attaching can replace a stream that was redirected, as by `> report.json`.
        for (name, handle) in streams {
            if matches!(GetFileType(handle), FILE_TYPE_DISK | FILE_TYPE_PIPE) {
                SetStdHandle(name, handle);
            }
        }
    }
}
