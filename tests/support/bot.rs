//! The bot as a child process.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use tempfile::TempDir;

use super::discord::eventually;
use super::process::Process;
use super::world::Shared;
use super::{Database, Discord, INTERACTION_TOKEN, TOKEN};

/// How to start a bot. By default: `cygni serve` on a new SQLite file, with the flood limit off.
#[derive(Clone)]
pub struct Launcher {
    shared: Shared,
    program: PathBuf,
    arguments: Vec<OsString>,
    variables: Vec<(String, String)>,
    database: Database,
    shards: usize,
}

/// A running bot, or one that has been stopped and can be started again. Dropping it kills it.
pub struct Bot {
    launcher: Launcher,
    folder: TempDir,
    log: Arc<Mutex<String>>,
    run: Option<Run>,
}

struct Run {
    child: Child,
    log_reader: JoinHandle<()>,
    sessions: Range<usize>,
}

impl Discord {
    /// Starts the bot as [`Launcher`] does by default, and waits until it is ready.
    #[track_caller]
    pub fn launch(&self) -> Bot {
        self.bot().launch()
    }

    /// Prepares to start the bot in some other way.
    pub fn bot(&self) -> Launcher {
        let launcher = Launcher {
            shared: self.shared.clone(),
            program: env!("CARGO_BIN_EXE_cygni").into(),
            arguments: vec!["serve".into()],
            variables: Vec::new(),
            database: Database::sqlite(),
            shards: 1,
        };
        launcher.env("DISCORD_TOKEN", TOKEN).env("USER_RATE", "0")
    }
}

impl Launcher {
    pub fn database(self, database: &Database) -> Self {
        Self { database: database.clone(), ..self }
    }

    /// Sets a variable. `DISCORD_API_URL` cannot be changed: it always names the fake.
    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    pub fn without_env(mut self, name: &str) -> Self {
        self.variables.retain(|(other, _)| other != name);
        self
    }

    pub fn arg(mut self, argument: impl Into<OsString>) -> Self {
        self.arguments.push(argument.into());
        self
    }

    /// Runs another program, with no arguments so far.
    pub fn program(self, program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), arguments: Vec::new(), ..self }
    }

    /// How many shards must identify before the bot counts as ready.
    pub fn awaiting_shards(self, shards: usize) -> Self {
        Self { shards, ..self }
    }

    /// Starts the bot, and waits until it has identified and its commands are registered.
    #[track_caller]
    pub fn launch(self) -> Bot {
        let mut bot = self.spawn();
        bot.await_ready();
        bot
    }

    /// Starts the bot without waiting, for one that should refuse to run.
    pub fn spawn(self) -> Bot {
        let mut bot = Bot { launcher: self, folder: TempDir::new().unwrap(), log: Arc::default(), run: None };
        bot.spawn();
        bot
    }
}

impl Bot {
    pub fn database(&self) -> &Database {
        &self.launcher.database
    }

    /// What it has written to stdout and stderr, over all its runs.
    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    pub fn pid(&self) -> u32 {
        self.run.as_ref().expect("the bot is running").child.id()
    }

    pub fn process(&self) -> Process {
        Process::new(self.pid())
    }

    pub fn is_running(&mut self) -> bool {
        self.run.as_mut().is_some_and(|run| run.child.try_wait().unwrap().is_none())
    }

    /// SIGKILL. Returns once the fake has seen its connections close.
    pub fn kill(&mut self) {
        if let Some(run) = &mut self.run {
            run.child.kill().unwrap();
            self.wait();
        }
    }

    /// Sends a signal by name, such as `TERM`, and does not wait.
    pub fn signal(&self, name: &str) {
        let status = Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.pid())).status();
        assert!(status.unwrap().success(), "the bot could not be sent SIG{name}");
    }

    /// SIGTERM, and waits for it to exit.
    #[track_caller]
    pub fn terminate(&mut self) -> ExitStatus {
        self.signal("TERM");
        self.wait()
    }

    /// Waits for it to exit by itself.
    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        assert!(eventually(|| !self.is_running()), "the bot did not exit");
        let (process, shared) = (self.process(), &self.launcher.shared);
        let mut run = self.run.take().unwrap();
        shared.lock().workers.retain(|worker| *worker != process);
        // The fake may have stopped first, and then sees nothing close.
        eventually(|| {
            let world = shared.lock();
            let mut sockets = world.gateway.sessions[run.sessions.clone()].iter().flat_map(|s| &s.socket);
            sockets.all(|socket| socket.is_closed())
        });
        run.log_reader.join().unwrap();
        run.child.wait().unwrap()
    }

    /// Kills it if it is running, and starts it again on the same database.
    #[track_caller]
    pub fn restart(&mut self) {
        self.kill();
        self.spawn();
        self.await_ready();
    }

    fn spawn(&mut self) {
        let Launcher { shared, program, arguments, variables, database, .. } = &self.launcher;
        let (address, sessions) = {
            let world = shared.lock();
            (world.address.clone(), world.gateway.sessions.len())
        };
        let (output, input) = std::io::pipe().unwrap();
        // A clean environment and folder, so that no proxy, `.env` or real token of the host's is picked up.
        let child = (Command::new(program).args(arguments).current_dir(&self.folder).env_clear())
            .env("HOME", self.folder.path())
            .env("DATABASE_URL", database.url())
            .envs(variables.iter().cloned())
            .env("DISCORD_API_URL", format!("http://{address}"))
            .stdin(Stdio::null())
            .stdout(input.try_clone().unwrap())
            .stderr(input)
            .spawn()
            .expect("the bot's program exists");
        let log = self.log.clone();
        let log_reader = thread::spawn(move || {
            for line in BufReader::new(output).lines().map_while(Result::ok) {
                log.lock().unwrap().extend([line.as_str(), "\n"]);
            }
        });
        shared.lock().workers.push(Process::new(child.id()));
        self.run = Some(Run { child, log_reader, sessions: sessions..sessions });
    }

    #[track_caller]
    fn await_ready(&mut self) {
        let shared = self.launcher.shared.clone();
        let wanted = self.run.as_ref().unwrap().sessions.start + self.launcher.shards;
        let is_ready = || {
            let world = shared.lock();
            world.gateway.sessions.len() >= wanted && !world.commands.is_empty()
        };
        eventually(|| is_ready() || !self.is_running());
        assert!(is_ready(), "the bot did not become ready");
        self.run.as_mut().unwrap().sessions.end = wanted;
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.kill();
        let log = self.log();
        if thread::panicking() {
            let lines: Vec<_> = log.lines().collect();
            eprintln!("The bot's log ends:\n{}", lines[lines.len().saturating_sub(40)..].join("\n"));
            return;
        }
        assert!(!log.contains("panicked at"), "the bot panicked:\n{log}");
        assert!(!log.contains(TOKEN) && !log.contains(INTERACTION_TOKEN), "a token is in the log:\n{log}");
    }
}
