//! The real binary under every kind of trouble.
//!
//! Tests with `postgres` in their names are ignored unless asked for. They need a server on loopback:
//! `TEST_POSTGRES_URL=postgres://postgres@127.0.0.1/postgres cargo test --test faults -- --ignored postgres`.

// The faults are made with signals, `prlimit` and `/proc`.
#![cfg(target_os = "linux")]

/// Makes two tests of each function that takes an empty database: `name::sqlite` and `name::postgres`.
macro_rules! on_each_database {
    ($($name:ident),+ $(,)?) => {$(
        mod $name {
            #[test]
            fn sqlite() {
                super::$name(crate::support::Database::sqlite());
            }

            #[test]
            #[ignore = "needs TEST_POSTGRES_URL"]
            fn postgres() {
                super::$name(crate::support::Database::postgres());
            }
        }
    )+};
}

mod calls;
mod cards;
mod copies;
mod damage;
mod deletion;
mod fake;
mod flood;
mod games;
mod gateway;
mod installs;
mod kills;
mod load;
mod monitor;
mod outages;
mod phases;
mod processes;
mod release;
mod removal;
mod shards;
mod starting;
mod stopping;
#[path = "../support/mod.rs"]
mod support;
