//! Running the binary.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// Splits a line at spaces, keeping together what stands in single quotes.
pub fn words(line: &str) -> Vec<&str> {
    let pieces = line.split('\'').enumerate();
    pieces
        .flat_map(
            |(at, piece)| {
                if at % 2 == 0 { piece.split_whitespace().collect() } else { vec![piece] }
            },
        )
        .collect()
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names of the files in it, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.0).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    /// A shell's command, in which `"$0"` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_grundy")]).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The command, with all three streams piped.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_grundy"));
        command.args(arguments).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        finish(&mut self.command(&words(line)), "")
    }
}

pub fn finish(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    // The program may rightly end before it has read everything.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    child.wait_with_output().unwrap().into()
}

impl From<Output> for Run {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code(), out, err }
    }
}

pub fn grundy(line: &str) -> Run {
    Folder::new().run(line)
}

/// The catalogue's entry of each family and short name.
pub fn games() -> Vec<Value> {
    serde_json::from_value(grundy("games --json").json()["games"].take()).unwrap()
}

/// The arguments of each example in an entry of the catalogue.
pub fn examples(game: &Value) -> Vec<Vec<String>> {
    serde_json::from_value(game["examples"].clone()).unwrap()
}

pub fn typing(line: &str, input: &str) -> Run {
    finish(&mut Folder::new().command(&words(line)), input)
}

impl Run {
    /// The output of a run that must have answered.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// Checks the exit status, that nothing was printed, and that the message has these words.
    #[track_caller]
    pub fn fails(&self, status: i32, message: &[&str]) {
        assert!(self.status == Some(status) && self.out.is_empty(), "{self:?}");
        assert!(message.iter().all(|word| self.err.contains(word)), "{self:?}");
    }
}
