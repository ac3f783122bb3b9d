//! Every way of writing a value reads as that value.

use mwp_normalize::{Answer, Rational};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{accepts, rejects, rejects_as};

#[test]
fn signs_separators_and_decimals() {
    accepts(
        r"
        .5 ⇒ 1/2
        -.5 ⇒ -1/2
        5. ⇒ 5
        007 ⇒ 7
        -0 ⇒ 0
        - 4 ⇒ -4
        –4 ⇒ -4
        —4 ⇒ -4
        －４．５ ⇒ -9/2
        1,234,567.50 ⇒ 1234567.5
        12,34,567 ⇒ 1234567
        1 200 ⇒ 1200
        1_000 ⇒ 1000
        1{,}200 ⇒ 1200
        1\,200\,000 ⇒ 1200000
        1,\!200 ⇒ 1200
        1200 ⇒ 1,200
        123456789012345678901234567890 ⇒ 123,456,789,012,345,678,901,234,567,890
        ",
    );
    rejects(
        r"
        1,20 ⇒ 120
        1,20 ⇒ 20
        1,2000 ⇒ 12000
        0,500 ⇒ 500
        1.200 ⇒ 1200
        1.2.3 ⇒ 1.2
        1,200 ⇒ 200
        9007199254740993 ⇒ 9007199254740992
        ",
    );
}

#[test]
fn fractions_and_mixed_numbers() {
    accepts(
        r"
        6/8 ⇒ 3/4
        3 / 4 ⇒ 0.75
        ¾ ⇒ 0.75
        2½ ⇒ 2.5
        2 ½ cups ⇒ 2.5
        -6 1/4 ⇒ -6.25
        3 100/101 ⇒ 403/101
        2 and 1/2 ⇒ 2.5
        1(5/6) ⇒ 11/6
        1.5 ⇒ 1((1)/(2))
        2又1/2 ⇒ 2.5
        33 1/3% ⇒ 1/3
        \dfrac{3}{4} ⇒ 0.75
        \tfrac34 ⇒ 0.75
        \frac 3 4 ⇒ 0.75
        \frac{3}4 ⇒ 0.75
        \frac3{4} ⇒ 0.75
        \frac {3} {4} ⇒ 0.75
        -\frac{3}{4} ⇒ -0.75
        \frac{-3}{4} ⇒ -0.75
        -2 \frac{1}{4} ⇒ -2.25
        \frac{\frac{1}{2}}{\frac{3}{4}} ⇒ 2/3
        \frac{1+2}{2 \times 3} ⇒ 0.5
        1/\frac{1}{2} ⇒ 2
        6\left(\frac{1}{2}\right) ⇒ 3
        \\frac{1}{2} ⇒ 0.5
        0.\overline{3} ⇒ 1/3
        1.1\overline{6} ⇒ 7/6
        0.666... ⇒ 2/3
        0.12727… ⇒ 7/55
        1/4th ⇒ 0.25
        ",
    );
    rejects(
        r"
        3/4 ⇒ 3
        3/4 ⇒ 4
        2½ ⇒ 2
        2 and 1/2 ⇒ 2
        1\frac{1}{2} ⇒ 1/2
        \frac{3} ⇒ 3
        0.\overline{3} ⇒ 0.3
        ",
    );
}

