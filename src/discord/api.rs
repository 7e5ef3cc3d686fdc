//! Calls to Discord that time out, obey its rate limits and are tried again when that can help.
//!
//! Serenity's own client drops `Retry-After`, never retries, and parses whole messages where only an id is wanted.

use std::time::Duration;

use anyhow::Context;
use poise::serenity_prelude::constants::USER_AGENT;
use poise::serenity_prelude::http::Route;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue};
use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method, Response};
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::Config;
use crate::adventure::limits::MAX_FILE_BYTES;
use crate::view::File;

const ATTEMPTS: u32 = 4;
const TIMEOUT: Duration = Duration::from_secs(10);
const FILE_TIMEOUT: Duration = Duration::from_secs(60);
const FIRST_PAUSE: Duration = Duration::from_millis(150);
const ALREADY_ACKNOWLEDGED: i64 = 40060;

pub struct Api {
    client: Client,
    api: String,
    authorization: HeaderValue,
}

pub struct Call<'a> {
    pub method: Method,
    pub route: Route<'a>,
    pub query: &'static str,
    pub json: Option<String>,
    pub files: &'a [File],
    /// Nothing is tried again after this long.
    pub patience: Duration,
}

impl<'a> Call<'a> {
    pub fn new(method: Method, route: Route<'a>, body: &impl Serialize) -> Self {
        let json = Some(serde_json::to_string(body).expect("a payload is plain data"));
        Self { method, route, query: "", json, files: &[], patience: Duration::from_secs(30) }
    }
}

#[derive(Default)]
pub struct Sent {
    /// The message that was made or edited, if Discord said.
    pub message: Option<u64>,
    /// The route's allowance is used up until then.
    pub rest_until: Option<Instant>,
}

/// Holds no address, as an interaction's has its token in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Someone has answered this interaction already.
    Acknowledged,
    Refused {
        status: u16,
        code: i64,
    },
    Unreachable,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Receipt {
    id: Option<String>,
    resource: Option<Box<Receipt>>,
    message: Option<Box<Receipt>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Complaint {
    code: i64,
    retry_after: Option<f64>,
}

fn seconds(response: &Response, header: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(response.headers().get(header)?.to_str().ok()?.parse().ok()?).ok()
}

async fn read<T: Default + for<'de> Deserialize<'de>>(response: Response) -> T {
    response.bytes().await.ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

async fn sent(response: Response) -> Sent {
    let is_spent = response.headers().get("x-ratelimit-remaining").is_some_and(|left| left == "0");
    let rest_until = seconds(&response, "x-ratelimit-reset-after")
        .filter(|_| is_spent)
        .map(|wait| Instant::now() + wait.min(TIMEOUT));
    let receipt: Receipt = if response.status() == 204 { Receipt::default() } else { read(response).await };
    let id = receipt.resource.and_then(|resource| resource.message?.id).or(receipt.id);
    Sent { message: id.and_then(|id| id.parse().ok()), rest_until }
}

impl Api {
    pub fn new(config: &Config) -> anyhow::Result<Self> {
        let mut authorization =
            HeaderValue::try_from(format!("Bot {}", config.token)).context("DISCORD_TOKEN is not a token")?;
        authorization.set_sensitive(true);
        let client = Client::builder().use_rustls_tls().user_agent(USER_AGENT).timeout(TIMEOUT).build()?;
        let api = config.api_url.as_deref().unwrap_or("https://discord.com").trim_end_matches('/').into();
        Ok(Self { client, api, authorization })
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    async fn attempt(&self, call: &Call<'_>) -> reqwest::Result<Response> {
        let url =
            [&self.api, call.route.path().trim_start_matches("https://discord.com"), call.query].concat();
        let request =
            self.client.request(call.method.clone(), url).header(AUTHORIZATION, &self.authorization);
        match call.json.clone() {
            None => request,
            Some(json) if call.files.is_empty() => request
                .header(CONTENT_TYPE, HeaderValue::from_static("application/json"))
                .body(json)
                .timeout(TIMEOUT.min(call.patience)),
            Some(json) => {
                let files = call.files.iter().enumerate();
                let add = |form: Form, (at, file): (usize, &File)| {
                    form.part(
                        format!("files[{at}]"),
                        Part::bytes(file.bytes.clone()).file_name(file.name.clone()),
                    )
                };
                request
                    .multipart(files.fold(Form::new().text("payload_json", json), add))
                    .timeout(FILE_TIMEOUT)
            }
        }
        .send()
        .await
    }

    pub async fn send(&self, call: Call<'_>) -> Result<Sent, Failure> {
        let (give_up, mut in_doubt, mut attempt) = (Instant::now() + call.patience, false, 0);
        loop {
            let mut pause = FIRST_PAUSE * (1 << attempt);
            let failure = match self.attempt(&call).await {
                Ok(response) if response.status().is_success() => return Ok(sent(response).await),
                Ok(response) => {
                    let (status, header) = (response.status().as_u16(), seconds(&response, "retry-after"));
                    let Complaint { code, retry_after } = read(response).await;
                    match status {
                        // An attempt that seemed to fail went through after all.
                        _ if code == ALREADY_ACKNOWLEDGED && in_doubt => return Ok(Sent::default()),
                        _ if code == ALREADY_ACKNOWLEDGED => return Err(Failure::Acknowledged),
                        429 => {
                            pause = retry_after
                                .and_then(|wait| Duration::try_from_secs_f64(wait).ok())
                                .or(header)
                                .unwrap_or(pause)
                        }
                        500.. => in_doubt = true,
                        _ => return Err(Failure::Refused { status, code }),
                    }
                    Failure::Refused { status, code }
                }
                Err(_) => {
                    in_doubt = true;
                    Failure::Unreachable
                }
            };
            attempt += 1;
            if attempt == ATTEMPTS || pause > give_up.saturating_duration_since(Instant::now()) {
                return Err(failure);
            }
            tokio::time::sleep(pause).await;
        }
    }

    /// Fetches an attachment. It stops just past the limit on a file's size, for the reader to refuse.
    pub async fn download(&self, url: &str) -> Result<Vec<u8>, String> {
        let fetch = async {
            let mut response = self.client.get(url).timeout(FILE_TIMEOUT).send().await?.error_for_status()?;
            let mut bytes = Vec::new();
            while let Some(chunk) = response.chunk().await?.filter(|_| bytes.len() <= MAX_FILE_BYTES) {
                bytes.extend_from_slice(&chunk);
            }
            reqwest::Result::Ok(bytes)
        };
        fetch
            .await
            .map_err(|_| "Discord would not hand that file over, so nothing changed. Add it again.".into())
    }
}
