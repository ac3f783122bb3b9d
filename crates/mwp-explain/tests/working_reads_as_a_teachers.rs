//! Explanations of given equations, against what a teacher would write.

use mwp_explain::Explanation;
use mwp_normalize::Expr;
use mwp_text::{Answer, Form, Numbers, Reader, Tokens};

fn explain_as(text: &str, template: &str, form: Form) -> Explanation {
    let reading = Reader::new(Numbers::School, Tokens::Characters).read(text).unwrap();
    let template: Expr = template.parse().unwrap();
    let value = template.evaluate(&reading.operands()).unwrap();
    let explanation = Explanation::new(&reading, &template, &form.answer(&value, &reading).unwrap(), true);
    assert_eq!(explanation.template.evaluate(&reading.operands()), Ok(value), "{text}");
    if let Some(last) = explanation.steps.last() {
        assert!(last.to_string().ends_with(&explanation.display), "{last} does not end on {}", explanation.display);
    }
    explanation
}

/// Each case is a text, a template, and the steps and the sentence with ` | ` between them.
fn assert_all(cases: &[(&str, &str, &str)]) {
    let said = |text, template| {
        let explanation = explain_as(text, template, Form::Number);
        explanation
            .steps
            .iter()
            .map(|step| step.explained())
            .chain([&*explanation.sentence])
            .collect::<Vec<_>>()
            .join(" | ")
    };
    let wrong: Vec<_> =
        cases.iter().map(|it| (said(it.0, it.1), it.2)).filter(|(found, expected)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn steps_carry_the_units_that_follow_from_their_operands() {
    assert_all(&[
        (
            "A baker made 48 rolls and sold 12 of them. She packed the rest in bags of 6. How many bags did she fill?",
            "(n1 - n2) / n3",
            "48 rolls − 12 rolls = 36 rolls | 36 rolls ÷ 6 = 6 bags | She filled 6 bags.",
        ),
        (
            "A train goes 120 miles in 2 hours. How far will it go in 5 hours?",
            "n1 / n2 * n3",
            "120 miles ÷ 2 hours = 60 miles per hour | 60 miles per hour × 5 hours = 300 miles | It will go 300 miles in 5 hours.",
        ),
        ("A rug is 3 m long and 2 m wide. What is its area?", "n1 * n2", "3 m × 2 m = 6 m² | Its area is 6 m²."),
        ("一本书有120页，小明看了45页，还剩多少页？", "n1 - n2", "120页 − 45页 = 75页 | 答：还剩75页。"),
        ("每千克苹果6元，买4千克要多少钱？", "n1 * n2", "6元/千克 × 4千克 = 24元 | 答：买4千克要24元。"),
    ]);
}

#[test]
fn a_step_whose_unit_does_not_follow_has_none() {
    assert_all(&[
        (
            "Jo has 3 cats and 4 dogs. Each eats 2 biscuits. How many biscuits do they eat?",
            "(n1 + n2) * n3",
            "3 cats + 4 dogs = 7 | 7 × 2 biscuits = 14 biscuits | They eat 14 biscuits.",
        ),
        (
            "There are 3 dogs and 5 hens. How many more legs than hens are there?",
            "n1 * 4 - n2",
            "3 dogs × 4 = 12 | 12 − 5 hens = 7 legs | 7 legs",
        ),
        (
            "Al has 4 apples and twice as many pears. How many fruits does he have?",
            "n1 * n2 + n1",
            "4 apples × 2 = 8 pears | 8 pears + 4 apples = 12 fruits | He has 12 fruits.",
        ),
    ]);
}

#[test]
fn conversions_come_first_and_constants_and_roundings_say_why() {
    assert_all(&[
        (
            "A tap gives 3 litres per minute. How many litres does it give in 2 hours?",
            "n1 * n2 * 60",
            "2 hours × 60 = 120 minutes (60 minutes in an hour) | 3 litres per minute × 120 minutes = 360 litres | It gives 360 litres in 2 hours.",
        ),
        (
            "86 pupils ride in buses of 9. How many buses are needed?",
            "ceil(n1 / n2)",
            "86 pupils ÷ 9 = 9 remainder 5, so one more bus: 10 buses | 10 buses are needed.",
        ),
        (
            "6米长的绳子剪成40厘米一段，能剪几段？",
            "n1 / n2 * 100",
            "6米 × 100 = 600厘米（1米=100厘米） | 600厘米 ÷ 40厘米 = 15段 | 答：能剪15段。",
        ),
        (
            "A circle has a diameter of 10 cm. What is its circumference?",
            "n1 * 3.14",
            "10 cm × 3.14 = 31.4 cm (π is about 3.14) | Its circumference is 31.4 cm.",
        ),
    ]);
}

#[test]
fn numbers_keep_their_form() {
    assert_all(&[
        ("Jo ate 2/8 of a pie and Al ate 3/8. How much did they eat?", "n1 + n2", "2/8 + 3/8 = 5/8 | They ate 5/8."),
        (
            "A cap costs $7.50 and a pin $5. How much do they cost together?",
            "n1 + n2",
            "$7.50 + $5 = $12.50 | They cost $12.50 together.",
        ),
        (
            "Jo ran 1 1/2 miles and then 2 1/4 miles. How far did she run?",
            "n1 + n2",
            "1 1/2 miles + 2 1/4 miles = 3 3/4 miles | She ran 3 3/4 miles.",
        ),
        (
            "A $80 coat is 25% off. What is the sale price?",
            "n1 * (1 - n2)",
            "100% − 25% = 75% | $80 × 75% = $60 | The sale price is $60.",
        ),
        ("40人中有38人到校，求出勤率。", "n2 / n1", "38人 ÷ 40人 = 95% | 答：出勤率是95%。"),
    ]);
}

#[test]
fn results_on_the_way_are_whole_and_positive_where_they_can_be() {
    assert_all(&[
        (
            "Jo had 3 pens, got 9 and lost 5. How many pens does she have?",
            "n1 - n3 + n2",
            "3 pens + 9 pens = 12 pens | 12 pens − 5 pens = 7 pens | She has 7 pens.",
        ),
        (
            "6 pens cost 10 tokens. How many tokens do 9 pens cost?",
            "n2 / n1 * n3",
            "10 tokens × 9 pens = 90 | 90 ÷ 6 pens = 15 tokens | 9 pens cost 15 tokens.",
        ),
    ]);
}

#[test]
fn a_question_that_no_pattern_fits_gets_its_amount() {
    for (text, expected) in [
        ("The Reds got 19 points and the Blues 16. By how many points did the Reds win?", "3 points"),
        ("Jo has 19 pens after she got 16. How many pens did she start with?", "3 pens"),
        ("I have 19 pens and lose 16. How many pens do I have?", "3 pens"),
        ("A board of 19 inches was cut by 16 inches. How long was it after he cut it?", "3 inches"),
    ] {
        assert_eq!(explain_as(text, "n1 - n2", Form::Number).sentence, expected);
    }
}

#[test]
fn other_kinds_of_answer_end_their_last_step() {
    let time = explain_as("A film starts at 2:45 p.m. and lasts 90 minutes. When does it end?", "n1 + n2", Form::Time);
    assert_eq!(time.steps[0].explained(), "2:45 p.m. + 90 minutes = 4:15 p.m.");
    let enough = explain_as("有9个小朋友，每人2个橘子，20个够不够？", "atleast(n3, n1 * n2)", Form::Truth);
    assert_eq!((&*enough.display, &*enough.sentence), ("够", "答：够。"));
    let ratio = explain_as("There are 6 cats and 8 dogs. What is the ratio of cats to dogs?", "n1 / n2", Form::Ratio);
    assert_eq!(ratio.steps[0].explained(), "6 cats ÷ 8 dogs = 3:4");
}

/// Every run of a text's tokens is a text too, and most are nonsense.
#[test]
fn no_text_makes_it_panic() {
    let texts = [
        "of 3 square each $ 4 times as many per a 1/2 of a mile - in . how many more of the 's number of how much did he what is find the 5 mph at 9:30 ?",
        "每 平方 3 万 几 求 多少 / 4 倍 谁 ， 5 千米 / 时 ( ) 多长 星期几 率 9:30 ？",
    ];
    let (reader, mut explained) = (Reader::new(Numbers::School, Tokens::Characters), 0);
    for words in texts.map(|text| text.split(' ').collect::<Vec<_>>()) {
        for run in (1..=words.len()).flat_map(|length| words.windows(length)) {
            let reading = reader.read(&run.join(" ")).unwrap();
            for template in ["n1", "n1 * 60 / n2", "ceil(n1 / 4) - round(n2, 2)", "n9"] {
                explained += Explanation::new(&reading, &template.parse().unwrap(), &Answer::from(1), true).steps.len();
            }
        }
    }
    assert!(explained > 1_000);
}
