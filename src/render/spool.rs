//! A *spool* holds texts until a file with every variant is put together. The caller supplies its
//! space, so that a large exam can wait outside memory.

use std::io::{self, Read, Seek, SeekFrom, Write};

/// Empty scratch space from the caller, such as a temporary file or a buffer.
pub trait Scratch: Read + Write + Seek + Send {}

impl<T: Read + Write + Seek + Send> Scratch for T {}

pub struct Spool {
    scratch: Box<dyn Scratch>,
    end: u64,
}

/// Where one text is in its spool.
#[derive(Clone, Copy)]
pub struct Slot {
    start: u64,
    pub length: usize,
}

impl Spool {
    pub fn new(scratch: impl Scratch + 'static) -> Self {
        Self { scratch: Box::new(scratch), end: 0 }
    }

    pub(super) fn put(&mut self, text: impl AsRef<[u8]>) -> io::Result<Slot> {
        let slot = Slot { start: self.end, length: text.as_ref().len() };
        self.scratch.seek(SeekFrom::Start(slot.start))?;
        self.scratch.write_all(text.as_ref())?;
        self.end += slot.length as u64;
        Ok(slot)
    }

    pub(super) fn text(&mut self, slot: Slot) -> io::Result<String> {
        String::from_utf8(self.bytes(slot)?).map_err(io::Error::other)
    }

    pub(super) fn copy(&mut self, slot: Slot, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.bytes(slot)?)
    }

    fn bytes(&mut self, slot: Slot) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; slot.length];
        self.scratch.seek(SeekFrom::Start(slot.start))?;
        self.scratch.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