#[test]
fn arithmetic_and_powers() {
    accepts(
        r"
        12*4 ⇒ 48
        12 x 4 ⇒ 48
        12x4 ⇒ 48
        12 \times 4 ⇒ 48
        12 \div 4 ⇒ 3
        12 divided by 4 ⇒ 3
        3**2 ⇒ 9
        2^{10} ⇒ 1024
        5² ⇒ 25
        5 squared ⇒ 25
        1.5e3 ⇒ 1500
        2E-3 ⇒ 0.002
        1.5 \times 10^{-3} ⇒ 0.0015
        1.5 × 10⁻³ ⇒ 0.0015
        \sqrt{16} ⇒ 4
        2\sqrt[3]{27} ⇒ 6
        √16 + 1 ⇒ 5
        sqrt(16) ⇒ 4
        2\pi ⇒ pi*2
        \sqrt{2} ⇒ 2^(1/2)
        2x + 1 ⇒ 1 + 2x
        6 = x ⇒ 6
        x_1 = 6 ⇒ 6
        ",
    );
    rejects(
        r"
        5² ⇒ 52
        5² ⇒ 5
        1e3 ⇒ 3
        2\pi ⇒ 2
        2π ⇒ 2
        \sqrt{2} ⇒ 2
        5x ⇒ 5
        x + 5 ⇒ 5
        3 + 4i ⇒ 7
        5! ⇒ 5
        \boxed{5!} ⇒ 5
        |-5| ⇒ -5
        \log 5 ⇒ 5
        \sin(30) ⇒ 30
        \pm 5 ⇒ 5
        5 ± 1 ⇒ 5
        101_2 ⇒ 101
        the square root of 9 ⇒ 9
        twice 9 ⇒ 9
        half of 10 ⇒ 10
        ",
    );
}

#[test]
fn money_percents_and_units() {
    accepts(
        r"
        \$1,200.50 ⇒ 1200.5
        -$5 ⇒ -5
        $-5 ⇒ -5
        €7 ⇒ 7
        7 € ⇒ 7
        ￥7 ⇒ 7元
        $5 ⇒ 5 dollars
        $5$ ⇒ 5 cents
        45\% ⇒ 0.45
        45 percent ⇒ 45%
        45 per cent ⇒ 45%
        0.45 ⇒ 45％
        \boxed{45}\% ⇒ 45%
        \boxed{45}\% ⇒ 45
        12 apples ⇒ 12
        12 ⇒ 12 (apples)
        5m ⇒ 5 meters
        60 km/h ⇒ 60
        60 m/s ⇒ 60
        $12/hour ⇒ 12
        18 \text{ cm}^2 ⇒ 18
        18\,\mathrm{m^{2}} ⇒ 18
        18 m² ⇒ 18
        90^\circ ⇒ 90
        -5°C ⇒ -5
        x=60千米/小时 ⇒ 60
        5千克 ⇒ 5
        $1.5 million ⇒ 1500000
        1.5 \text{ million} ⇒ 1500000
        9 million / 3 million ⇒ 3
        $40k ⇒ 40000
        28万 ⇒ 280000
        ",
    );
    rejects_as("percent", "45% ⇒ 45 \n 45 ⇒ 45%");
    rejects_as("unit", "5 km ⇒ 5 m \n $5 ⇒ €5 \n 50 cents ⇒ $50 \n \\boxed{3} hours ⇒ 3 min \n 5千米 ⇒ 5米");
    rejects("5 million ⇒ 5 \n 5k ⇒ 5 \n 18 cm^2 ⇒ 324 \n 18 cm^2 ⇒ 2");
}

#[test]
fn a_measure_in_several_units_counts_in_the_first() {
    accepts(
        r"
        2 hours and 30 minutes ⇒ 2.5
        \boxed{5 \text{ ft } 6 \text{ inches}} ⇒ 5.5 feet
        1 h 1 min 30 s ⇒ 41/40
        2小时30分钟 ⇒ 2 hours 30 minutes
        The answer is 150 minutes, or 2 hours and 30 minutes. ⇒ 150
        ",
    );
    rejects("2 hours 30 minutes ⇒ 2 \n 2 hours 30 minutes ⇒ 30 \n 2 hours 30 minutes ⇒ 2.5 minutes");
}

