//! What `Numbers::School` finds beyond the numbers.

use itertools::Itertools;
use mwp_text::{Form, Numbers, Pattern, Reader, Reading, Tokens};

fn read(text: &str) -> Reading {
    Reader::new(Numbers::School, Tokens::Characters).read(text).unwrap()
}

#[test]
fn times_dates_and_places_are_one_quantity_each() {
    let cases = [
        ("A bus leaves at 11:35 a.m. and arrives at 1:10 p.m. How long is that?", "time 695, time 790"),
        ("She works from 8:30 to 4:00. How many hours?", "time 510, time 960"),
        ("He left at 3:10, having come at 2:45. How long did he stay?", "time 190, time 165"),
        ("It runs from 2:15 to 4:30 pm. How many minutes?", "time 855, time 990"),
        (
            "From half past six to quarter to eight, or six o'clock in the evening, or noon.",
            "time 390, time 465, time 1080, time 720",
        ),
        ("Mix them in the ratio 3:20 at home.", "integer 3, integer 20"),
        ("上午8时45分出发，下午三点半到达，用了2时30分。", "time 525, time 930, integer 2, integer 30"),
        ("一根绳长三点五米", "decimal 7/2"),
        ("From March 5th to 2 April is how many days?", "date 64, date 92"),
        ("2024年3月1日到3月9日有几天？", "integer 2024, date 61, date 69"),
        ("Today is Monday. What day will it be in 16 days?", "weekday 1, integer 16"),
        ("On Monday he ran 3 km.", "integer 3"),
        ("Every 12th caller and every fifth guest in the 3rd grade win.", "ordinal 12, ordinal 5"),
        ("Ann has 8. (1) How many? (2) And twice?", "integer 8, multiple 2"),
    ];
    for (text, expected) in cases {
        let found = read(text).quantities().iter().map(|it| format!("{} {}", it.kind().name(), it.value())).join(", ");
        assert_eq!(found, expected, "{text}");
    }
}

#[test]
fn a_text_is_offered_the_conversions_of_its_own_units_and_no_others() {
    let cases = [
        ("Tom has 5 pens and buys 3. How many has he?", ""),
        ("He ran 3 km and then 4 km. How far?", ""),
        ("A 4 lb cake is cut into 8 pieces. How many ounces is each?", "16"),
        ("Ali has 3 quarters and 4 dimes. How many cents?", "10 25 100"),
        ("一块麦田长500米，宽200米，面积是多少公顷？", "10000"),
        ("把12千克大米平均分给3人，每人多少千克？", ""),
        ("将6千米改写成用米作单位的数。", "1000"),
        ("把3时化成分是多少？", "60"),
        ("把0.5时化成分数是多少时？", ""),
        ("每根钢条重7.8千克，3根重多少？（得数保留整千克数）", "0"),
        ("羊拴在木桩上，绳长4米，它能吃到多大面积的草？", "157/50"),
        ("每天挤奶8千克，2012年二月共挤多少千克？", "29"),
        ("水箱长40厘米，宽30厘米，高20厘米，能装多少升水？", "1000"),
        ("A circle has a radius of 4 m. Give its area to the nearest tenth.", "1 157/50"),
        ("Use 3.14 for a circle of radius 2.", ""),
        ("What is the mean of 4, 8, 15, 16, 23 and 42?", "6"),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text).conversions().iter().map(|it| it.value()).sorted().join(" "), expected, "{text}");
    }
}

#[test]
fn each_question_gets_the_story_and_not_the_other_questions() {
    let questions = |text: &str| {
        read(text).questions().iter().map(|it| it.tokens().iter().map(|token| token.text()).join("")).collect_vec()
    };
    assert_eq!(
        questions("Mr. Li has 9 red and 4 blue. How many are there? How many more are red than blue? Use digits."),
        [
            "mr.lihas9redand4blue.howmanyarethere?usedigits.",
            "mr.lihas9redand4blue.howmanymoreareredthanblue?usedigits."
        ]
    );
    assert_eq!(
        questions("桃35棵，梨是桃的4倍。梨有多少棵？两种树一共多少棵？")[1],
        "桃35棵,梨是桃的4倍.两种树一共多少棵?"
    );
    assert_eq!(questions("Al has 9 and Bo 4. Who has more? How many more?")[1], "alhas9andbo4.whohasmore?howmanymore?");
    for one in
        ["Al has 9 and loses 4. How many are left? Can you help him?", "几个同学有9个梨，吃了4个，你知道还剩多少个吗？"]
    {
        assert_eq!(questions(one).len(), 1, "{one}");
    }
}

#[test]
fn a_time_is_on_the_24_hour_clock_only_where_the_text_settles_that() {
    let time = |text: &str| Form::Time.answer(&790.into(), &read(text)).unwrap().to_string();
    assert_eq!([time("It starts at 11:30 am."), time("It starts at 11:30.")], ["13:10", "01:10"]);
}

#[test]
fn a_row_of_numbers_has_its_pattern() {
    let patterns = ["5, 9, 13", "2, 4, 8, 16", "1, 2, 4, 7", "3, 8, 4"]
        .map(|row| read(&format!("{row}: what is next?")).pattern());
    assert_eq!(patterns, [Some(Pattern::SameStep), Some(Pattern::SameFactor), Some(Pattern::GrowingStep), None]);
}
