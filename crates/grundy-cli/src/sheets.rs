//! `drill --sheet`: the worksheets on standard output, and their key there or in a file.

use grundy::{Budget, SheetPart, Verb, Worksheets};

use crate::args::DrillArgs;
use crate::failure::{Failure, SUCCESS, Status};
use crate::output;
use crate::watch::with_progress;

pub fn run(drill: &DrillArgs, json: bool, budget: &Budget) -> Result<Status, Failure> {
    let (mut request, key) = (drill.game.request(budget), drill.key.as_deref());
    if !drill.game.words.is_empty() {
        request = output::checked(request, Verb::Drill, key)?;
    }
    let sheets = with_progress(budget, || Worksheets::new(&request, &drill.options()))?;
    let write = |path, text: String| {
        output::stream(path, budget, |out| Ok(out.write_all(text.as_bytes())?))
    };
    let part = |part| sheets.text(drill.format(), part);
    match key.filter(|&path| path != "-") {
        _ if json => write(None, format!("{}\n", sheets.fields()))?,
        None => write(None, part(SheetPart::Both))?,
        key => write(key, part(SheetPart::Key))
            .and_then(|()| write(None, part(SheetPart::Questions)))?,
    }
    Ok(SUCCESS)
}
