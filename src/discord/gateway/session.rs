//! One session of one shard. Serenity's runner reads it and resumes it, under watch.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use futures_util::StreamExt;
use poise::serenity_prelude as serenity;
use serenity::{Event, ShardInfo, ShardMessenger, ShardRunner, ShardRunnerMessage};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::time::{Instant, sleep_until, timeout};
use tracing::instrument::WithSubscriber;

use super::listener::{Listener, Signal};
use crate::discord::Bot;
use crate::discord::events::Dispatcher;

/// How long Discord has to open or resume a session.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a stop waits for Discord to see the shard off.
const GOODBYE_TIMEOUT: Duration = Duration::from_secs(2);
/// A connection that has lasted this long is sound, so earlier failures are forgotten.
const SOUND_AFTER: Duration = Duration::from_secs(30);
/// Serenity resumes with no pause. After this many in a row, the session is given up so that retries back off.
const MAX_RESUMES: u32 = 5;

pub enum End {
    /// The bot is stopping.
    Stopped,
    /// Discord closed it with a code which says that no retry can succeed.
    Fatal(u16),
    Unreachable(String),
    Lost {
        cause: &'static str,
        was_sound: bool,
    },
}

/// The events that concern the session, or that serenity would drop.
enum News {
    Ready { resume_url: String },
    Resumed,
    Unparsed(serenity::UnknownEvent),
}

fn news(event: &Event) -> Option<News> {
    match event {
        Event::Ready(event) => Some(News::Ready { resume_url: event.ready.resume_gateway_url.clone() }),
        Event::Resumed(_) => Some(News::Resumed),
        Event::Unknown(event) => Some(News::Unparsed(event.clone())),
        _ => None,
    }
}

/// Whether a shard is connected, kept in step with the health check and the log.
struct Status<'a> {
    bot: &'a Bot,
    shard: u32,
    connected_at: Option<Instant>,
    /// When to give up, if it is not connected by then.
    deadline: Instant,
    close_code: Option<u16>,
    resumes: u32,
    was_sound: bool,
}

impl Status<'_> {
    fn connected(&mut self) {
        if self.connected_at.replace(Instant::now()).is_none() {
            self.bot.counts.shards_connected.add();
        }
    }

    fn disconnected(&mut self) {
        let Some(connected_at) = self.connected_at.take() else { return };
        self.bot.counts.shards_connected.subtract();
        self.deadline = Instant::now() + CONNECT_TIMEOUT;
        if connected_at.elapsed() >= SOUND_AFTER {
            self.was_sound = true;
            self.resumes = 0;
        }
        if !self.bot.stopping.is_cancelled() {
            self.bot.counts.lost_connections.add();
            tracing::warn!(shard = self.shard, close_code = self.close_code.take(), "lost the gateway");
        }
    }

    fn lost(&mut self, cause: &'static str) -> End {
        self.disconnected();
        End::Lost { cause, was_sound: self.was_sound }
    }

    fn hear(&mut self, signal: Signal) -> Option<End> {
        match signal {
            Signal::Closed(Some(code @ (4004 | 4010..=4014))) => return Some(End::Fatal(code)),
            Signal::Closed(code) => self.close_code = code,
            Signal::GaveUp => return Some(self.lost("the session was refused, or has ended")),
            Signal::Resuming => {
                self.disconnected();
                self.resumes += 1;
                if self.resumes > MAX_RESUMES {
                    return Some(self.lost("the connection keeps breaking"));
                }
            }
            Signal::UnreadableFrame => {
                self.bot.counts.unparsed_events.add();
                tracing::warn!(shard = self.shard, "could not parse a frame");
            }
        }
        None
    }
}

/// Runs until the runner returns, which it does when its socket is dead.
async fn read(runner: &mut ShardRunner, listener: &Arc<Listener>) {
    let mut running = pin!(runner.run().with_subscriber(listener.clone()));
    poll_fn(|context| -> Poll<_> {
        listener.reset();
        running.as_mut().poll(context).map(drop)
    })
    .await;
}

async fn say_goodbye(
    runner: &mut ShardRunner,
    listener: &Arc<Listener>,
    signals: &mut UnboundedReceiver<Signal>,
) {
    const NORMAL_CLOSURE: u16 = 1000;
    ShardMessenger::new(runner).send_to_shard(ShardRunnerMessage::Close(NORMAL_CLOSURE, None));
    tokio::select! {
        () = read(runner, listener) => {}
        _ = timeout(GOODBYE_TIMEOUT, signals.recv()) => {}
    }
}

pub async fn run(dispatcher: &Arc<Dispatcher>, shard: ShardInfo, url: String) -> End {
    let bot = &*dispatcher.bot;
    let url = Arc::new(tokio::sync::Mutex::new(url));
    let connecting = serenity::Shard::new(url.clone(), dispatcher.http.token(), shard, super::INTENTS, None);
    let connection = match bot.stopping.run_until_cancelled(timeout(CONNECT_TIMEOUT, connecting)).await {
        Some(Ok(Ok(connection))) => connection,
        Some(Ok(Err(error))) => return End::Unreachable(error.to_string()),
        Some(Err(_)) => return End::Unreachable("the handshake timed out".into()),
        None => return End::Stopped,
    };
    let mut runner = ShardRunner::new(serenity::ShardRunnerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        framework: Some(dispatcher.clone()),
        manager: dispatcher.manager.clone(),
        shard: connection,
        http: dispatcher.http.clone(),
    });
    let messenger = ShardMessenger::new(&runner);
    // A collector sees each event by reference, where a raw handler would get a clone of every one.
    let mut news = pin!(serenity::collect(&messenger, news));
    let (sender, mut signals) = unbounded_channel();
    let listener = Arc::new(Listener::new(messenger, sender));
    let mut status = Status {
        bot,
        shard: shard.id.0,
        connected_at: None,
        deadline: Instant::now() + CONNECT_TIMEOUT,
        close_code: None,
        resumes: 0,
        was_sound: false,
    };

    let end = {
        let mut reading = pin!(read(&mut runner, &listener));
        loop {
            tokio::select! {
                biased;
                () = &mut reading => {
                    let mut last_signals = std::iter::from_fn(|| signals.try_recv().ok());
                    let end = last_signals.find_map(|signal| status.hear(signal));
                    break end.unwrap_or_else(|| status.lost("the session could not be resumed"));
                }
                Some(news) = news.next() => match news {
                    News::Ready { resume_url } => {
                        status.connected();
                        *url.lock().await = resume_url;
                    }
                    News::Resumed => {
                        status.connected();
                        tracing::info!(shard = status.shard, "resumed");
                    }
                    News::Unparsed(event) => dispatcher.salvage(event),
                },
                Some(signal) = signals.recv() => {
                    if let Some(end) = status.hear(signal) {
                        break end;
                    }
                }
                () = sleep_until(status.deadline), if status.connected_at.is_none() => {
                    break status.lost("the handshake timed out");
                }
                () = bot.stopping.cancelled() => break End::Stopped,
            }
        }
    };
    if matches!(end, End::Stopped) && status.connected_at.is_some() {
        // Serenity would resume after any close. It cannot without the address.
        let _withheld = url.lock().await;
        say_goodbye(&mut runner, &listener, &mut signals).await;
    }
    status.disconnected();
    end
}
