//! What the augmenter promises.

use itertools::Itertools;
use mwp_data::{Augmenter, Problem, Reader, Source, Variation, bind, origin_id};
use mwp_normalize::{Node, Rational};

/// A problem from `text => equation`.
fn problem(line: &str) -> Problem {
    let (text, equation) = line.split_once(" => ").unwrap();
    Problem::new("p", text).with_equation(equation.parse().unwrap())
}

fn variants(variation: Variation, line: &str) -> Vec<String> {
    let variants = Augmenter::new(1).with_variations([variation]).with_limit(99).variants(&problem(line));
    variants.iter().map(|variant| format!("{} => {}", variant.text(), variant.equation().unwrap())).sorted().collect()
}

#[track_caller]
fn check(variation: Variation, line: &str, expected: &[&str]) {
    assert_eq!(variants(variation, line), expected.iter().copied().sorted().collect_vec());
}

const STORIES: [&str; 6] = [
    "Ana had 9 figs. She ate 4 of them. How many figs does she have left? => 9 - 4",
    "Ana picked 7 figs. Bo picked 12 figs. How many figs did they pick in all? => 7 + 12",
    "Bo has 6 boxes of pens. Each box holds 8 pens. How many pens does Bo have? => 6 * 8",
    "Ana spent $12.50 on paint and $4 on glue. How much money did Ana spend? => 12.5 + 4",
    "商店有90把伞，上午卖出25把，下午卖出30把，还剩多少把？ => 90 - 25 - 30",
    "小明有40枚邮票，小红的邮票是小明的(3/5)，小红有多少枚？ => 40 * (3/5)",
];

#[test]
fn a_reversal_states_the_answer_and_asks_for_a_number() {
    check(
        Variation::Reversal,
        STORIES[0],
        &[
            "Ana had some figs. She ate 4 of them. She has 5 figs left. How many figs did Ana have at first? => 5 + 4",
            "Ana had 9 figs. She ate some of them. She has 5 figs left. How many figs did she eat? => 9 - 5",
        ],
    );
    check(
        Variation::Reversal,
        STORIES[2],
        &[
            "Bo has some boxes of pens. Each box holds 8 pens. Bo has 48 pens. How many boxes of pens does Bo have? => 48 / 8",
            "Bo has 6 boxes of pens. Each box holds the same number of pens. Bo has 48 pens. How many pens does each box hold? => 48 / 6",
        ],
    );
    check(
        Variation::Reversal,
        STORIES[4],
        &[
            "商店有若干把伞，上午卖出25把，下午卖出30把，还剩35把，商店原来有多少把伞？ => 35 + 30 + 25",
            "商店有90把伞，上午卖出若干把，下午卖出30把，还剩35把，上午卖出多少把？ => 90 - (35 + 30)",
            "商店有90把伞，上午卖出25把，还剩35把，下午卖出多少把？ => 90 - 25 - 35",
        ],
    );
}

#[test]
fn a_reversal_that_would_mislead_is_not_made() {
    for line in [
        // The answer is rounded, is given already, or rests on a number that is used twice or worked out.
        "Each van holds 8 people. There are 40 people. How many vans do we need at least? => 40 / 8",
        "Ana had 8 figs. She ate 4 of them. How many figs does she have left? => 8 - 4",
        "Ana has 6 figs. Bo has 6 figs. How many figs do they have? => 6 + 6",
        "Ana has 9 figs. Bo has 11 figs. How many figs does Bo need? => 2 * 11 - 9",
        // The question could mean either sentence.
        "Ana picked 7 figs. Then she picked 5 more. How many figs did Ana pick? => 7 + 5",
        "Our team got 7 cups from Bo. Then we got 5 more cups from Bo. How many cups did our team get from Bo? => 7 + 5",
    ] {
        check(Variation::Reversal, line, &[]);
    }
    // Moved to the end, 是狗的几分之几 would speak of the dog.
    let line = "猫重6千克，是狗的(2/5)，狗重多少千克？ => 6 / (2/5)";
    check(Variation::Reversal, line, &["猫重若干千克，是狗的(2/5)，狗重15千克，猫重多少千克？ => 15 * 0.4"]);
}

#[test]
fn only_facts_that_stand_alone_change_places() {
    check(
        Variation::Reordering,
        STORIES[1],
        &[
            "Bo picked 12 figs. Ana picked 7 figs. How many figs did they pick in all? => 7 + 12",
            "Ana picked 7 figs. How many figs did they pick in all if Bo picked 12 figs? => 7 + 12",
        ],
    );
    check(
        Variation::Reordering,
        STORIES[0],
        &["Ana had 9 figs. How many figs does she have left if she ate 4 of them? => 9 - 4"],
    );
    check(
        Variation::Reordering,
        STORIES[4],
        &["商店有90把伞，下午卖出30把，上午卖出25把，还剩多少把？ => 90 - 25 - 30"],
    );
}

#[test]
fn other_questions_compare_or_add_like_facts() {
    check(
        Variation::Question,
        STORIES[1],
        &[
            "Ana picked 7 figs. Bo picked 12 figs. How many more figs did Bo pick than Ana? => 12 - 7",
            "Ana picked 7 figs. Bo picked 12 figs. How many fewer figs did Ana pick than Bo? => 12 - 7",
        ],
    );
    check(
        Variation::Question,
        STORIES[4],
        &[
            "商店有90把伞，上午卖出25把，下午卖出30把，上午和下午一共卖出多少把？ => 25 + 30",
            "商店有90把伞，上午卖出25把，下午卖出30把，下午比上午多卖出多少把？ => 30 - 25",
            "商店有90把伞，上午卖出25把，下午卖出30把，上午比下午少卖出多少把？ => 30 - 25",
        ],
    );
    check(Variation::Question, STORIES[2], &[]);
}

