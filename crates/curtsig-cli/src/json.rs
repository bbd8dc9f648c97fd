//! Flat JSON objects of strings, which are also safe to show on a terminal.

use crate::terminal::steers_terminal;

/// One object, with its newline.
pub fn line(fields: &[(&str, String)]) -> String {
    let field = |(name, value): &(&str, String)| format!("{}:{}", string(name), string(value));
    format!("{{{}}}\n", fields.iter().map(field).collect::<Vec<_>>().join(","))
}

fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            // All of these are below U+10000.
            _ if steers_terminal(c) => quoted += &format!("\\u{:04x}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    #[test]
    fn strings_are_escaped() {
        let line = super::line(&[("a", "\"\\\n\u{9b}é".into()), ("b", String::new())]);
        assert_eq!(line.trim_end(), r#"{"a":"\"\\\u000a\u009bé","b":""}"#);
    }
}
