use itertools::Itertools;
use mwp_data::{Kind, Numbers, Quantity, Reader, Tokens};
use mwp_normalize::Rational;

use crate::numbers;

/// Checks lines of `text => numbers`, and reports all that fail.
fn check_with(reader: Reader, number: fn(&Quantity) -> &Rational, table: &str) {
    let failures = table.lines().map(str::trim).filter(|line| !line.is_empty()).filter_map(|line| {
        let (text, expected) = line.split_once(" =>").unwrap();
        let found = reader.quantities(text).unwrap().iter().map(number).cloned().collect_vec();
        (found != numbers(expected)).then(|| format!("{line}, but found [{}]", found.iter().join(" ")))
    });
    let failures = failures.collect_vec();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn check(table: &str) {
    check_with(Reader::default(), Quantity::value, table);
}

#[test]
fn the_shared_cases_pass() {
    #[derive(serde::Deserialize)]
    struct Case {
        text: String,
        values: Option<Vec<Rational>>,
        #[serde(default)]
        never: Vec<Rational>,
    }
    for line in include_str!("../../../../datasets/cases/quantities.jsonl").lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let found =
            Reader::default().read(&case.text).unwrap().quantities().iter().map(|q| q.value().clone()).collect_vec();
        assert!(case.values.is_none_or(|values| values == found), "{line}: {found:?}");
        assert!(!case.never.iter().any(|value| found.contains(value)), "{line}: {found:?}");
    }
}

#[test]
fn separators_are_told_from_lists() {
    check(
        "It holds 1,234,567.25 litres, or 12 500 casks, or 1 250 000 cups. => 1234567.25 12500 1250000
        It cost 1,00,000 rupees or 12'500 francs or 3\u{202f}400 euros. => 100000 12500 3400
        They scored 10,20,30 and 100,200,30 and 4,7,900. => 10 20 30 100 200 30 4 7 900
        They scored 128, 135, 142 and 128 135 142. => 128 135 142 128 135 142
        In 2010 500 people bought 3 250-gram bags and 2 500 ml bottles. => 2010 500 3 250 2 500
        得分是128,135,142，奖金1,250元和12，000元 => 128 135 142 1250 12000
        比是1：9，100克里有３．５克，占２０％ => 1 9 100 3.5 0.2
        It is 3,50 € for 2,5 kg; they weigh 3,4,5 kg, and he has5 and fourty. => 3.5 2.5 3 4 5 5 40
        He had 5.Then he paid $.50 for 1.5e3 seeds.7 grew. => 5 0.5 1500 7",
    );
}

#[test]
fn signs_are_told_from_hyphens() {
    check(
        "-3 rose to (-1), then to –4 and -.5, a loss of -$20. => -3 -1 -4 -0.5 -20
        Ages 5–7 got 10%-20% of 9 - 4, 9 -4 and (2)-1. => 5 7 0.1 0.2 9 4 9 4 2 1
        It was minus 6, then negative five; what is 8 minus 6? => -6 -5 8 6
        从4降到-6，又到零下5度，即负三点五 => 4 -6 -5 -3.5
        比它的3倍-5多，长3米-5米 => 3 5 3 5
        It was 5 degrees below zero, then 2 below zero. => -5 -2
        胜3场负2场 => 3 2",
    );
}

