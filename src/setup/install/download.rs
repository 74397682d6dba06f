//! HTTP for a slow link: the system's certificates and proxy, and a download that resumes after a cut.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use camino::Utf8Path;
use ureq::http::{Response, StatusCode};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};

use super::archive::LIMIT_BYTES;
use super::folder::{InstallFolder, Installed};
use super::release::{self, SUMS};
use crate::base::{Caller, Error, Notice, Result, Status, files, input, text};

/// How long the other end may be silent. The whole download may take as long as it needs.
const READ_TIMEOUT: Duration = Duration::from_secs(30);
const TEXT_LIMIT_BYTES: u64 = 1 << 20;

/// Installs the archive `name` from the release folder at `url`.
pub fn install(
    folder: InstallFolder,
    caller: Caller,
    url: &str,
    name: &str,
    digest: Option<String>,
) -> Result<Installed> {
    let http = Http::default();
    let sums = format!("{url}/{SUMS}");
    let asset = format!("{url}/{name}");
    caller.tell(Notice::Downloading(asset.clone()));
    let digest = match digest {
        Some(digest) => digest,
        None => release::listed_digest(&http.text(&sums)?, &sums, name)?,
    };
    let archive = folder.download_path(name);
    if release::require_digest(&archive, name, &digest).is_err() {
        http.complete(&asset, &archive, caller)?;
        if let Err(error) = release::require_digest(&archive, name, &digest) {
            files::remove_if_present(&archive)?;
            return Err(error.detail(
                "The download was discarded. If this happens again, take another source.",
            ));
        }
    }
    folder.install(&archive, name)
}

struct Http(Agent);

impl Default for Http {
    #[expect(
        deprecated,
        reason = "ring lacks post-quantum key exchange, which a public download does not need"
    )]
    fn default() -> Self {
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!(
                env!("CARGO_PKG_NAME"),
                "/",
                env!("CARGO_PKG_VERSION")
            ))
            .timeout_connect(Some(READ_TIMEOUT))
            .timeout_per_read(Some(READ_TIMEOUT))
            .timeout_per_write(Some(READ_TIMEOUT));
        Self(config.build().into())
    }
}

impl Http {
    fn text(&self, url: &str) -> Result<String> {
        let read = || {
            self.0
                .get(url)
                .call()?
                .into_body()
                .into_with_config()
                .limit(TEXT_LIMIT_BYTES)
                .read_to_vec()
        };
        input::decode(&read().map_err(|cause| self.failure(url, cause))?, url)
    }

    /// Completes the file at `path`, asking again for as long as each try gets further than the last.
    fn complete(&self, url: &str, path: &Utf8Path, caller: Caller) -> Result<()> {
        let size = || path.metadata().map_or(0, |found| found.len());
        loop {
            let size_before = size();
            let response = self
                .request_from(url, size_before)
                .map_err(|cause| self.failure(url, cause))?;
            let start = if response.status() == StatusCode::PARTIAL_CONTENT {
                size_before
            } else {
                0
            };
            let Some(cause) = save(response.into_body(), url, path, start, caller)? else {
                return Ok(());
            };
            if size() <= size_before {
                let bytes = text::count(size() as usize, "byte");
                return Err(Error::unusable(
                    Status::DownloadCut,
                    format!("the download of {url} broke off after {bytes}: {cause}"),
                ));
            }
        }
    }

    fn request_from(&self, url: &str, offset: u64) -> Result<Response<Body>, ureq::Error> {
        if offset > 0 {
            match self
                .0
                .get(url)
                .header("Range", format!("bytes={offset}-"))
                .call()
            {
                // The range is past the end, so what we have is not the start of this file.
                Err(ureq::Error::StatusCode(416)) => {}
                answer => return answer,
            }
        }
        self.0.get(url).call()
    }

    fn failure(&self, url: &str, cause: ureq::Error) -> Error {
        let error = Error::unusable(
            Status::DownloadFailed,
            format!("cannot download {url}: {cause}"),
        );
        let proxy = self
            .0
            .config()
            .proxy()
            .filter(|proxy| url.parse().is_ok_and(|url| !proxy.is_no_proxy(&url)));
        let error = match proxy {
            Some(proxy) => {
                error.detail(format!("The proxy was {}:{}.", proxy.host(), proxy.port()))
            }
            None => error,
        };
        error.detail(match cause {
            ureq::Error::StatusCode(404) => "Check --version. A mirror needs a folder for each release, like v0.1.1.",
            _ => "Set HTTPS_PROXY, give --mirror URL, or fetch the archive elsewhere and give --from ARCHIVE.",
        })
    }
}

/// Writes `body` from byte `start` of `path`. Returns what cut it short, if the network did.
fn save(
    body: Body,
    url: &str,
    path: &Utf8Path,
    start: u64,
    caller: Caller,
) -> Result<Option<io::Error>> {
    let within_limit = |bytes: u64| match bytes {
        ..=LIMIT_BYTES => Ok(bytes),
        _ => Err(Error::unusable(
            Status::TooLarge,
            format!(
                "{url} is larger than the limit of {} MiB",
                LIMIT_BYTES >> 20
            ),
        )),
    };
    let total = within_limit(start.saturating_add(body.content_length().unwrap_or(0)))?;
    let writing = || format!("cannot write {path}");
    let mut file = File::options()
        .create(true)
        .write(true)
        .append(start > 0)
        .truncate(start == 0)
        .open(path)
        .with_context(writing)?;
    let mut reader = body.into_reader();
    let mut block = vec![0; 64 << 10];
    let mut written = start;
    loop {
        caller.tell(Notice::Progress("downloading", written, total));
        match reader.read(&mut block) {
            Ok(0) => return Ok(None),
            Ok(n) => {
                written = within_limit(written + n as u64)?;
                file.write_all(&block[..n]).with_context(writing)?;
            }
            Err(cause) => return Ok(Some(cause)),
        }
    }
}
