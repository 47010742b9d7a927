//! Putting text into a URL.

/// Percent-encodes text for one segment of a path, or for a name or a value in a query.
///
/// No encoding keeps a URL's parser from resolving a whole segment of `.` or `..`, so refuse those.
pub fn encode(text: &str) -> String {
    let mut encoded = String::with_capacity(text.len());
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) {
            encoded.push(byte.into());
        } else {
            encoded += &format!("%{byte:02X}");
        }
    }
    encoded
}

pub(super) fn pair(name: &str, value: &str) -> String {
    format!("{}={}", encode(name), encode(value))
}

pub(super) fn add_to_query(url: &mut String, name: &str, value: &str) {
    let end = url.find('#').unwrap_or(url.len());
    let separator = match url[..end].split_once('?') {
        None => "?",
        Some((_, query)) if query.is_empty() || query.ends_with('&') => "",
        Some(_) => "&",
    };
    url.insert_str(end, &format!("{separator}{}", pair(name, value)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_joins_the_query_ahead_of_the_fragment() {
        for (before, after) in [
            ("/a", "/a?q%3D=%C3%A9%20%26%2B%23"),
            ("/a?", "/a?q%3D=%C3%A9%20%26%2B%23"),
            ("/a?b=?", "/a?b=?&q%3D=%C3%A9%20%26%2B%23"),
            ("/a#b?c", "/a?q%3D=%C3%A9%20%26%2B%23#b?c"),
        ] {
            let mut url = before.to_owned();
            add_to_query(&mut url, "q=", "é &+#");
            assert_eq!(url, after);
        }
    }
}
