//! What holds of any text. The fuzzer shares this file.

use mwp_normalize::{Answer, Checker};

pub fn check_text(text: &str) {
    for text in [text.to_owned(), format!("\\boxed{{{text}}}"), format!("The answer is ${text}$.")] {
        for expected in ["1", "(x, 2)", "yes"] {
            assert!(!Checker::new().check(&text, expected).unwrap().to_string().contains(char::is_control), "{text}");
        }
        if let Ok(answer) = Answer::find(&text) {
            assert_eq!(&text[answer.span()], answer.text());
            let verdict = Checker::new().check(&text, &text).unwrap();
            assert!(answer.value().is_none() || verdict.is_match(), "{text}: {verdict}");
        }
    }
}
