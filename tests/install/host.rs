//! A release host on loopback, which is also a proxy for itself and can break its transfers.

use std::{
    collections::{HashMap, VecDeque},
    io::{self, BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex, MutexGuard},
    thread,
};

pub struct Host {
    pub url: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
pub struct State {
    pub files: HashMap<String, Vec<u8>>,
    /// For each coming transfer of an archive, the bytes after which it breaks.
    pub cuts: VecDeque<usize>,
    pub ignores_ranges: bool,
    pub claimed_length: Option<u64>,
    /// `GET /path`, followed by `from N` for a range, or `CONNECT host:port`.
    pub requests: Vec<String>,
}

impl Host {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let host = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            state: Arc::default(),
        };
        let state = Arc::clone(&host.state);
        // A client that hangs up early is the test's business, not the host's.
        thread::spawn(move || {
            listener
                .incoming()
                .flatten()
                .for_each(|stream| drop(answer(&stream, &state)))
        });
        host
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn put(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.state().files.insert(path.to_owned(), bytes.into());
    }
}

fn answer(mut stream: &TcpStream, state: &Mutex<State>) -> io::Result<()> {
    let head: Vec<_> = BufReader::new(stream)
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
        .collect();
    let request = head
        .first()
        .and_then(|line| line.rsplit_once(' '))
        .map_or("", |(request, _)| request);
    let from = head.iter().find_map(|line| {
        line.to_lowercase()
            .strip_prefix("range: bytes=")?
            .strip_suffix('-')?
            .parse()
            .ok()
    });
    state
        .lock()
        .unwrap()
        .requests
        .push(from.map_or(request.into(), |from: usize| {
            format!("{request} from {from}")
        }));
    let Some(path) = request.strip_prefix("GET ") else {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        return answer(stream, state);
    };
    let mut reply = |status: &str, length: u64, body: &[u8]| {
        write!(
            stream,
            "HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
        )?;
        stream.write_all(body)
    };
    // GitHub answers every download with a redirect.
    if let Some(target) = path.strip_prefix("/moved") {
        return reply(&format!("302 Found\r\nLocation: {target}"), 0, b"");
    }
    let mut state = state.lock().unwrap();
    let Some(file) = state.files.get(path).cloned() else {
        return reply("404 Not Found", 0, b"");
    };
    let (status, body) = match from.filter(|_| !state.ignores_ranges) {
        Some(from) if from >= file.len() => return reply("416 Range Not Satisfiable", 0, b""),
        Some(from) => ("206 Partial Content", &file[from..]),
        None => ("200 OK", &file[..]),
    };
    if path.ends_with("SHA256SUMS") {
        return reply(status, body.len() as u64, body);
    }
    let sent = state.cuts.pop_front().unwrap_or(body.len());
    reply(
        status,
        state.claimed_length.unwrap_or(body.len() as u64),
        &body[..sent],
    )
}
