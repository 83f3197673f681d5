//! The server, started on a free loopback port.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use serde_json::{Value, json};

use crate::run::{Folder, words};

struct Server {
    child: Child,
    address: String,
    folder: Folder,
}

impl Server {
    fn start(options: &str) -> Self {
        let folder = Folder::new();
        let mut child =
            folder.command(&words(&format!("serve --port 0 {options}"))).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { child, address: line.split('/').nth(2).unwrap().into(), folder }
    }

    fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let length = body.len();
        // The server may rightly hang up before it has read everything.
        write!(stream, "{head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}")
            .ok();
        stream
    }

    fn fetch(&self, head: &str, body: &str) -> String {
        let mut response = Vec::new();
        self.send(head, body).read_to_end(&mut response).ok();
        String::from_utf8(response).unwrap()
    }

    fn call(&self, call: &Value) -> Value {
        let response = self.fetch(CALL, &call.to_string());
        // The reply is the last chunk, after those on its progress.
        let reply = response.lines().rfind(|line| line.starts_with('{'));
        serde_json::from_str(reply.expect(&response)).expect(&response)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

const CALL: &str = "POST /call HTTP/1.1\r\nHost: localhost";

fn endless() -> Value {
    json!({"verb": "period", "words": ["octal:0.007"], "to": "3000000"})
}

#[test]
fn the_page_is_on_loopback_under_a_content_security_policy() {
    let server = Server::start("");
    let page = server.fetch("GET / HTTP/1.1\r\nHost: localhost:1", "");
    assert!(server.address.starts_with("127.0.0.1:") && page.contains("<title>Grundy"));
    assert!(page.contains("content-security-policy: default-src 'none'"));
    assert!(
        server
            .fetch("GET /../Cargo.toml HTTP/1.1\r\nHost: localhost", "")
            .starts_with("HTTP/1.1 404")
    );
    let port = server.address.rsplit(':').next().unwrap();
    server.folder.run(&format!("serve --port {port}")).fails(2, &[port, "--port 0"]);
}

#[test]
fn other_sites_and_oversized_calls_are_turned_away() {
    let server = Server::start("");
    let status = |head: &str, body: &str| server.fetch(head, body)[9..12].to_string();
    let cheap = r#"{"verb":"about","words":["nim"]}"#;
    assert_eq!(status(&format!("{CALL}\r\nOrigin: http://localhost"), cheap), "200");
    assert_eq!(status(&format!("{CALL}\r\nOrigin: http://other.example"), cheap), "403");
    assert_eq!(status("POST /call HTTP/1.1\r\nHost: other.example", cheap), "403");
    assert_eq!(status(CALL, &(" ".repeat(1 << 20) + cheap)), "413");
    assert_eq!(status(CALL, r#"{"verb":"period","checkpoint":"c"}"#), "400");
}

#[test]
fn a_call_carries_its_files_and_reads_no_path() {
    let (server, rule) = (Server::start(""), "moves(n) = [n - 1]");
    server.folder.write("r.game", rule);
    let mut call = json!({"verb": "solve", "words": ["r.game", "3"]});
    assert!(server.call(&call)["error"].as_str().unwrap().contains("not sent along"));
    call["files"] = json!({"r.game": rule});
    assert_eq!(server.call(&call)["fields"]["nim_value"], 1);
}

#[test]
fn nothing_in_a_call_is_ignored() {
    let (server, words) = (Server::start(""), ["nim", "3"]);
    for (call, cause) in [
        (json!({"verb": "random", "words": words, "outcomes": true}), "--outcomes has no meaning"),
        (json!({"verb": "random", "words": words, "to": "5"}), "--to has no meaning"),
        (json!({"verb": "play", "words": words, "to": "5"}), "--to has no meaning"),
        (json!({"verb": "solve", "words": words, "play": {}}), "'play' has no meaning"),
        (json!({"verb": "play", "words": words, "play": {"opponent": "easy"}}), "forgiving"),
        (json!({"verb": "gallery", "words": words}), "takes no words"),
    ] {
        let answer = server.call(&call);
        assert!(answer["error"].as_str().is_some_and(|error| error.contains(cause)), "{answer}");
    }
    server.folder.run("serve --port 0 --threads 2").fails(2, &["--threads has no meaning"]);
}

#[test]
fn long_integers_are_sent_as_strings() {
    let answer = Server::start("").call(&json!({"verb": "solve", "words": ["nim", "2^53+1"]}));
    assert_eq!(answer["fields"]["nim_value"], "9007199254740993");
}

#[test]
fn forty_students_get_their_moves_while_another_call_runs_into_its_limit() {
    let server = &Server::start("--time-limit 4");
    std::thread::scope(|scope| {
        let greedy = scope.spawn(|| server.call(&endless()));
        for student in 0..40 {
            scope.spawn(move || {
                let (words, mut lines) =
                    (["take:3".into(), (13 + student % 3).to_string()], Vec::new());
                for left in [12, 8, 4, 0] {
                    lines.push(format!("to {left}"));
                    let game = server
                        .call(&json!({"verb": "play", "words": words, "play": {"lines": lines}}));
                    assert_eq!(game["view"]["position"], (left - 1).max(0).to_string(), "{game}");
                }
            });
        }
        assert_eq!(greedy.join().unwrap()["limit"], true);
    });
}

/// Sends a call, and waits until it has reported its progress.
fn begun(server: &Server, call: &Value) -> TcpStream {
    let stream = server.send(CALL, &call.to_string());
    let mut lines = BufReader::new(&stream).lines();
    assert!(lines.any(|line| line.unwrap().starts_with(r#"{"steps":"#)));
    stream
}

#[test]
fn a_cheap_call_passes_any_number_of_hard_ones() {
    // These would hold every place for longer than a call will wait.
    let server = Server::start("--time-limit 3600");
    let _hard: Vec<_> = (0..24).map(|_| server.send(CALL, &endless().to_string())).collect();
    let _last = begun(&server, &endless());
    let call = json!({"verb": "play", "words": ["take:3", "13"], "play": {"lines": ["1"]}});
    assert_eq!(server.call(&call)["view"]["position"], "11");
}

#[cfg(target_os = "linux")]
#[test]
fn work_stops_when_its_client_goes_away() {
    let server = Server::start("--time-limit 3600");
    let running = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", server.child.id())).unwrap();
        let states = threads.map(|own| std::fs::read_to_string(own.unwrap().path().join("stat")));
        states.flatten().filter(|state| state.contains(") R ")).count()
    };
    let client = begun(&server, &endless());
    assert!(running() > 0);
    drop(client);
    assert!((0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(100));
        running() == 0
    }));
}

#[test]
fn connections_that_ask_for_nothing_make_room_and_are_closed() {
    let server = Server::start("");
    let halves = [
        "",
        "POST /call HT",
        "POST /call HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
    ];
    let connect = |half: &&str| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(half.as_bytes()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream
    };
    let idle = Vec::from_iter(halves.iter().cycle().take(210).map(connect));
    assert_eq!(
        server.call(&json!({"verb": "solve", "words": ["nim", "1"]}))["fields"]["outcome"],
        "N"
    );
    for mut stream in idle {
        let end = stream.read_to_end(&mut Vec::new()).map_err(|error| error.kind());
        assert!(matches!(end, Ok(_) | Err(ErrorKind::ConnectionReset)), "{end:?}");
    }
}

#[test]
fn a_public_url_is_let_in_with_or_without_its_path() {
    let server = Server::start("--public-url https://Games.example:443/maths/grundy");
    let status = |path: &str, host: &str, origin: &str| {
        let head = format!("POST {path} HTTP/1.1\r\nHost: {host}\r\nOrigin: {origin}");
        server.fetch(&head, r#"{"verb":"about","words":["nim"]}"#)[9..12].to_string()
    };
    assert_eq!(status("/call", "games.example", "https://games.example"), "200");
    assert_eq!(status("/maths/grundy/call", "127.0.0.1:1", "https://games.example"), "200");
    assert_eq!(status("/call", "localhost:1", "http://localhost:1"), "200");
    assert_eq!(status("/call", "games.example", "http://games.example"), "403");
    assert_eq!(status("/call", "games.example", "https://other.example"), "403");
    assert_eq!(status("/call", "other.example", "https://games.example"), "403");
    assert!(
        server.fetch("GET /maths/grundy/ HTTP/1.1\r\nHost: games.example", "").contains("<title>")
    );
    server.folder.run("serve --port 0 --public-url games.example").fails(2, &["a whole address"]);
}

#[test]
fn every_file_of_the_page_is_served() {
    let server = Server::start("");
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/page")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let response = server.fetch(&format!("GET /{name} HTTP/1.1\r\nHost: localhost"), "");
        assert!(response.starts_with("HTTP/1.1 200"), "{name}");
    }
}
