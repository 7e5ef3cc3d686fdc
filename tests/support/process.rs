//! What Linux's `/proc` says about a process or a thread.

use std::fs;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Process(PathBuf);

impl Process {
    pub fn new(pid: u32) -> Self {
        Self(format!("/proc/{pid}").into())
    }

    pub fn this_thread() -> Self {
        Self(fs::canonicalize("/proc/thread-self").unwrap_or_default())
    }

    fn threads(&self) -> Vec<PathBuf> {
        match fs::read_dir(self.0.join("task")) {
            Ok(threads) => threads.flatten().map(|thread| thread.path()).collect(),
            Err(_) => vec![self.0.clone()],
        }
    }

    /// Whether no thread is running, waiting for a core or waiting for the disk. False without `/proc`.
    pub fn is_asleep(&self) -> bool {
        self.threads().iter().all(|thread| {
            let stat = fs::read_to_string(thread.join("stat")).unwrap_or_default();
            stat.rsplit_once(") ").is_some_and(|(_, fields)| fields.starts_with(['S', 'Z']))
        })
    }

    /// The CPU time, user and system, of each living thread.
    pub fn cpu_by_thread(&self) -> impl Iterator<Item = (PathBuf, Duration)> {
        self.threads().into_iter().filter_map(|thread| {
            let nanos = fs::read_to_string(thread.join("schedstat")).ok()?.split(' ').next()?.parse().ok()?;
            Some((thread, Duration::from_nanos(nanos)))
        })
    }

    /// The addresses on which it accepts TCP connections.
    pub fn listening(&self) -> Vec<SocketAddr> {
        const LISTEN: &str = "0A";
        let files = fs::read_dir(self.0.join("fd")).expect("the process is running on Linux").flatten();
        let own: Vec<PathBuf> = files.filter_map(|file| fs::read_link(file.path()).ok()).collect();
        let tables =
            ["net/tcp", "net/tcp6"].map(|name| fs::read_to_string(self.0.join(name)).unwrap_or_default());
        let address = |line: &str| {
            let fields: Vec<&str> = line.split_whitespace().collect();
            let is_own = fields[3] == LISTEN && own.contains(&format!("socket:[{}]", fields[9]).into());
            let (host, port) = fields[1].split_once(':').filter(|_| is_own)?;
            // The host is written as 32-bit words in the machine's own order.
            let words = hex::decode(host).ok()?;
            let bytes = words.as_chunks().0.iter().flat_map(|&word| u32::from_be_bytes(word).to_ne_bytes());
            let bytes: Vec<u8> = bytes.collect();
            let host = <[u8; 4]>::try_from(&*bytes)
                .map(IpAddr::from)
                .or(<[u8; 16]>::try_from(&*bytes).map(IpAddr::from));
            Some(SocketAddr::new(host.ok()?, u16::from_str_radix(port, 16).ok()?))
        };
        let mut found: Vec<_> =
            tables.iter().flat_map(|table| table.lines().skip(1)).filter_map(address).collect();
        found.dedup();
        found
    }

    /// A size from the process's status, such as `VmRSS`, in MiB.
    pub fn mebibytes(&self, name: &str) -> f64 {
        let status = fs::read_to_string(self.0.join("status")).expect("the process is running on Linux");
        let line = status.lines().find(|line| line.starts_with(name)).expect("the status has that size");
        line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
    }
}