#[test]
fn numbers_in_words() {
    let small = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
                 seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety";
    for (word, value) in small.split(' ').zip((0..20).chain((20..100).step_by(10))) {
        accepts(&format!("{word} ⇒ {value}"));
    }
    accepts(
        r"
        seven ⇒ 7
        Forty-two ⇒ 42
        one hundred and five ⇒ 105
        two thousand three hundred ⇒ 2300
        negative four ⇒ -4
        minus 4 ⇒ -4
        two thirds ⇒ 2/3
        two and a half ⇒ 2.5
        2 and a half hours ⇒ 2.5
        The answer is twelve. ⇒ 12
        十二 ⇒ 12
        一百零五 ⇒ 105
        两万三 ⇒ 23000
        三点五 ⇒ 3.5
        负五 ⇒ -5
        三分之一 ⇒ 1/3
        百分之二十 ⇒ 0.2
        答：一共有五个。 ⇒ 5
        ",
    );
    rejects(
        "forty-two ⇒ 2 \n two and a half ⇒ 2 \n two thirds ⇒ 2 \n negative 4 ⇒ 4 \n 三分之一 ⇒ 3 \n No one knows. ⇒ 1",
    );
}

#[test]
fn a_time_or_a_ratio_is_no_number() {
    accepts("11:00 ⇒ 11:00 \n She arrives at 09:30. ⇒ 9:30 \n \\boxed{3:4} ⇒ 3:4");
    rejects("11:00 ⇒ 11 \n 11:00 ⇒ 0 \n 1:10 ⇒ 2:20 \n 3:4 ⇒ 4 \n 3 : 4 ⇒ 4 \n 2:00 pm ⇒ 2:00 am");
    rejects("2:00 P.M. ⇒ 2:00 a.m.");
}

#[test]
fn only_a_value_that_never_ends_may_be_rounded() {
    accepts("0.667 ⇒ 2/3 \n 0.6667 ⇒ 2/3 \n -0.143 ⇒ -1/7 \n 33.33% ⇒ 1/3 \n 3.333e-1 ⇒ 1/3 \n 0.333... ⇒ 1/3");
    accepts("1.414 ⇒ \\sqrt{2} \n 12.566 ⇒ 4\\pi \n The answer is √2 ≈ 1.41. ⇒ √2");
    rejects("1.41 ⇒ \\sqrt{2} \n 1.415 ⇒ \\sqrt{2} \n 22/7 ⇒ \\pi");
    accepts("0.6666666666666666 ⇒ 2/3 \n 7/3 ⇒ 2.3333333333333335 \n 0.30000000000000004 ⇒ 0.3");
    rejects("2/3 ⇒ 0.6667 \n 0.067 ⇒ 1/15 \n 0.666666666666666 ⇒ 2/3 \n 0.666666666666666666666 ⇒ 2/3");
    rejects_as("rounded", "0.67 ⇒ 2/3 \n 0.063 ⇒ 1/16 \n 0.333 ⇒ 0.3333 \n 33% ⇒ 1/3");
    rejects_as("value", "0.666 ⇒ 2/3 \n 0.3330 ⇒ 1/3 \n 0.000 ⇒ 1/30000 \n 333/1000 ⇒ 1/3 \n -0.333 ⇒ 1/3");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_fraction_is_found_in_every_wrapping(top in -100_000_i64..100_000, bottom in 1_i64..1000) {
        let value = Rational::new(top, bottom).unwrap();
        let spellings = [Some(format!("{top}/{bottom}")), Some(format!(r"\dfrac{{{top}}}{{{bottom}}}")), value.to_decimal()];
        for spelling in spellings.into_iter().flatten() {
            for wrapping in ["@", r"$\boxed{@}$.", "3 + 4 = 7\n#### @", "**Answer:** @ kg", "答案是@。", "So 1 + x = 2y and y = @."] {
                let text = wrapping.replace('@', &spelling);
                let answer = Answer::find(&text).map_err(|error| TestCaseError::fail(format!("{text}: {error}")))?;
                prop_assert_eq!(answer.value(), Some(&value), "{}", text);
                prop_assert_eq!(&text[answer.span()], &spelling);
            }
        }
    }
}

#[test]
fn fractions_with_another_sign_of_division_between_them_divide() {
    for (given, expected) in [("1/2 / 1/4", "2"), ("1/2÷1/4", "2"), (r"\boxed{3/4 \div 1/8}", "6"), ("24/4/2", "3")] {
        assert!(mwp_normalize::Checker::new().check(given, expected).unwrap().is_match(), "{given}");
    }
}