#[test]
fn fractions_and_percents_are_one_quantity() {
    check(
        "Cut 1-1/2 inches, 2 and 1/4 feet, 3 ½ yards, 1⁄8 mile and 2/3rds of -1 1/2. => 1.5 2.25 3.5 1/8 2/3 -1.5
        He spent $5 and 1/2 of the rest, then 3 and a third of the rest. => 5 1/2 3 1/3
        What is 5/0, or 1.5/3, or 8/4/2? => 5 0 1.5 3 8 4 2
        Add 33 1/3%, 5 %, 3‰, ten per cent and 2 percentage points. => 1/3 0.05 0.003 0.1 2
        three-quarters full, three quarters of it, one-half, a fifth of it, five eighths => 3/4 3/4 1/2 1/5 5/8
        two and a half hours, 3 and three quarters cups, half an hour, a quarter mile => 2.5 3.75 1/2 1/4
        an hour and a half, 2 miles and a half, time and a half, 2 cups and a half cup => 1.5 2.5 1.5 2 1/2
        Take $\\frac{3}{4}$ of $2\\dfrac{1}{2}$, 50\\%, \\frac{x}{3} and \\frac{1}{0}. => 3/4 2.5 0.5 3 1 0
        At one point only three twenty-fifths had a one-way ticket. => 3/25
        She has three quarters, 7 quarters and a quarter. => 3 7
        A third friend and two fifth graders saw the second half on the twenty-third. => 2
        用去2/5，又用2又1/4米，三又二分之一米，两个半小时，一半，半小时 => 2/5 2.25 3.5 2.5 1/2 1/2
        120/4+3=？ => 120 4 3
        百分之百，百分之15，千分之三，百分之一百二十，百分之零点五，是百分之几的几分之几 => 1 0.15 0.003 1.2 0.005
        打八折，8.5折，75折，九点五折，统一七折，打对折，半价 => 0.8 0.85 0.75 0.95 0.7 0.5 0.5
        增产三成，二成五，2成，有3成员 => 0.3 0.25 0.2 3",
    );
}

#[test]
fn english_words_are_read() {
    check(
        "one hundred and one, nineteen hundred, a thousand and five, zero => 101 1900 1005 0
        two hundred thousand; one thousand, two hundred thirty-four; 3 hundred thousand => 200000 1234 300000
        between two hundred and three hundred, or five thousand and six thousand => 200 300 5000 6000
        seven two-hour films, twenty five-dollar bills, three four five => 7 2 20 5 3 4 5
        a dozen, half a dozen, 2 dozen, a dozen and a half, two and a half dozen, 3 more dozen => 12 6 24 18 30 36
        half a million, one and a half billion, two point five, $5k and a 5k race => 500000 1500000000 2.5 5000 5
        a million and a half, three quarters of a million, the 12th floor => 1500000 750000 12
        Hundreds came, dozens left; how many dozen is that, and what is the cost per dozen? =>
        twice as many, double that, tripled, a double room, a double-decker => 2 2 3
        One day no one saw which one the big one was, so they helped one another. =>
        He ate one, gave the boy one apple, lost one of them and has one more. => 1 1 1 1
        Someone often phoned the tenant. =>",
    );
}

#[test]
fn chinese_numerals_are_read_where_they_count() {
    check(
        "十五个，二十，一百零五，一百五，三千二，两万五，一亿二千万，三点一四 => 15 20 105 150 3200 25000 120000000 3.14
        3万5千，1.2亿，2千万，3万零5，1亿2000万，存2万3年 => 35000 120000000 20000000 30005 120000000 20000 3
        3千米，两千克，二十千米，一万两千米，5万千克 => 3 2 20 12000 50000
        买了三本书和两支笔，是原来的两倍，吃了一个。 => 3 2 2 1
        二年级三班在五一和十月修一条路，第三天十分顺利，千万别把零件放成三角形 =>
        甲乙两车从两地出发，第一天和第二天都下雨，两天走了十几里、三四十里或七八里 =>
        二〇二一年星期三来了五十人，等了十分钟 => 50 10
        三加五等于几 => 3 5
        苹果三块五一斤，他身高1米75，买了两打铅笔，跑了2圈半，得双倍 => 3.5 1.75 24 2.5 2
        买5斤半苹果、2千克半梨和半打鸡蛋，是一倍半，画3个半圆 => 5.5 2.5 6 1.5 3
        比五多三的数，八的三倍，五和七的积，飞走一只鸟 => 5 3 8 3 5 7 1
        小華有兩萬元，買了三張票和五隻雞 => 20000 3 5
        在池塘四周每两棵树之间读《十万个为什么》 =>",
    );
}

