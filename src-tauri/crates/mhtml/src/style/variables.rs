//! Custom properties. A page may have thousands, so each is looked up only when a value asks for it.

use std::rc::Rc;
use std::sync::Arc;

use super::declarations::Declarations;
use crate::base::Budget;

const DEEPEST: usize = 24;
const LONGEST: usize = 2048;

/// The rules of one element that set any, the winning one first, and those of its ancestors.
pub struct Variables {
    pub own: Vec<Arc<Declarations>>,
    pub outer: Option<Rc<Self>>,
}

/// `source` with each `var()` replaced. `None` if one has no value, or needs itself.
pub fn substitute(source: &str, variables: Option<&Variables>, budget: &Budget) -> Option<String> {
    substitute_at(0, source, variables, budget)
}

fn substitute_at(
    depth: usize,
    mut rest: &str,
    variables: Option<&Variables>,
    budget: &Budget,
) -> Option<String> {
    let mut out = String::new();
    if depth > DEEPEST || rest.len() > LONGEST || !budget.spend(4 + rest.len() / 8) {
        return None;
    }
    while let Some((before, call)) = split_at_var(rest) {
        let mut open = 1;
        let end = call.find(|c| {
            open += i32::from(c == '(') - i32::from(c == ')');
            open == 0
        })?;
        let (name, fallback) =
            call[..end].split_once(',').map_or((&call[..end], None), |(a, b)| (a, Some(b)));
        let own = look_up(name.trim(), variables, budget)
            .and_then(|(value, holder)| substitute_at(depth + 1, value, Some(holder), budget));
        let value = own.or_else(|| substitute_at(depth + 1, fallback?, variables, budget))?;
        out.extend([before, &value]);
        if out.len() > LONGEST {
            return None;
        }
        rest = &call[end + 1..];
    }
    Some((out + rest).trim().to_owned())
}

fn look_up<'a>(
    name: &str,
    variables: Option<&'a Variables>,
    budget: &Budget,
) -> Option<(&'a str, &'a Variables)> {
    let all = std::iter::successors(variables, |one| one.outer.as_deref());
    let in_one = |one: &'a Variables| {
        let found = one.own.iter().filter_map(|rule| rule.named.get(name));
        let (value, _) = found.min_by_key(|(_, is_important)| !is_important)?;
        Some((&**value, one)).filter(|(value, _)| !matches!(*value, "inherit" | "unset"))
    };
    let found = all.take_while(|one| budget.spend(2 * one.own.len())).find_map(in_one);
    found.filter(|(value, _)| *value != "initial")
}

/// What stands before the first `var(` and after it. `split_once` takes longer to prepare than to search.
fn split_at_var(source: &str) -> Option<(&str, &str)> {
    let start = source.as_bytes().windows("var(".len()).position(|it| it == b"var(")?;
    Some((&source[..start], &source[start + "var(".len()..]))
}
