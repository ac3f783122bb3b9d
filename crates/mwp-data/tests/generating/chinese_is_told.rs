use mwp_data::{Generator, Language};

const SALE: &str = "story sale
let a = 20|30; b = 2|3; z = 0.8|0.75; t = a * b * z
- P 看中的书每本{a}元
+ HE买了{b}本
- 书店打{z}折
- 一共付了{t}元
? t: HE要付多少元
? b = t / (a * z): P买了几本
";

#[test]
fn a_story_in_chinese_gets_chinese_names_numerals_and_punctuation() {
    let mut generator = Generator::without_stories();
    generator.add_stories("mine.txt", SALE).unwrap();
    let text: String = generator.problems(1).take(300).map(|problem| problem.unwrap().text().to_owned()).collect();
    for expected in ["八折", "七五折", "7.5折", "两本", "2本", "三十元", "买了一些", "她", "他", "我", "，", "。", "？"]
    {
        assert!(text.contains(expected), "{expected}");
    }
    assert!(!text.contains(|c: char| c == ' ' || c.is_ascii_alphabetic()));
}

#[test]
fn the_built_in_stories_are_chinese() {
    for problem in Generator::chinese().problems(1).take(500).map(Result::unwrap) {
        assert_eq!(Language::of(problem.text()), Language::Chinese, "{}", problem.text());
    }
}

#[test]
fn no_prefix_of_a_chinese_file_panics() {
    let accepted =
        SALE.char_indices().filter(|&(end, _)| Generator::without_stories().add_stories("", &SALE[..end]).is_ok());
    assert!(accepted.count() > 0);
}
