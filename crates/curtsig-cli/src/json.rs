//! Flat JSON objects of strings, which are also safe to show on a terminal.

use serde::Serializer;

use crate::terminal::steers_terminal;

/// One object with its fields in this order, and its newline.
pub fn line(fields: &[(&str, String)]) -> String {
    let mut json = Vec::new();
    let pairs = fields.iter().map(|(name, value)| (name, value.as_str()));
    serde_json::Serializer::new(&mut json).collect_map(pairs).expect("strings, written to memory");
    // JSON asks only for the first 32 control characters to be escaped. The rest are below U+10000.
    let shown = |c| if steers_terminal(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    String::from_utf8_lossy(&json).chars().map(shown).collect::<String>() + "\n"
}

#[cfg(test)]
mod tests {
    #[test]
    fn strings_are_escaped() {
        let line = super::line(&[("b", "\"\\\n\u{9b}é".into()), ("a", String::new())]);
        assert_eq!(line.trim_end(), r#"{"b":"\"\\\n\u009bé","a":""}"#);
    }
}
