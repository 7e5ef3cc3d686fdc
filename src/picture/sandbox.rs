//! Drawing a stranger's SVG in a process of its own.
//!
//! A few lines of SVG can ask for gigabytes or for hours, and a thread cannot be stopped. So the program runs
//! itself again, with limits, and passes the drawing through a pipe.

use std::io::{self, Read, Write};
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

use super::limits::{DRAWN_SIDE, MAX_DRAWING_MEMORY, MAX_DRAWING_SECONDS};
use super::raster;
use crate::text;

/// The hidden subcommand that calls [`serve`].
pub const SUBCOMMAND: &str = "rasterise";
/// The exit status for a drawing that is not valid.
const INVALID: u8 = 3;
/// The limit by the clock, for systems that have none on processor time.
const TIMEOUT: Duration = Duration::from_secs(10 * MAX_DRAWING_SECONDS);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("it is not valid SVG: {0}")]
    Invalid(String),
    #[error("it takes over {MAX_DRAWING_SECONDS} seconds or {} MiB to draw", MAX_DRAWING_MEMORY >> 20)]
    TooComplex,
    #[error("the program that draws it could not be run: {0}")]
    Unavailable(io::ErrorKind),
}

pub fn rasterise(svg: &str) -> Result<Vec<u8>, Error> {
    let output = run(svg).map_err(|error| Error::Unavailable(error.kind()))?;
    if output.status.success() {
        Ok(output.stdout)
    } else if output.status.code() == Some(INVALID.into()) {
        Err(Error::Invalid(text::clip(&String::from_utf8_lossy(&output.stdout), 200)))
    } else {
        Err(Error::TooComplex)
    }
}

fn run(svg: &str) -> io::Result<std::process::Output> {
    // This name still works after an upgrade has replaced the file.
    let program = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    let mut child = Command::new(program)
        .arg(SUBCOMMAND)
        .env_clear()
        // The allocator would reserve a gigabyte before the limit is set.
        .env("MIMALLOC_ARENA_RESERVE", "32MiB")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    // The child reads everything before it writes. If it dies first, its status says so.
    _ = child.stdin.take().expect("it is piped").write_all(svg.as_bytes());
    child.wait_with_output()
}

#[cfg(target_os = "linux")]
fn limit_resources() -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, setrlimit};
    let limits =
        [(Resource::Cpu, MAX_DRAWING_SECONDS), (Resource::Data, MAX_DRAWING_MEMORY), (Resource::Core, 0)];
    for (resource, most) in limits {
        setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) })?;
    }
    Ok(())
}

/// The child's side: SVG on standard input, and PNG or the reason on standard output.
pub fn serve() -> io::Result<ExitCode> {
    #[cfg(target_os = "linux")]
    limit_resources()?;
    std::thread::spawn(|| {
        std::thread::sleep(TIMEOUT);
        std::process::exit(1);
    });
    let mut svg = String::new();
    io::stdin().read_to_string(&mut svg)?;
    let (answer, status) = match raster::rasterise(&svg, DRAWN_SIDE) {
        Ok(png) => (png, ExitCode::SUCCESS),
        Err(error) => (error.to_string().into_bytes(), ExitCode::from(INVALID)),
    };
    io::stdout().write_all(&answer)?;
    Ok(status)
}
