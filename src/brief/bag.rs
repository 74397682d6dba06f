//! How often a text has each term, in the form that the cache keeps.

use bytes::{BufMut, Bytes};

use super::terms::Term;

/// The number of words in four bytes. Then, in the terms' order, four bytes for each term and one for its count.
#[derive(Clone, Debug, Default)]
pub struct Bag(pub Bytes);

impl Bag {
    pub fn of(mut terms: Vec<Term>) -> Self {
        terms.sort_unstable();
        let mut bytes = Vec::new();
        bytes.put_u32_le(terms.iter().filter(|term| term.is_word()).count() as u32);
        for same in terms.chunk_by(Term::eq) {
            bytes.put_u32_le(same[0].0);
            bytes.put_u8(same.len().try_into().unwrap_or(u8::MAX));
        }
        Self(bytes.into_boxed_slice().into())
    }

    /// The length of the text.
    pub fn words(&self) -> f32 {
        let length = self.0.first_chunk().copied().unwrap_or_default();
        u32::from_le_bytes(length) as f32
    }

    pub fn counts(&self) -> impl Iterator<Item = (Term, f32)> {
        let (records, _) = self.0.get(4..).unwrap_or_default().as_chunks();
        let read =
            |&[a, b, c, d, count]: &[u8; 5]| (Term(u32::from_le_bytes([a, b, c, d])), count.into());
        records.iter().map(read)
    }
}
