//! `install-aoci` against a release host on loopback.

use super::archives::Member;
use super::archives::pack;
use super::archives::sum;
use super::from_archive::PROGRAM;
use super::from_archive::assert_installed;
use super::from_archive::assert_untouched;
use super::from_archive::machine;
use super::host::Host;
use super::release::{DEFAULT_VERSION, FILE_NAME, asset_name};
use crate::support::World;
use crate::support::sha256;

struct Release {
    w: World,
    host: Host,
    /// The archive's path on the host.
    asset: String,
}

fn release(version: &str) -> Release {
    let (w, host, name) = (machine(), Host::start(), asset_name(version));
    let archive = pack(&name, &[Member::File(FILE_NAME, &PROGRAM)]);
    host.put(
        &format!("/v{version}/SHA256SUMS"),
        sum(&format!("{name}.sbom.json"), b"sbom") + &sum(&name, &archive),
    );
    let asset = format!("/v{version}/{name}");
    host.put(&asset, archive);
    w.set_env("AOCI_DRIVER_MIRROR", &host.url);
    w.unset_env("AOCI_DRIVER_OFFLINE");
    Release { w, host, asset }
}

impl Release {
    /// Where each request for the archive began, since the last look.
    fn offsets(&self) -> Vec<usize> {
        let requests = std::mem::take(&mut self.host.state().requests);
        let ranges = requests
            .iter()
            .filter_map(|request| request.strip_prefix(&format!("GET {}", self.asset)));
        ranges
            .map(|range| {
                range
                    .strip_prefix(" from ")
                    .map_or(0, |from| from.parse().unwrap())
            })
            .collect()
    }
}

#[test]
fn a_named_version_is_installed_through_redirects() {
    let Release { w, host, .. } = release("0.2.0-rc4");
    let mirror = format!("{}/moved/", host.url);
    let reply = w
        .run([
            "install-aoci",
            "--version",
            "v0.2.0-rc4",
            "--mirror",
            &mirror,
            "--json",
        ])
        .exits(0)
        .json();
    assert_eq!(
        (&reply["status"], &reply["licence"]),
        (&"installed".into(), &"FSL-1.1-MIT".into())
    );
    assert_eq!(reply["sha256"], sha256(&*PROGRAM));
    assert_eq!(host.state().requests[0], "GET /moved/v0.2.0-rc4/SHA256SUMS");
    assert_installed(&w);
}

#[test]
fn a_cut_download_goes_on_where_it_stopped() {
    let r = release(DEFAULT_VERSION);
    r.host.state().cuts = [1000, 500, 0].into();
    let cut =
        r.w.run(["install-aoci", "--mirror", &format!("{}/moved", r.host.url)]);
    cut.exits(3).says("broke off after 1,500 bytes");
    assert_untouched(&r.w);
    assert_eq!(r.offsets(), [0, 1000, 1500]);

    r.w.next(&cut).run().exits(0).says("/moved/");
    assert_installed(&r.w);
    assert_eq!(r.offsets(), [1500]);
}

#[test]
fn a_host_without_ranges_is_read_from_the_start_and_not_forever() {
    let r = release(DEFAULT_VERSION);
    r.host.state().ignores_ranges = true;
    r.host.state().cuts = [1000, 1000].into();
    r.w.run(["install-aoci"])
        .exits(3)
        .says("broke off after 1,000 bytes");
    r.w.run(["install-aoci"]).exits(0);
    assert_installed(&r.w);
}

#[test]
fn a_bad_download_is_discarded() {
    let r = release(DEFAULT_VERSION);
    let good = r
        .host
        .state()
        .files
        .insert(r.asset.clone(), b"something else".into())
        .unwrap();
    r.w.run(["install-aoci"])
        .exits(3)
        .says("does not have the expected SHA-256");
    assert_untouched(&r.w);

    r.host.put(&r.asset, good);
    r.w.run(["install-aoci"]).exits(0);
    assert_eq!(r.offsets(), [0, 0]);
}

#[test]
fn a_given_digest_outranks_the_mirror() {
    let Release { w, host, asset } = release(DEFAULT_VERSION);
    w.run(["install-aoci", "--sha256", &sha256("what was published")])
        .exits(3)
        .says("expected SHA-256");
    assert_eq!(host.state().requests, [format!("GET {asset}")]);
    assert_untouched(&w);
}

#[test]
fn an_unknown_version_and_a_huge_file_are_refused() {
    let Release { w, host, .. } = release(DEFAULT_VERSION);
    w.run(["install-aoci", "--version", "9.9.9"])
        .exits(3)
        .says("v9.9.9/SHA256SUMS")
        .says("404")
        .says("Check --version");
    host.state().claimed_length = Some(1 << 40);
    w.run(["install-aoci"])
        .exits(3)
        .says("larger than the limit of 256 MiB");
    assert_untouched(&w);
}

#[test]
fn offline_makes_no_request_and_names_the_files_to_fetch() {
    let Release { w, host, asset } = release(DEFAULT_VERSION);
    w.set_env("AOCI_DRIVER_OFFLINE", "1");
    let run = w.run(["install-aoci"]);
    run.exits(3)
        .says("AOCI_DRIVER_OFFLINE is set")
        .says(format!("{}{asset}\n", host.url))
        .says("--from FILE");
    assert!(host.state().requests.is_empty());
}

#[test]
fn no_other_command_downloads() {
    let Release { w, host, .. } = release(DEFAULT_VERSION);
    w.remove(super::from_archive::program_path(&w));
    w.init();
    for command in ["verify", "init", "doctor"] {
        w.run([command]).says("install-aoci");
    }
    assert!(host.state().requests.is_empty());
}

#[test]
fn proxy_variables_are_honoured() {
    let (Release { w, host, .. }, proxy) = (release(DEFAULT_VERSION), Host::start());
    proxy.state().files = host.state().files.clone();
    w.set_env("HTTP_PROXY", &proxy.url);
    w.run(["install-aoci"]).exits(0);
    assert_eq!(
        proxy.state().requests[0],
        host.url.replace("http://", "CONNECT ")
    );
    assert!(host.state().requests.is_empty());

    w.cmd(["install-aoci"])
        .env("NO_PROXY", "127.0.0.1")
        .run()
        .exits(0);
    assert_eq!(host.state().requests.len(), 2);
}
