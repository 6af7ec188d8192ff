//! The pools of a package, filled a variant at a time. Their XML and images wait in a spool.

use std::collections::{BTreeMap, btree_map};
use std::io;

use sha2::{Digest, Sha256};

use crate::exact::Rational;
use crate::render::spool::{Slot, Spool};

/// No file of a package is larger. It is under PHP's stock limit on an upload, which is 2 MiB.
pub const LARGEST_FILE: usize = 2_000_000;
/// The bytes of one variant's entries, which are in memory together.
pub const LARGEST_VARIANT: usize = 20 * LARGEST_FILE;
/// Both systems keep 255 characters of a name, and a version follows the title.
const LONGEST_TITLE: usize = 200;

/// One variant's contribution to one pool. Every variant has the same pools in the same order.
pub struct Entry {
    pub(super) pool: Pool,
    pub(super) form: String,
    pub(super) xml: String,
    /// By name, the images that are not inside `xml`.
    pub(super) images: Vec<(String, Vec<u8>)>,
}

impl Entry {
    pub(super) fn bytes(&self) -> usize {
        self.xml.len() + self.images.iter().map(|(_, image)| image.len()).sum::<usize>()
    }
}

pub struct Pool {
    pub name: String,
    pub marks: Rational,
}

#[derive(Default)]
pub struct Variant {
    pub form: String,
    /// Its XML for each pool.
    pub entries: Vec<Slot>,
    pub images: BTreeMap<String, Slot>,
}

pub struct Pools {
    pub title: String,
    pub pools: Vec<Pool>,
    pub variants: Vec<Variant>,
    pub spool: Spool,
    contents: Sha256,
}

impl Pools {
    pub fn new(title: &str, spool: Spool) -> Self {
        let contents = Sha256::new_with_prefix(title);
        let title = match title.char_indices().nth(LONGEST_TITLE) {
            Some((end, _)) => [&title[..end], "…"].concat(),
            None => title.to_owned(),
        };
        Self { title, pools: Vec::new(), variants: Vec::new(), spool, contents }
    }

    pub fn add(&mut self, entries: Vec<Entry>) -> io::Result<()> {
        let mut variant = Variant::default();
        for Entry { pool, form, xml, images } in entries {
            self.contents.update(&form);
            variant.form = form;
            self.contents.update(&pool.name);
            self.contents.update(&xml);
            if self.variants.is_empty() {
                self.pools.push(pool);
            }
            variant.entries.push(self.spool.put(xml)?);
            for (name, image) in images {
                if let btree_map::Entry::Vacant(new) = variant.images.entry(name) {
                    new.insert(self.spool.put(image)?);
                }
            }
        }
        self.variants.push(variant);
        Ok(())
    }

    /// A code that changes with anything in the package, and so keeps two imports apart. `part`
    /// tells the quizzes of one package apart too.
    pub fn version(&self, part: &str) -> String {
        let digest = self.contents.clone().chain_update(part).finalize();
        format!("{:08x}", u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]))
    }
}
