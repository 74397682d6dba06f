//! The `aoci-driver` program. Everything it does is in the library.

fn main() -> std::process::ExitCode {
    aoci_driver::run(std::env::args_os().collect()).into()
}
