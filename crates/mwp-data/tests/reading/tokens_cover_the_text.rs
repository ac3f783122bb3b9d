use itertools::Itertools;
use mwp_data::{Language, Numbers, ReadError, Reader, Tokens};
use proptest::{prelude::*, test_runner::RngSeed};

fn tokens(reader: Reader, text: &str) -> String {
    let reading = reader.read(text).unwrap();
    let show = |token: &mwp_data::Token| match token.quantity() {
        Some(index) => format!("<{}:{}>", token.text(), reading.quantities()[index].kind().name()),
        None => token.text().to_owned(),
    };
    reading.tokens().iter().map(show).join(" ")
}

#[test]
fn typed_and_pre_tokenized_english_read_alike() {
    let expected =
        "tom 's dog did n't , ca n't and can not eat $ <5:integer> or <20%:percent> of a <3:integer> - day pack ?";
    for text in [
        "Tom’s dog didn't, can't and cannot eat $5 or 20% of a 3-day pack?",
        "Tom 's dog did n't , ca n't and can not eat $ 5.0 or 20 % of a 3 - day pack ?",
    ] {
        assert_eq!(tokens(Reader::default(), text), expected);
    }
}

#[test]
fn chinese_is_cut_into_words_or_characters() {
    let text = "学校用了２８万元的(2/5)买ＡＢ。";
    assert_eq!(tokens(Reader::default(), text), "学校 用 了 <28:integer> 万元 的 <2/5:fraction> 买 ab .");
    let characters = Reader::new(Numbers::Digits, Tokens::Characters);
    assert_eq!(tokens(characters, text), "学 校 用 了 <28:integer> 万 元 的 <2/5:fraction> 买 ab .");
}

#[test]
fn a_percent_sign_can_follow_each_percentage() {
    let reader = Reader::default().with_percent_signs(true);
    assert_eq!(tokens(reader, "20% of 5, or 4 percent"), "<20%:percent> % of <5:integer> , or <4 percent:percent> %");
}

#[test]
fn languages_are_told_by_script() {
    let texts = ["12 × 7?", "A、B两地相距5km", "りんごが5個あります", "사과 5개", "Zoë has 5 €"];
    assert_eq!(texts.map(|text| Language::of(text).code()), ["en", "zh", "und", "und", "en"]);
}

#[test]
fn limits_are_refused_clearly() {
    let reader = Reader::default();
    assert_eq!(reader.read(" \n\u{feff}"), Err(ReadError::Empty));
    assert!(reader.read(&"é".repeat(4000)).unwrap().quantities().is_empty());
    assert!(matches!(reader.read(&"é".repeat(4001)), Err(ReadError::TooLong { length: 4001, limit: 4000, .. })));
    assert_eq!(reader.quantities(&"7 a ".repeat(2000)).unwrap().len(), 2000);
    let error = reader.read(&format!("a {}", "9".repeat(101))).unwrap_err();
    assert_eq!(error.to_string(), "the number at character 3 has more than 100 digits");
}

#[test]
fn a_stored_reader_comes_back_unless_it_is_newer() {
    let reader = Reader::new(Numbers::Digits, Tokens::Characters);
    let stored = r#"{"version":1,"numbers":"digits","tokens":"characters"}"#;
    assert_eq!(serde_json::to_string(&reader).unwrap(), stored);
    assert_eq!(serde_json::from_str::<Reader>(stored).unwrap(), reader);
    let error = serde_json::from_str::<Reader>(&stored.replace('1', "2")).unwrap_err();
    assert!(error.to_string().contains("reading version 2 is newer"), "{error}");
}

const PIECES: &str = "0|1|25|000|３| | |,|，|.|/|-|:|(|)|%|$|^|²|½|'|e|k|n't|cm|İ|a |and |one |twenty |half |hundred |million |\
    dozen |thirds |quarter |of |point |minus |twice |一|两|五|十|百|千|万|亿|零|点|分之|又|个|半|折|成|负|元|多少|\n";

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_character_is_in_one_token(pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect_vec()), 0..12)) {
        let text = pieces.concat() + "?";
        let reading = Reader::new(Numbers::Words, Tokens::Characters).read(&text).unwrap();
        let mut position = 0;
        for token in reading.tokens() {
            prop_assert!(text[position..token.span().start].trim().is_empty() && !token.span().is_empty());
            position = token.span().end;
        }
        prop_assert_eq!(position, text.len());
        let quantities = reading.tokens().iter().filter_map(|token| token.quantity());
        prop_assert!(quantities.eq(0..reading.quantities().len()));
    }
}