#[test]
fn nobody_is_added_to_a_question_about_everybody() {
    let added = variants(Variation::Distractor, STORIES[1]);
    assert!(!added.is_empty());
    assert!(added.iter().all(|variant| variant.matches("figs").count() == 3), "{added:#?}");
}

fn operands(problem: &Problem) -> Vec<Rational> {
    Reader::default().quantities(problem.text()).unwrap().iter().map(|q| q.written().clone()).sorted().collect()
}

/// Checks what can be told from the numbers alone, by reading both texts again.
fn check_numbers(original: &Problem, variant: &Problem) {
    let (old, new) = (operands(original), operands(variant));
    let (equation, answer) = (variant.equation().unwrap(), variant.answer().unwrap());
    let old_answer = original.equation().unwrap().evaluate(&[]).unwrap();
    let constants = ["1", "2", "3", "4", "7", "10", "12", "60", "100", "3.14"].map(|number| number.parse().unwrap());
    let added = new.iter().filter(|number| !old.contains(number)).collect_vec();
    let is_right = match variant.id().rsplit_once('~').unwrap().1.trim_end_matches(char::is_numeric).parse().unwrap() {
        Variation::Reversal => old.contains(answer) && !new.contains(answer) && added.contains(&&old_answer),
        Variation::Reordering => *answer == old_answer && added.is_empty(),
        Variation::Distractor => {
            *answer == old_answer && added.iter().any(|&n| !equation.nodes().contains(&Node::Number(n.clone())))
        }
        _ => *answer != old_answer && added.is_empty(),
    };
    let is_sound = equation.evaluate(&[]).unwrap() == *answer && bind(equation, &new, &constants).is_ok();
    assert!(is_right && is_sound && origin_id(variant.id()) == original.id(), "{}", variant.to_json_line());
}

#[test]
fn the_seed_decides_and_the_numbers_hold() {
    let all = |seed| STORIES.map(|line| Augmenter::new(seed).variants(&problem(line)));
    assert_eq!(all(5), all(5));
    assert_ne!(all(5), all(6));
    for (line, variants) in (0..10).flat_map(|seed| STORIES.into_iter().zip(all(seed))) {
        assert!((1..=8).contains(&variants.len()), "{line}");
        variants.iter().for_each(|variant| check_numbers(&problem(line), variant));
    }
}

#[test]
fn unsound_problems_have_no_variants() {
    let text = problem(STORIES[0]).text().to_owned();
    let augmenter = Augmenter::new(1);
    assert_eq!(augmenter.variants(&Problem::new("p", &text)), []);
    assert_eq!(augmenter.variants(&problem(STORIES[0]).with_answer(6.into())), []);
    assert_eq!(augmenter.variants(&problem(&format!("{text} => 19 - 14"))), []);
}

#[test]
fn damaged_text_gives_sound_variants_or_none() {
    for original in STORIES.map(problem) {
        let text = original.text();
        for ((at, c), filler) in text.char_indices().cartesian_product(["", "é，"]) {
            let damaged = Problem::new("p", [&text[..at], filler, &text[at + c.len_utf8()..]].concat())
                .with_equation(original.equation().unwrap().clone());
            Augmenter::new(1).variants(&damaged).iter().for_each(|variant| check_numbers(&damaged, variant));
        }
    }
}

#[test]
#[ignore = "needs MWP_DATA"]
fn the_numbers_hold_on_the_datasets() {
    for (name, least) in [("mawps", 3_000), ("math23k:train", 20_000)] {
        let mut count = 0;
        for original in name.parse::<Source>().unwrap().load().unwrap() {
            let variants = Augmenter::new(1).variants(&original);
            variants.iter().for_each(|variant| check_numbers(&original, variant));
            count += variants.len();
        }
        assert!(count >= least, "{name}: {count}");
    }
}

#[test]
fn an_unanswerable_variant_asks_for_what_its_story_lacks() {
    let questions = |line: &str| {
        let story = line.split_once('#').unwrap().0;
        let spoil = |seed| Augmenter::new(seed).with_variations([Variation::Unanswerable]).with_limit(99);
        let variants = (0..20).flat_map(|seed| spoil(seed).variants(&problem(&line.replace('#', "")))).collect_vec();
        assert!(variants.iter().all(|variant| variant.refusal().is_some()));
        variants.iter().filter_map(|it| Some(it.text().strip_prefix(story)?.to_owned())).collect_vec()
    };
    let has = |all: &[String], start: &str, end: &str| all.iter().any(|it| it.starts_with(start) && it.ends_with(end));

    let all = questions("Zuri had 9 quinces and ate 4. #How many quinces does Zuri have left? => 9 - 4");
    assert!(has(&all, "How many quinces does", "have left?") && has(&all, "How many", "does Zuri have left?"));
    assert!(all.iter().all(|it| it != "How many quinces does Zuri have left?"));
    // Another unit of length would leave it answerable.
    let all = questions("Zuri ran 9 km and then 4 km. #How many kilometers was that? => 9 + 4");
    assert!(has(&all, "How many", "was that?"));
    assert!(all.iter().all(|it| !["meter", "mile", "feet", "inch", "far"].iter().any(|unit| it.contains(unit))));
    let all = questions("池里有9只蝌蚪，游走了4只，#还剩多少只蝌蚪？ => 9 - 4");
    assert!(has(&all, "还剩多少只", "？") && all.iter().all(|it| !it.contains("蝌蚪")));
}
