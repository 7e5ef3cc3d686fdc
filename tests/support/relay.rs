//! The network between the bot and PostgreSQL, with the ways in which it fails.

use std::sync::{Arc, Mutex};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio_util::sync::CancellationToken;

use super::Database;

pub struct Relay {
    url: String,
    state: Arc<Mutex<State>>,
    _runtime: Runtime,
}

#[derive(Default)]
struct State {
    is_down: bool,
    cut_after: Option<&'static str>,
    /// Each reaches the connections made since it was last used.
    cut: CancellationToken,
    silence: CancellationToken,
}

impl Relay {
    pub fn to(database: &Database) -> Self {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let mut url: reqwest::Url = database.url().parse().unwrap();
        let server = url.socket_addrs(|| Some(5432)).unwrap();
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
        url.set_query(Some("sslmode=disable"));
        let state = Arc::<Mutex<State>>::default();
        let shared = state.clone();
        runtime.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                if !shared.lock().unwrap().is_down {
                    tokio::spawn(carry(client, TcpStream::connect(&*server).await.unwrap(), shared.clone()));
                }
            }
        });
        Self { url: url.into(), state, _runtime: runtime }
    }

    /// The value for `DATABASE_URL`.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Cuts every connection and, while it is down, each new one.
    pub fn set_down(&self, is_down: bool) {
        let mut state = self.state.lock().unwrap();
        state.is_down = is_down;
        std::mem::take(&mut state.cut).cancel();
    }

    /// The connections so far stay open but carry nothing, as when a firewall forgets them.
    pub fn silence(&self) {
        std::mem::take(&mut self.state.lock().unwrap().silence).cancel();
    }

    /// The next statement with this text reaches the server, and then its connection is cut.
    pub fn cut_after(&self, text: &'static str) {
        self.state.lock().unwrap().cut_after = Some(text);
    }
}

async fn carry(
    mut client: TcpStream,
    mut server: TcpStream,
    state: Arc<Mutex<State>>,
) -> std::io::Result<()> {
    client.set_nodelay(true).and(server.set_nodelay(true))?;
    let (cut, silence) = state.lock().map(|state| (state.cut.clone(), state.silence.clone())).unwrap();
    let (mut up, mut down) = (vec![0; 1 << 16], vec![0; 1 << 16]);
    loop {
        tokio::select! {
            biased;
            () = cut.cancelled() => return Ok(()),
            () = silence.cancelled() => std::future::pending().await,
            read = client.read(&mut up) => {
                let sent = &up[..read?];
                server.write_all(sent).await?;
                let is_in_it = |text: &mut &str| String::from_utf8_lossy(sent).contains(*text);
                if sent.is_empty() || state.lock().unwrap().cut_after.take_if(is_in_it).is_some() {
                    return Ok(());
                }
            }
            read = server.read(&mut down) => match read? {
                0 => return Ok(()),
                length => client.write_all(&down[..length]).await?,
            },
        }
    }
}
