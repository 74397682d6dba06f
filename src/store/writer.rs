//! The right to write the index: our OS lock, once dsh-aoci's pid lock is free.
//!
//! The plugin's lock is honoured and never taken. A pid means nothing outside its process namespace,
//! so one that a killed driver left could block the plugin for good.

use std::time::Duration;

use camino::Utf8Path;
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::{Status, process};
use crate::cli::context::Context;
use crate::cli::output;
use crate::store::lock::Lock;
use crate::store::{projects, record, roots};

/// How long a writer waits when the time budget is lifted.
const LONGEST_WAIT: Duration = Duration::from_secs(900);

/// Held until dropped.
#[derive(Debug)]
pub struct Writer {
    _lock: Lock,
}

/// Who is writing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Holder {
    pub name: String,
    /// Whether it looks for new drafts again after it lets go.
    pub drains: bool,
}

impl Writer {
    /// Takes the lock if it is free now. `drains` is the promise of [`Holder::drains`].
    pub fn attempt(ctx: &Context, drains: bool) -> Result<Result<Self, Holder>> {
        let dir = ctx.workspace()?;
        if let Some(name) = plugin(ctx) {
            return Ok(Err(Holder {
                name,
                drains: false,
            }));
        }
        let Some(lock) = Lock::try_for(&dir.join("writer.lock"), Duration::ZERO)? else {
            let unknown = || Holder {
                name: "another aoci-driver".into(),
                drains: false,
            };
            return Ok(Err(
                record::load_cache(&dir.join("writer.json")).unwrap_or_else(unknown)
            ));
        };
        let agent = ctx
            .settings
            .agent
            .as_ref()
            .map(|agent| format!("agent {agent}, "))
            .unwrap_or_default();
        let name = format!(
            "aoci-driver ({agent}pid {}, since {})",
            std::process::id(),
            crate::base::clock::timestamp()
        );
        record::save(&dir.join("writer.json"), &Holder { name, drains })?;
        Ok(Ok(Self { _lock: lock }))
    }

    /// Waits for the lock, saying for whom. Half the time budget is left for the work.
    pub fn wait(ctx: &Context) -> Result<Self> {
        let holder = match Self::attempt(ctx, false)? {
            Ok(writer) => return Ok(writer),
            Err(holder) => holder.name,
        };
        output::notice(
            ctx,
            &format!("waiting for {holder}, which is writing the index"),
        );
        let patience = ctx.time_left().map_or(LONGEST_WAIT, |left| left / 2);
        let taken = process::poll(patience, || {
            Self::attempt(ctx, false).map(Result::ok).transpose()
        });
        taken.unwrap_or_else(|| {
            Err(Error::no(
                Status::WriterBusy,
                format!("{holder} is still writing the index"),
            ))
        })
    }
}

/// The dsh-aoci process that holds this repository's lock, by the plugin's own test.
fn plugin(ctx: &Context) -> Option<String> {
    let root = roots::shared(&ctx.settings)?;
    let slug = projects::slug_among(&projects::load(&root).unwrap_or_default(), ctx.repo().ok()?);
    let pid = pid_in(&root.dir.join("locks").join(format!("{slug}.lock")))?;
    (pid != std::process::id() && process::is_alive(pid)).then(|| format!("dsh-aoci (pid {pid})"))
}

fn pid_in(file: &Utf8Path) -> Option<u32> {
    serde_json::from_slice::<serde_json::Value>(&std::fs::read(file).ok()?).ok()?["pid"]
        .as_u64()?
        .try_into()
        .ok()
}
