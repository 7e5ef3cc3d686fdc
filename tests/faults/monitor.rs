//! The health and Prometheus endpoint.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};

use crate::support::{Bot, Database, Discord};

on_each_database!(health_and_counts_follow_what_happens);

impl Bot {
    /// The status and body of a page of its endpoint.
    pub fn get(&self, path: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(self.process().listening()[0]).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.into())
    }

    #[track_caller]
    pub fn metric(&self, name: &str) -> u64 {
        let (page, start) = (self.get("/metrics").1, format!("cygni_{name} "));
        page.lines().find_map(|line| line.strip_prefix(&start)?.parse().ok()).expect(name)
    }
}

#[test]
fn it_is_off_by_default_and_a_bare_port_is_on_loopback() {
    let discord = Discord::start();
    assert_eq!(discord.launch().process().listening(), []);

    let bot = discord.bot().env("METRICS", "0").launch();
    let hosts = Vec::from_iter(bot.process().listening().iter().map(SocketAddr::ip));
    assert_eq!(hosts, [Ipv4Addr::LOCALHOST]);
}

#[test]
fn a_port_that_is_taken_is_named() {
    let (discord, taken) = (Discord::start(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap().to_string();
    let mut bot = discord.bot().env("METRICS", &address).spawn();

    assert!(!bot.wait().success());
    assert!(bot.log().contains(&format!("cannot listen on {address}")));
}

fn health_and_counts_follow_what_happens(database: Database) {
    let discord = Discord::start();
    let bot = discord.bot().database(&database).env("METRICS", "0").launch();
    let table = discord.open_table();
    table.earn();
    table.open("look", &[]);
    assert_eq!(bot.get("/health"), (200, "ok\n".into()));

    database.connect().execute("ALTER TABLE campaigns RENAME TO mislaid");
    table.start_earning().answered().assert_private();
    assert_eq!(bot.get("/health"), (503, "the database does not answer\n".into()));
    database.connect().execute("ALTER TABLE mislaid RENAME TO campaigns");
    let names =
        ["interactions_total", "changes_total", "failed_writes_total", "shards_connected", "database_up"];
    assert_eq!(names.map(|name| bot.metric(name)), [4, 2, 1, 1, 1]);
}

#[test]
fn it_is_not_healthy_while_a_shard_has_yet_to_start() {
    let discord = Discord::start();
    discord.recommend_shards(16);
    let bot = discord.bot().env("METRICS", "0").launch();

    discord.until("the first shard is connected", || bot.metric("shards_connected") > 0);
    assert_eq!(bot.get("/health"), (503, "a shard is not connected\n".into()));
}
