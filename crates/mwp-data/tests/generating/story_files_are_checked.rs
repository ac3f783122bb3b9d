use mwp_data::Generator;

/// Uses every kind of line, and so fixes the format.
const SHELLS: &str = "# A comment.
list beach: shell/shells, starfish/starfish
story shells x2 shuffled
with one/many: beach
let a b = 20..40 by 10; t = a + b
- P <found|finds> {a} {many} // P likes the beach
- Q has {b} [red|white] {many}
+ it is sunny
~ they have {t} {many} in all
* R has {x} {one} nets
? t: how many {many} do they have
? a = t - b: how many {many} does P have
";

fn error(text: &str) -> String {
    Generator::without_stories().add_stories("mine.txt", text).unwrap_err().to_string()
}

#[test]
fn an_added_story_is_told() {
    let mut generator = Generator::without_stories();
    assert_eq!(generator.problems(1).count(), 0);
    generator.add_stories("mine.txt", &SHELLS.replace('\n', "\r\n")).unwrap();
    assert_eq!(generator.stories().collect::<Vec<_>>(), [("shells", 2)]);
    for problem in generator.problems(1).take(100).map(Result::unwrap) {
        let allowed = if problem.id().starts_with("shells.1-") { 40..=80 } else { 20..=40 };
        assert!(allowed.contains(&problem.answer().unwrap().to_i64().unwrap()));
        assert!(problem.text().contains("sunny"));
    }
}

#[test]
fn faults_name_their_line() {
    for (text, expected) in [
        ("", "line 1: there is no story"),
        ("? a: what", "line 1: expected `story` or `list`"),
        ("story s\nlet a = 2..9", "line 1: story `s` has no question"),
        ("story s\nlet a = 9..2", "line 2: the range is empty"),
        ("story s\nlet a = 2..9\n? a+b: what", "line 3: \"a+b\" is not a formula"),
        ("story s\nlet a b = 2..9\n? a+b: add {a}", "line 3: story `s`: no fact states `b`"),
        ("story s\nlet a = 2..9\n? a-a: take [{a}", "line 3: story `s`: a bracket is not closed"),
        ("story s\nlet a = 2..9\n? a-a: take {a}", "line 3: story `s`: no numbers were found"),
        (
            "story s\nlet a b = 3..9; t = a+b\n? t = a*b: {a} and {b}",
            "line 3: story `s`: the equation does not give `t`",
        ),
        (
            "list loop: {loop} x\nstory s\nlet a = 2..9\n? a+a: {a} {loop}",
            "line 4: story `s`: a sentence keeps growing",
        ),
    ] {
        assert!(error(text).starts_with(&format!("mine.txt, {expected}")), "{}", error(text));
    }
}

#[test]
fn no_prefix_of_a_file_panics() {
    let accepted =
        (0..SHELLS.len()).filter(|&end| Generator::without_stories().add_stories("", &SHELLS[..end]).is_ok());
    assert!((1..SHELLS.len() / 4).contains(&accepted.count()));
}
