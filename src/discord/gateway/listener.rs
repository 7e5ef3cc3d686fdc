//! Hears what serenity's shard runner is doing.
//!
//! The runner reports a lost connection or a close code only through `tracing`. So it runs with this as its
//! subscriber, which also keeps its messages, some of which hold tokens, out of the log. The names below are those
//! of serenity's own functions, and `tests/faults/gateway.rs` fails if they change.

use std::fmt::Debug;
use std::sync::atomic::{AtomicU32, Ordering};

use poise::serenity_prelude::{ShardMessenger, ShardRunnerMessage};
use tokio::sync::mpsc::UnboundedSender;
use tracing::field::Field;
use tracing::level_filters::LevelFilter;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Level, Metadata, Subscriber};

/// On a live socket, the runner never reads nothing this often without yielding.
const MAX_EMPTY_READS: u32 = 64;

pub enum Signal {
    /// Discord has closed the connection, with this code if it is one of Discord's own.
    Closed(Option<u16>),
    Resuming,
    /// The runner wants a new session.
    GaveUp,
    UnreadableFrame,
}

pub struct Listener {
    runner: ShardMessenger,
    signals: UnboundedSender<Signal>,
    empty_reads: AtomicU32,
}

impl Listener {
    pub fn new(runner: ShardMessenger, signals: UnboundedSender<Signal>) -> Self {
        Self { runner, signals, empty_reads: AtomicU32::new(0) }
    }

    /// To be called whenever the runner has yielded.
    pub fn reset(&self) {
        self.empty_reads.store(0, Ordering::Relaxed);
    }

    /// The runner would read a dead socket for ever, and hold the thread. Failing to write to it makes it return.
    fn count_read(&self) {
        if self.empty_reads.fetch_add(1, Ordering::Relaxed) >= MAX_EMPTY_READS {
            self.runner.send_to_shard(ShardRunnerMessage::Close(4000, None));
        }
    }

    fn signal(&self, signal: Signal) {
        let _ = self.signals.send(signal);
    }
}

/// The span shows its frame as `Some(CloseFrame { code: Library(4011), .. })`.
fn close_code(span: &Attributes) -> Option<u16> {
    let mut frame = String::new();
    span.record(&mut |_: &Field, value: &dyn Debug| frame = format!("{value:?}"));
    let (_, rest) = frame.split_once("code: Library(")?;
    rest.split_once(')')?.0.parse().ok()
}

impl Subscriber for Listener {
    fn enabled(&self, metadata: &Metadata) -> bool {
        if metadata.is_event() {
            return metadata.target() == "serenity::gateway::ws" && *metadata.level() == Level::WARN;
        }
        let names = ["recv_event", "handle_event", "handle_gateway_closed", "resume", "request_restart"];
        metadata.target().starts_with("serenity::gateway") && names.contains(&metadata.name())
    }

    fn max_level_hint(&self) -> Option<LevelFilter> {
        Some(LevelFilter::INFO)
    }

    fn new_span(&self, span: &Attributes) -> Id {
        match span.metadata().name() {
            "recv_event" => self.count_read(),
            "handle_event" => self.reset(),
            "handle_gateway_closed" => self.signal(Signal::Closed(close_code(span))),
            "resume" => self.signal(Signal::Resuming),
            "request_restart" => self.signal(Signal::GaveUp),
            _ => {}
        }
        Id::from_u64(1)
    }

    fn event(&self, event: &Event) {
        if self.enabled(event.metadata()) {
            self.signal(Signal::UnreadableFrame);
        }
    }

    fn record(&self, _: &Id, _: &Record) {}

    fn record_follows_from(&self, _: &Id, _: &Id) {}

    fn enter(&self, _: &Id) {}

    fn exit(&self, _: &Id) {}
}
