//! A bag of words: how often each term occurs in a text, packed so that the cache can store it as it is.

use bytes::{BufMut, Bytes};

use super::terms::Term;

/// Four bytes hold the number of words. Each distinct term follows in sorted order, as four bytes and a one-byte count.
#[derive(Clone, Debug, Default)]
pub struct Bag(pub Bytes);

impl Bag {
    pub fn of(mut terms: Vec<Term>) -> Self {
        terms.sort_unstable();
        let mut bytes = Vec::new();
        let word_count = terms.iter().filter(|term| term.is_word()).count();
        bytes.put_u32_le(word_count as u32);
        for occurrences in terms.chunk_by(Term::eq) {
            bytes.put_u32_le(occurrences[0].0);
            bytes.put_u8(occurrences.len().try_into().unwrap_or(u8::MAX));
        }
        Self(bytes.into_boxed_slice().into())
    }

    /// The length of the text in words.
    pub fn words(&self) -> f32 {
        let length = self.0.first_chunk().copied().unwrap_or_default();
        u32::from_le_bytes(length) as f32
    }

    /// Each distinct term and how often it occurs, up to 255.
    pub fn counts(&self) -> impl Iterator<Item = (Term, f32)> {
        let (records, _) = self.0.get(4..).unwrap_or_default().as_chunks();
        records.iter().map(|record: &[u8; 5]| {
            let [term @ .., count] = *record;
            (Term(u32::from_le_bytes(term)), count.into())
        })
    }
}
