//! What a model thinks aloud is not yet its answer.

/// The longest tag, in bytes.
const MAX_TAG: usize = 32;

/// The marks that open and close a thought, besides the tags that are named for one.
const MARKS: [(&str, &str); 4] = [
    ("<|channel|>analysis", "<|channel|>final"),
    ("<|channel>thought", "<channel|>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
];

/// Where the reply proper starts, unless a thought never ends.
pub fn end(text: &str) -> Option<usize> {
    // The channels of gpt-oss, when its special tokens are left out.
    let has_bare_channel = text.strip_prefix("analysis").is_some_and(|rest| !rest.starts_with([' ', ':', '\n']));
    let final_channel = || text.rfind("assistantfinal").map(|at| at + "assistantfinal".len());
    let mut end = text.contains("assistantfinal").then(final_channel).flatten().or((!has_bare_channel).then_some(0));
    let from = end.unwrap_or(0);
    for at in memchr::memchr3_iter(b'<', b'[', "◁".as_bytes()[0], &text.as_bytes()[from..]).map(|at| from + at) {
        let rest = &text[at..];
        if let Some((open, close)) =
            MARKS.iter().find(|(open, close)| rest.starts_with(open) || rest.starts_with(close))
        {
            end = (!rest.starts_with(open)).then_some(at + close.len());
        } else if let Some((length, closes)) = tag(rest) {
            end = closes.then_some(at + length);
        }
    }
    end
}

/// The length of a tag such as `<think>`, `</seed:think>` or `<|end_of_thought|>`, and whether it closes a thought.
fn tag(text: &str) -> Option<(usize, bool)> {
    let inside = text.strip_prefix('<')?;
    let length =
        inside.bytes().take(MAX_TAG).take_while(|byte| byte.is_ascii_alphabetic() || b"/|_:".contains(byte)).count();
    let name = inside[..length].to_ascii_lowercase();
    (inside[length..].starts_with('>') && (name.contains("think") || name.contains("thought")))
        .then(|| (length + 2, name.contains('/') || name.contains("end")))
}
