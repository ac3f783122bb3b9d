use itertools::Itertools;
use mwp_data::{Problem, Split, SplitError, Splitter, Twins, twin_key};

/// Problems of 20 stories, the first of which are told several times with other numbers.
fn stories() -> Vec<Problem> {
    let told =
        ('a'..='t').enumerate().flat_map(|(at, story)| (0..=6_usize.saturating_sub(at)).map(move |n| (story, n)));
    told.map(|(story, n)| Problem::new(format!("{story}{n}"), format!("Story {story} has {n} figs."))).collect()
}

fn ids(problems: &[Problem]) -> String {
    problems.iter().map(Problem::id).join(" ")
}

fn leaks(split: &Split) -> bool {
    let trained = Twins::of(&split.train);
    split.test.iter().any(|problem| trained.contains(problem))
}

#[test]
fn folds_test_every_problem_once() {
    let all = stories();
    for together in [false, true] {
        let folds = Splitter::new(3).twins_together(together).folds(&all, 5).unwrap().collect_vec();
        assert_eq!(
            ids(&folds.iter().flat_map(|fold| fold.test.clone()).sorted_by_key(|p| p.id().to_owned()).collect_vec()),
            ids(&all)
        );
        assert!(
            folds.iter().all(|fold| (8..=9).contains(&fold.test.len()) && fold.train.len() + fold.test.len() == 41)
        );
        assert_eq!(folds.iter().any(leaks), !together);
    }
}

#[test]
fn a_held_out_share_keeps_twins_together() {
    let split = Splitter::new(3).hold_out(&stories(), 0.25).unwrap();
    assert_eq!((split.train.len(), split.test.len()), (31, 10));
    assert!(!leaks(&split));
}

#[test]
fn variants_stay_with_their_origin_and_its_twins_but_a_repeated_id_links_nothing() {
    let rows =
        [("1", "A 1"), ("2", "A 2"), ("1~reversal1", "B"), ("2~question1~distractor1", "C"), ("3", "D"), ("3", "E")];
    let problems = rows.map(|(id, text)| Problem::new(id, text));
    let sizes = Splitter::new(1).folds(&problems, 3).unwrap().map(|fold| fold.test.len());
    assert_eq!(sizes.collect_vec(), [4, 1, 1]);
}

#[test]
fn a_seed_means_the_same_in_every_release() {
    let held_out = |seed| ids(&Splitter::new(seed).twins_together(false).hold_out(&stories(), 0.1).unwrap().test);
    assert_eq!([held_out(0), held_out(1)], ["a5 a6 h0 k0", "e0 e1 m0 p0"]);
}

#[test]
fn no_part_is_empty() {
    let all = stories();
    assert_eq!(Splitter::new(0).twins_together(false).hold_out(&all[..2], 0.01).unwrap().test.len(), 1);
    assert_eq!(Splitter::new(0).twins_together(true).hold_out(&all[..13], 0.1).unwrap().test.len(), 6);
    let one_story = Splitter::new(0).twins_together(true).hold_out(&all[..7], 0.5);
    assert!(matches!(one_story, Err(SplitError::TooFew { found: 1, parts: 2, .. })));
    assert!(Splitter::new(0).hold_out(&all, f64::NAN).is_err() && Splitter::new(0).folds(&all, usize::MAX).is_err());
}

#[test]
fn twins_differ_in_numbers_and_marks_only() {
    assert_eq!(twin_key("小舟有１２个桃，吃了3.5个．"), twin_key("小舟有 7 个桃,吃了1,000个。"));
    assert_ne!(twin_key("Add 3 and 4."), twin_key("Add 3 and 4, 5."));
}

#[test]
fn a_near_twin_retells_a_story_and_does_not_just_share_its_question() {
    let known = [
        "Ana picks 3 figs from the old tree and buys 4 more. How many figs are there in all?",
        "小舟从树上摘了3个桃，又买了4个，一共有多少个？",
    ]
    .map(|text| Problem::new("", text));
    let (exact, near) = (Twins::of(&known), Twins::near(&known));
    for (text, is_near) in [
        ("Bo picks 5 pears from the old tree and buys 6 more. How many pears are there in all?", true),
        ("小满从树上摘了5个梨，又买了6个，一共有多少个？", true),
        ("A stall has 3 crates with 4 figs each. How many figs are there in all?", false),
        ("每盘放3个桃，放了4盘，一共有多少个？", false),
        ("?", false),
    ] {
        let problem = Problem::new("", text);
        assert_eq!((exact.contains(&problem), near.contains(&problem)), (false, is_near), "{text}");
    }
}
