//! Whether the answer to a request may go to a file.

use std::path::Path;

use grundy_core::{Result, refuse};
use grundy_games::family::Verb;
use grundy_report::output;
use grundy_report::words::quoted;

use super::Request;

impl Request {
    /// Makes sure, before any work, that the answer to `verb` can go to the file at `path`. It is
    /// refused if that file cannot be written, or is one that the request reads, under any name.
    /// Answer the request that is returned, which holds the files that were read to find out.
    pub fn for_output(mut self, verb: Verb, path: impl AsRef<Path>) -> Result<Self> {
        let (path, shown) = (path.as_ref(), path.as_ref().display());
        self.files.keep();
        self.families(verb)?;
        let mut inputs = Vec::from_iter(self.files.kept().into_keys());
        // These games read the files of their position only once they are asked.
        if self.is_standalone() {
            inputs.extend(self.words.iter().skip(1).cloned());
        }
        if let Some(input) = inputs.iter().find(|input| output::is_same_file(input, path)) {
            let input = if input == "-" { "standard input".into() } else { quoted(input) };
            refuse!(
                "writing '{shown}' would overwrite what is read from {input}; name another file"
            );
        }
        if let Err(cause) = output::check_writable(path) {
            refuse!("cannot write '{shown}': {cause}");
        }
        Ok(self)
    }
}
