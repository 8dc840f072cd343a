//! Weighs what speaks for an author or a day. A wrong one is worse than none, so it takes enough points.

/// What may be true of a candidate, and the points that it then gets.
pub type Sign<Test> = (&'static str, i32, Test);

/// A candidate with so many points is given. `make corpus` checks how often that is right.
const ENOUGH: i32 = 11;

pub struct Candidate<T> {
    pub value: T,
    pub points: i32,
}

/// The sum for the signs that hold.
pub fn points<Test>(signs: &[Sign<Test>], holds: impl Fn(&Test) -> bool) -> i32 {
    signs.iter().filter(|(_, _, test)| holds(test)).map(|(_, points, _)| points).sum()
}

/// The first of those with the most points, if they are enough.
pub fn best<T>(candidates: Vec<Candidate<T>>) -> Option<T> {
    let best = candidates.into_iter().rev().max_by_key(|one| one.points)?;
    (best.points >= ENOUGH).then_some(best.value)
}
