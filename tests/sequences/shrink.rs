//! Makes a failing sequence as short and as plain as it can be while it still fails.

use super::step::{Join, Layout, Lead, Operation, Reply, Sequence, Start, Step};

pub fn shrink(mut sequence: Sequence, mut fails: impl FnMut(&Sequence) -> bool) -> Sequence {
    // Long stretches go first, since every try is a whole run.
    for length in [8, 4, 2, 1, 1] {
        let mut end = sequence.steps.len();
        while end >= length {
            let mut shorter = sequence.clone();
            shorter.steps.drain(end - length..end);
            if fails(&shorter) {
                sequence = shorter;
            }
            end -= length;
        }
    }
    let mut attempt = |sequence: &mut Sequence, change: &dyn Fn(&mut Sequence)| {
        let mut changed = sequence.clone();
        change(&mut changed);
        if changed != *sequence && fails(&changed) {
            *sequence = changed;
        }
    };
    attempt(&mut sequence, &|sequence| sequence.max_bytes = None);
    attempt(&mut sequence, &|sequence| sequence.start = Start::Aligned);
    attempt(&mut sequence, &|sequence| sequence.layout = Layout::Top);
    for at in 0..sequence.steps.len() {
        attempt(&mut sequence, &|sequence| {
            sequence.steps[at] = plainer(sequence.steps[at]);
        });
    }
    sequence
}

fn plainer(step: Step) -> Step {
    match step {
        Step::Reply(Reply { flaw, .. }) => Step::Reply(Reply {
            flaw,
            ..Reply::PLAIN
        }),
        Step::Follow(_) => Step::Follow(Lead::Maintain),
        Step::Join(join) => Step::Join(Join {
            operation: Operation::Merge,
            ..join
        }),
        Step::Claim { .. } => Step::Maintain,
        _ => step,
    }
}
