//! Installs the bundle into a DSH profile, and takes it out again.
//!
//! There is one copy, under DSH's home, and each profile links to it. So an upgrade rewrites that
//! copy and needs neither DSH nor pnpm.

use anyhow::Context as _;
use camino::{Utf8Path, Utf8PathBuf};

use crate::base::error::{Error, Result};
use crate::base::next::{Next, Program};
use crate::base::{Status, files};
use crate::cli::context::Context;
use crate::cli::output::Report;
use crate::hosts::dsh::profile::Profile;
use crate::hosts::dsh::program::{Dsh, Row};
use crate::hosts::dsh::{package, preset, program as dsh};

/// The predecessor, whose prompt section tells agents to use its own tools.
const PLUGIN: &str = "dsh-aoci";

pub struct Setup<'a> {
    ctx: &'a Context,
    home: Utf8PathBuf,
    copy: Utf8PathBuf,
    profile: Profile,
}

impl<'a> Setup<'a> {
    pub fn new(ctx: &'a Context, profile: Option<&str>) -> Result<Self> {
        let unknown = || {
            Error::usage(
                Status::NoDshHome,
                "DSH's home is unknown: neither DSH_HOME nor HOME is set",
            )
        };
        let super::Home {
            dir: home,
            profile: own,
        } = super::Home::of(&ctx.settings.env).ok_or_else(unknown)?;
        let profile = Profile::choose(&home, profile.or(own.as_deref()))?;
        Ok(Self {
            ctx,
            copy: home.join("aoci-driver").join("bundle"),
            home,
            profile,
        })
    }

    pub fn install(&self) -> Result<Report> {
        let Self { profile, copy, .. } = self;
        let name = &profile.name;
        let listed = profile.manifest()?.has_bundle();
        let driver = std::env::current_exe()
            .and_then(files::real_path)
            .context("cannot find this program")?;
        let changed = package::write(copy)? | package::record_driver(copy, &driver)?;
        let linked = listed && profile.links_to(copy);

        let add = dsh::plugin_args(name, "add", &format!("link:{}", files::portable(copy)));
        if !linked && profile.is_desktop() {
            return Ok(self.desktop_steps(
                &format!("choose Add plugin, enter {copy} and enable it"),
                &add,
            ));
        }
        if !linked {
            self.dsh(&add)?.run(&add)?;
        }
        self.check_composition()?;

        let report = match (linked, changed) {
            (true, false) => self.report(
                Status::Unchanged,
                format!("the bundle is already installed in profile {name}"),
            ),
            (true, true) => self.report(
                Status::Updated,
                format!("updated the bundle in profile {name}; restart DSH"),
            ),
            (false, _) => self.report(
                Status::Installed,
                format!("installed the bundle in profile {name}; restart DSH"),
            ),
        };
        if profile.manifest()?.loads(PLUGIN) {
            self.ctx.note(format!(
                "{PLUGIN} is loaded too, so agents get the instructions of both"
            ));
        }
        Ok(report
            .line(format!("bundle: {copy}"))
            .line(format!("driver: {driver}"))
            .field("driver", driver))
    }

    pub fn uninstall(&self) -> Result<Report> {
        let name = &self.profile.name;
        let installed = self.profile.manifest()?.has_bundle();
        let remove = dsh::plugin_args(name, "remove", package::NAME);
        if installed && self.profile.is_desktop() {
            let steps = self.desktop_steps(&format!("remove {}", package::NAME), &remove);
            return Ok(steps.line("Then run this command again, to remove the bundle's files."));
        }
        let report = if installed {
            self.dsh(&remove)?.run(&remove)?;
            self.report(
                Status::Uninstalled,
                format!("removed the bundle from profile {name}; restart DSH"),
            )
        } else {
            self.report(
                Status::Unchanged,
                format!("the bundle is not installed in profile {name}"),
            )
        };

        // DSH does not boot with a link that leads nowhere, so an unreadable profile counts as a user.
        let uses = |profile: &Profile| {
            !profile
                .manifest()
                .is_ok_and(|manifest| !manifest.has_bundle())
        };
        let users: Vec<_> = Profile::all(&self.home)
            .into_iter()
            .filter(uses)
            .map(|profile| profile.name)
            .collect();
        if !users.is_empty() {
            return Ok(report.line(format!("kept its files for: {}", users.join(", "))));
        }
        remove_copy(&self.copy)?;
        Ok(report.lines(
            preset::remove(&self.home)?.map(|folder| format!("kept {folder}, which was edited")),
        ))
    }

    /// Fails unless DSH will load the bundle at its next start.
    fn check_composition(&self) -> Result<()> {
        let name = &self.profile.name;
        let off = |cause: &str| {
            Error::no(
                Status::BundleOff,
                format!("the bundle is in profile {name}, but {cause}"),
            )
        };
        if !self.profile.manifest()?.loads(package::NAME) {
            return Err(off("DSH does not load it").detail("Switch it on in DSH's Plugins page."));
        }
        // No command prints the desktop profile's configuration.
        let Some(dsh) =
            Dsh::find(&self.ctx.settings.env, &self.home).filter(|_| !self.profile.is_desktop())
        else {
            self.ctx.note(
                "the composed configuration is unchecked, because no dsh command can print it",
            );
            return Ok(());
        };
        let (cause, remedy) = match dsh.row(name)? {
            Row::Active => return Ok(()),
            Row::Disabled => ("a patch disables it", "Remove `disabled: true` from"),
            Row::Absent => ("the composed configuration lacks it", "Look for"),
        };
        let places = format!("cordis.patch.yml of the profile or of {}", self.home);
        Err(off(cause).detail(format!("{remedy} the row `{}` in {places}.", dsh::ROW)))
    }

    /// DSH's command line; the error gives `args` for the user to run.
    fn dsh(&self, args: &[String]) -> Result<Dsh> {
        Dsh::find(&self.ctx.settings.env, &self.home).ok_or_else(|| {
            Error::unusable(
                Status::DshMissing,
                format!("dsh is not on PATH, and has not run in {}", self.home),
            )
            .detail(format!(
                "Put it on PATH, or run this the way you start DSH: {}",
                self.spell(args)
            ))
            .detail("For the Desktop app, add --profile desktop.")
        })
    }

    fn desktop_steps(&self, on_the_page: &str, args: &[String]) -> Report {
        self.report(Status::NeedsPerson, "the Desktop app manages its own profile, so this needs a person")
            .line(format!("In the app's Plugins page, {on_the_page}, then restart the app."))
            .line("Or install the app's own dsh (Manage dsh Command in its menu), quit the app fully, and run:")
            .line(format!("  {}", self.spell(args)))
    }

    fn spell(&self, args: &[String]) -> String {
        self.ctx.spell(&Next::new(
            Program::Other,
            ["dsh"].into_iter().chain(args.iter().map(String::as_str)),
        ))
    }

    fn report(&self, status: Status, verdict: impl Into<String>) -> Report {
        Report::done(status, verdict)
            .field("profile", &self.profile.name)
            .field("bundle", &self.copy)
    }
}

fn remove_copy(copy: &Utf8Path) -> Result<()> {
    files::if_present(std::fs::remove_dir_all(copy))
        .with_context(|| format!("cannot remove {copy}"))?;
    Ok(())
}
