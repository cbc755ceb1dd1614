//! Reading inputs, and writing outputs whole or not at all. The path `-` is the standard stream.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::Path;

use bytes::Bytes;
use shirr::ir::Source;

use crate::Failure;

const BUFFER_BYTES: usize = 1 << 16;

fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// The text of a program.
pub(crate) fn read(path: &Path) -> Result<Source, Failure> {
    let source = if is_stream(path) {
        if io::stdin().is_terminal() {
            _ = writeln!(io::stderr(), "Reading from the terminal; Ctrl-D ends the input.");
        }
        read_to_end(io::stdin()).map(|text| Source::new("<stdin>", text))
    } else {
        File::open(path).and_then(map).map(|text| Source::new(&path.to_string_lossy(), text))
    };
    source.map_err(Failure::file("read", path))
}

fn read_to_end(mut stream: impl Read) -> io::Result<Bytes> {
    let mut text = Vec::new();
    stream.read_to_end(&mut text)?;
    Ok(text.into())
}

#[expect(unsafe_code, reason = "mapping spares a copy of the weights, which are most of a model")]
fn map(file: File) -> io::Result<Bytes> {
    if !file.metadata()?.is_file() {
        return read_to_end(file);
    }
    // SAFETY: the map is only read, and `write` replaces a file instead of changing it.
    Ok(Bytes::from_owner(unsafe { memmap2::Mmap::map(&file) }?))
}

/// Lets `fill` write `path`. If it fails, a file that was there stays as it was.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let failed = Failure::file("write", path);
    let fill_buffered = |sink: &mut dyn Write| {
        let mut buffer = BufWriter::with_capacity(BUFFER_BYTES, sink);
        fill(&mut buffer)?;
        buffer.flush().map_err(&failed)
    };
    // These names may lead to a file that the shell has opened, which is not ours to replace.
    if is_stream(path) || path == Path::new("/dev/stdout") {
        return fill_buffered(&mut io::stdout().lock());
    }
    if path == Path::new("/dev/stderr") {
        return fill_buffered(&mut io::stderr());
    }
    if path.starts_with("/dev/fd") {
        return fill_buffered(&mut File::options().append(true).open(path).map_err(&failed)?);
    }
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fill_buffered(&mut File::create(path).map_err(&failed)?);
    }
    // Through a symbolic link, it is the file that is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).map_err(&failed)?;
    let folder = target.parent().unwrap_or(&target);
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
    let mut draft = draft.map_err(&failed)?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions()).map_err(&failed)?;
    }
    fill_buffered(draft.as_file_mut())?;
    draft.persist(&target).map(drop).map_err(|error| failed(error.error))
}

/// Writes `contents` as [`write()`] does.
pub(crate) fn write_all(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    write(path, |out| out.write_all(contents.as_ref()).map_err(Failure::file("write", path)))
}
