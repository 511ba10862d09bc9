//! What Linux says of a process.

use std::fs;
use std::time::Duration;

use crate::Result;

/// The bytes that it has in memory.
pub(crate) fn memory(process: u32) -> Result<u64> {
    let usage = fs::read_to_string(format!("/proc/{process}/smaps_rollup"))?;
    let kib = usage.split_whitespace().skip_while(|&word| word != "Rss:").nth(1);
    Ok(kib.ok_or("a process has no Rss")?.parse::<u64>()? << 10)
}

/// The time that it has run, in itself and in the kernel.
pub(crate) fn cpu(process: u32) -> Result<Duration> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let hundredths = stat.split(' ').skip(13).take(2).map(str::parse::<u64>);
    Ok(Duration::from_millis(10 * hundredths.sum::<std::result::Result<u64, _>>()?))
}
