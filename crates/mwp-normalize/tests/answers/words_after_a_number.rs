//! Words that change a number's value are part of the answer.

use crate::{accepts, rejects, rejects_as};

#[test]
fn the_whole_phrase_matches_and_its_bare_number_does_not() {
    for (phrase, value, bare) in [
        ("2 dozen", "24", "2"),
        ("Two dozen eggs", "24", "2"),
        ("1/2 dozen", "6", "1/2"),
        ("2 and a half dozen", "30", "2.5"),
        ("两打", "24", "2"),
        ("2 millions", "2000000", "2"),
        ("2 lakh", "200000", "2"),
        ("3 tenths", "0.3", "3"),
        ("1 third", "1/3", "1"),
        ("three halves", "1.5", "3"),
        ("seven hundredths", "0.07", "7"),
        ("3 out of 4", "3/4", "3"),
        ("three out of four", "3/4", "3"),
        ("3 out of every 4 pupils", "3/4", "3"),
        ("1 in 1,000", "0.001", "1"),
        ("5 below zero", "-5", "5"),
        ("5 degrees below zero", "-5", "5"),
        ("5°C below zero", "-5", "5"),
        ("零下5度", "-5", "5"),
        ("2 to the power of 3", "8", "2"),
    ] {
        for text in
            [phrase.to_owned(), format!("The answer is {phrase}."), format!(r"So $\boxed{{\text{{{phrase}}}}}$")]
        {
            accepts(&format!("{text} ⇒ {value}"));
            rejects(&format!("{text} ⇒ {bare}"));
        }
    }
    accepts("It is 3 out of 4, or 75%. ⇒ 0.75 \n She has a 1 in 6 chance. ⇒ 1/6 \n 6 dozen / 2 dozen ⇒ 3");
    accepts(r"It is $3 \text{ out of } 4$. ⇒ 3/4");
    rejects("6/8 = 3 out of 4 ⇒ 3 \n 4 * 6 = 2 dozen ⇒ 2 \n 3比4 ⇒ 3 \n 3比4 ⇒ 4 \n She came 3rd out of 10. ⇒ 3/10");
    rejects_as("undefined", "3 out of 0 ⇒ 3");
}

#[test]
fn a_number_that_only_counts_keeps_its_value() {
    accepts(
        r"
        Tom got 3 out of 4 questions right. ⇒ 3
        So 12 out of 30 are girls. ⇒ 12
        She scores 25 - 5 = 20 out of 25. ⇒ 20
        She needs 168 / 12 = 14 dozen. ⇒ 14
        It makes 4 / 0.5 = 8 halves. ⇒ 8
        \boxed{2} dozen ⇒ 2
        He got **3** out of 4. ⇒ 3
        She is 15 in 2019. ⇒ 15
        There are 3 fourth graders. ⇒ 3
        There is 1 fourth grader. ⇒ 1
        The answer is 3 out of 4 $10 bills. ⇒ 3
        He has 5 quarters. ⇒ 5
        It costs $3 a dozen. ⇒ 3
        She has 30 eggs, unlike the two dozen that Bo has. ⇒ 30
        ",
    );
}
