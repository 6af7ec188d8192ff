//! An author's own picture, or *image*.
//!
//! It travels inside its prose, as a `data:` address. So it goes wherever the prose goes and nowhere
//! else: into a saved variant, and from an `answer` only into a key.

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use sha2::{Digest, Sha256};

use crate::diagnostic::Diagnostic;

/// In prose, this comes before the rest of an image's address.
const START: &str = "](data:";
/// In a file's name, this comes before the digest of its contents.
const MARK: &str = "picture-";

#[derive(Clone, Debug)]
pub struct Image {
    /// The author's file, for messages. No page shows it, since it may give an answer away.
    pub name: String,
    pub kind: ImageKind,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageKind {
    Png,
    Jpeg,
    Svg,
    Pdf,
}

impl ImageKind {
    const ALL: [Self; 4] = [Self::Png, Self::Jpeg, Self::Svg, Self::Pdf];

    /// Its media type, and the ending of its files.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Png => ("image/png", "png"),
            Self::Jpeg => ("image/jpeg", "jpg"),
            Self::Svg => ("image/svg+xml", "svg"),
            Self::Pdf => ("application/pdf", "pdf"),
        }
    }
}

impl Image {
    pub fn from_address(address: &str) -> Option<Self> {
        let (head, encoded) = address.strip_prefix("data:")?.split_once(";base64,")?;
        let (media, name) = head.split_once(";name=").unwrap_or((head, "data"));
        Some(Self {
            name: percent_decode_str(name).decode_utf8_lossy().into_owned(),
            kind: ImageKind::ALL.into_iter().find(|kind| kind.names().0 == media)?,
            bytes: BASE64_STANDARD.decode(encoded).ok()?,
        })
    }

    /// For a page.
    pub fn address(&self) -> String {
        self.address_with("")
    }

    /// For prose.
    pub fn named_address(&self) -> String {
        self.address_with(&format!(";name={}", utf8_percent_encode(&self.name, NON_ALPHANUMERIC)))
    }

    fn address_with(&self, parameter: &str) -> String {
        let mut address = format!("data:{}{parameter};base64,", self.kind.names().0);
        BASE64_STANDARD.encode_string(&self.bytes, &mut address);
        address
    }

    /// The name of its file beside a page whose files start with `stem`. Only equal images share one.
    pub fn file_name(&self, stem: &str) -> String {
        let dot = if stem.is_empty() { "" } else { "." };
        format!("{stem}{dot}{MARK}{}.{}", digest(&self.bytes), self.kind.names().1)
    }

    /// The digest in a name that `file_name` gave.
    #[cfg(feature = "cli")]
    pub fn digest_in(file_name: &str) -> Option<&str> {
        let digest = file_name.rsplit('.').nth(1)?.strip_prefix(MARK)?;
        Some(digest).filter(|digest| digest.len() == 24)
    }

    /// Refuses the one kind of image that a format cannot show.
    pub fn check_is_not(&self, kind: ImageKind, format: &str) -> Result<(), Diagnostic> {
        if self.kind != kind {
            return Ok(());
        }
        let (name, kind) = (&self.name, kind.names().1.to_uppercase());
        let problem =
            Diagnostic::error(format!("{format} cannot show `{name}`, a picture in {kind}"));
        Err(problem.hint("save it as PNG, which every format can show"))
    }

    /// Prose with each image's address emptied, which leaves only its description on a page.
    pub fn strip(prose: &str) -> String {
        let is_address = |c: char| c.is_ascii_alphanumeric() || "+/=;,%".contains(c);
        let mut pieces = prose.split(START);
        let first = pieces.next();
        let rest = pieces.map(|piece| piece.trim_start_matches(is_address));
        Vec::from_iter(first.into_iter().chain(rest)).join(START)
    }
}

/// Stands for a file's contents in its name.
pub fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}
