//! Finds a script's syntax error by compiling it. Nothing is evaluated.

use tabwarden_access::{Access, Result, Thrown};

/// A script may use top-level `await`, which Chromium can run and cannot merely compile. So such a
/// script is compiled twice: in an async function, which checks its `await`s, and without them,
/// which checks what a function would let through, such as a top-level `return`.
pub async fn check(access: &Access, target: Option<&str>, source: &str) -> Result<Option<Thrown>> {
    let error = access.compile(target, source).await?;
    if error.is_none() || !source.contains("await") {
        return Ok(error);
    }
    let in_function = access
        .compile(target, &format!("(async () => {{{source}\n}})"))
        .await?;
    let without = access.compile(target, &without_await(source)).await?;
    // An error at the end of the source reads best where no brace was added after it.
    let is_earlier = |error: &Thrown| {
        without
            .as_ref()
            .is_none_or(|other| error.line_number < other.line_number)
    };
    Ok(in_function.filter(is_earlier).or(without))
}

/// Puts an operator of the same precedence in place of each `await`, and drops that of `for await`.
/// It changes strings and comments too, which does not matter to their syntax.
fn without_await(source: &str) -> String {
    let is_name = |c: char| c.is_alphanumeric() || "_$".contains(c);
    let (mut result, mut copied) = (String::with_capacity(source.len()), 0);
    for (start, word) in source.match_indices("await") {
        let (before, after) = (&source[..start], &source[start + word.len()..]);
        if before.ends_with(is_name) || after.starts_with(is_name) {
            continue;
        }
        let is_loop = before
            .trim_end()
            .strip_suffix("for")
            .is_some_and(|rest| !rest.ends_with(is_name))
            && after.trim_start().starts_with('(');
        result.extend([&source[copied..start], if is_loop { "" } else { "void" }]);
        copied = start + word.len();
    }
    result + &source[copied..]
}

#[cfg(test)]
mod tests {
    use super::without_await;

    #[test]
    fn only_the_word_itself_is_replaced() {
        assert_eq!(
            without_await("for await (x of await awaited(a$await)) await x"),
            "for  (x of void awaited(a$await)) void x",
        );
    }
}