#[test]
fn labels_dates_and_times_are_not_misread() {
    check(
        "The 2nd mp3 player shows 3D and H2O at 9.8 m/s^2 in 4 ft³ or 6 m3. => 9.8 4 6
        A 3x4 rug, 5ft6in long, costs Rs500. => 3 4 5 6 500
        What are 5² and 2^3? => 5 2 2 3
        On 2021-06-14, 14.6.2021 and 6/14/21 he ran 3 laps; on 6/14 he ran 4. => 3 4
        At 4.20 pm he tiled 5 cm ^ 2 of it. => 4 20 5
        面积20厘米2，售价1，250元 => 20 1250
        It runs from 8:00 to 11:45 at odds of 3:2. => 8 11 45 3 2
        面积36cm2，体积8米^3，每米2元，维生素C30毫克，①号 => 36 8 2 30",
    );
}

#[test]
fn the_numbers_of_exercises_and_classes_count_nothing() {
    check(
        "1. Tom has 5. => 5
        (2) A box has 8. => 8
        12) 4 boys share 8. => 4 8
        Problem 12: A box has 8. => 8
        1、小明有5个 => 5
        例2：六（1）班有45人 => 45
        1、3和5的和 => 1 3 5
        (2) + 3 => 2 3
        1.5米的绳子 => 1.5
        3:4 is the ratio. => 3 4",
    );
}

#[test]
fn digits_mode_leaves_words_alone() {
    let table = "Half of two dozen is 12, not $2.4 million or 4 percent. => 12 2400000 0.04
        三个人的一半是28万的(1/4)，打8折 => 280000 1/4 0.8";
    check_with(Reader::new(Numbers::Digits, Tokens::Words), Quantity::value, table);
}

#[test]
fn equations_count_in_the_scale_that_the_question_asks_for() {
    let table = "28万元 => 28
        去年28万元，今年多3万元，今年多少万元？ => 28 3
        计划20万吨，实际25万吨，超产百分之几？ => 20 25
        有3万元，用去5000元，还剩多少元？ => 30000 5000
        有3万元，用去5000元，还剩多少万元？ => 3 0.5
        有1.2亿元，用去3000万元，还剩多少万元？ => 12000 3000
        印3万本，每本5元，共多少元？ => 30000 5
        原价15万8，降了2万，现价多少？ => 158000 20000
        It cost $2.4 million, less $300,000 and three dozen stamps. => 2400000 300000 36";
    check_with(Reader::default(), Quantity::written, table);
}

#[test]
fn quantities_have_spans_and_kinds() {
    let text = "É: -$1,250.0, 2.5 kg, 3 1/4, 20 %, twice, ２８万元";
    let found = Reader::default().quantities(text).unwrap();
    assert_eq!(
        found.iter().map(|quantity| (&text[quantity.span()], quantity.kind())).collect_vec(),
        [
            ("-$1,250.0", Kind::Integer),
            ("2.5", Kind::Decimal),
            ("3 1/4", Kind::Fraction),
            ("20 %", Kind::Percent),
            ("twice", Kind::Multiple),
            ("２８万", Kind::Integer),
        ]
    );
}

#[test]
fn the_solver_and_the_checker_read_a_number_alike() {
    let cases = [
        ("two point five", "5/2"),
        ("两个半小时", "5/2"),
        ("hundred and twenty", "120"),
        ("a hundred and twenty", "120"),
        ("two and three quarters miles", "11/4"),
        ("three twenty-fifths", "3/25"),
        ("half a dozen", "6"),
        ("二又四分之一", "9/4"),
        ("三块五", "7/2"),
        ("1{,}250", "1250"),
        ("0.\\overline{27}", "3/11"),
        ("0.666...", "2/3"),
        ("１２．５", "25/2"),
    ];
    for (text, value) in cases {
        let quantities = mwp_data::Reader::default().quantities(text).unwrap();
        assert_eq!(quantities.iter().map(|it| it.value().to_string()).collect::<Vec<_>>(), [value], "{text}");
        let answer: mwp_normalize::Answer = mwp_normalize::Answer::find(&format!("Answer: {text}")).unwrap();
        assert_eq!(answer.value().map(|it| it.to_string()).as_deref(), Some(value), "{text}");
    }
}
