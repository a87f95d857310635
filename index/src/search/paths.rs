//! Paths from a site's root, as options give them.

/// Whether `path` starts with `start`, where `/café/` and `caf%C3%A9/` are one.
pub(super) fn starts_with(path: &str, start: &str) -> bool {
    decoded(path).starts_with(&decoded(start))
}

fn decoded(path: &str) -> Vec<u8> {
    let path = path.trim_start_matches('/').as_bytes();
    let mut bytes = Vec::with_capacity(path.len());
    let mut at = 0;
    while let Some(&byte) = path.get(at) {
        let digit = |at: usize| char::from(*path.get(at)?).to_digit(16);
        let escaped = (byte == b'%')
            .then(|| Some(digit(at + 1)? * 16 + digit(at + 2)?))
            .flatten();
        bytes.push(escaped.map_or(byte, |byte| byte as u8));
        at += if escaped.is_some() { 3 } else { 1 };
    }
    bytes
}
