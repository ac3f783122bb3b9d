//! The final answer is picked out of what people and language models write.

use crate::{accepts, rejects};

#[test]
fn a_box_is_the_answer() {
    accepts(
        r"
        So \(x = \boxed{48}\) pens in 4 boxes. ⇒ 48
        \[⏎\boxed{\dfrac{7}{2}}⏎\] ⇒ 3.5
        \boxed{\text{48 pens}} ⇒ 48
        \boxed{\textbf{48}} ⇒ 48
        \boxed{\$1{,}200} ⇒ 1200
        \boxed{x = 6} ⇒ 6
        \boxed{12 \times 4 = 48} ⇒ 48
        \boxed{\boxed{48}} ⇒ 48
        \boxed 48 ⇒ 48
        \boxed{48 \text{ pens in 4 boxes}} ⇒ 48
        \fbox{48} ⇒ 48
        The older one is 3x = \boxed{48}. \blacksquare ⇒ 48
        Week 2 = \boxed{48}, 12 pens a box. ⇒ 48
        The number of wrong answers is \boxed{3}. ⇒ 3
        \boxed{48}⏎A common mistake is to stop at 12. ⇒ 48
        \boxed{48.} ⇒ 48
        \boxed{\frac{10}{3} \approx 3.33} ⇒ 10/3
        \boxed{48}⏎⏎**Final Answer**⏎⏎\boxed{48} ⇒ 48
        \boxed{0.5}, that is \boxed{\frac{1}{2}} ⇒ 1/2
        I must put it in \boxed{}. 6 * 8 = 48, so \boxed{48}. ⇒ 48
        He needs at least \boxed{5} buses. ⇒ 5
        It takes 120 minutes, or \boxed{2} hours. ⇒ 2
        That is 3 dozen, or \boxed{36}. ⇒ 36
        The herd grows from 3 to \boxed{8}. ⇒ 8
        The answer is 12 for one box. For all of them: \boxed{48} ⇒ 48
        The final answer is $\boxed{48}$. I hope it is correct. ⇒ 48
        \boxed{48}⏎Check: 48 / 4 = 12. ⇒ 48
        \boxed{48}⏎Wait, let me check: 48 / 4 = 12. Yes. ⇒ 48
        <think>Maybe \boxed{7}? No, 6 * 8.</think>It is \boxed{48}. ⇒ 48
        \begin{align*} y &= 6 \cdot 8 \\ &= \boxed{48} \end{align*} ⇒ 48
        ",
    );
}

#[test]
fn a_stated_answer_outranks_later_numbers() {
    accepts(
        r#"
        6 * 8 = <<6*8=48>>48⏎#### 48 ⇒ 48
        48 ⇒ 6 * 8 = 48 in 4 boxes⏎#### 48
        #### -1,200 ⇒ -1200
        Final answer: 48 ⇒ 48
        **Final Answer:** **48** pens (12 in each of 4 boxes) ⇒ 48
        ### Answer⏎⏎48 pens⏎⏎There were 4 boxes. ⇒ 48
        The answer is:⏎$$⏎48⏎$$ ⇒ 48
        The answer is *48*. ⇒ 48
        The answer is 48! ⇒ 48
        THE ANSWER IS `48` ⇒ 48
        The answer would be 48 since each box has 12. ⇒ 48
        The answer to the question is about $48, from 4 sales. ⇒ 48
        The answer is 12 * 4 = 48. ⇒ 48
        The answer is 40 pens + 8 pens = 48 pens. ⇒ 48
        The answer is 48 (12 * 4). ⇒ 48
        The answer is 48, not 12. ⇒ 48
        The answer is not 12, it is 48. ⇒ 48
        The answer is 1/2 or 0.5. ⇒ 0.5
        The answer is 2 hours or 120 minutes. ⇒ 2
        The answer is 48 or so. ⇒ 48
        The answer is 12. Wait, I forgot the other boxes. The answer is 48. ⇒ 48
        Answer: 3 pens cost $6. ⇒ 6
        Answer: One pen costs 2 dollars. ⇒ 2
        Answer: There are 48 pens in 4 boxes. ⇒ 48
        Answer: A box has 12 pens. So there are 12 * 4 = 48 pens. ⇒ 48
        To find the answer: 6 * 2 = 12. Then 12 * 4 = 48. ⇒ 48
        <reasoning>6 * 2 = 12</reasoning><answer>48</answer><|im_end|> ⇒ 48
        <final_answer>48</final_answer> It took 3 steps. ⇒ 48
        {"final_answer": 48, "confidence": 0.9} ⇒ 48
        Final answer:⏎- Boxes: 4⏎- Pens: **48**⏎⏎That took 3 steps. ⇒ 48
        <thinking>Is the answer 10?</thinking>48 ⇒ 48
        [THINK]The answer is 10, hmm.[/THINK]The answer is 48. ⇒ 48
        【答案】48⏎【解析】12×4=48，48×2=96 ⇒ 48
        **Answer: Tom has 48 pens after buying 8 more.** ⇒ 48
        The answer is 10/3 hours, or about 3.3 hours. ⇒ 10/3
        The answer is the 13th year. ⇒ 13
        {"steps": "12 each", "answer": 48} ⇒ 48
        12×4=48（支）⏎答：4盒一共有48支笔。 ⇒ 48
        答：一支笔2元。 ⇒ 2
        所以答案是48，共4盒。 ⇒ 48
        最终答案为：４８ ⇒ 48
        "#,
    );
}

#[test]
fn an_unmarked_solution_ends_in_its_answer() {
    accepts(
        r"
        So there are 12 * 4 = 48 pens in the 4 boxes. ⇒ 48
        She has 50 pens - 2 pens = 48 pens for 3 weeks. ⇒ 48
        12 times 4 is 48, for all 4 boxes. ⇒ 48
        12 * 4 = 48.⏎She needs 48 pens to fill 4 boxes. ⇒ 48
        There are **48** pens and 4 boxes. ⇒ 48
        He had 20, gave away 5, and has 15 left. ⇒ 15
        After 3 days, 15 remain. ⇒ 15
        She earns $80 for an 8-hour day. ⇒ 80
        That makes a total of 48 pens on 2 shelves. ⇒ 48
        The larger one is 52 because 52 > 50. ⇒ 52
        41 / 10 = 4.1, which rounds up to 5 vans. ⇒ 5
        He needs at least 5 vans. ⇒ 5
        She wins on day 5, her 3rd try. ⇒ 5
        #### 1. Count a box⏎It has 12.⏎#### 2. Multiply⏎12 * 4 = 48⏎3. Done ⇒ 48
        Steps:⏎- 12 pens a box⏎- 48 pens in all ⇒ 48
        #### 1. Count⏎1. Open⏎2. Look⏎#### 2. Multiply⏎12 * 4 = 48 ⇒ 48
        > **48** ⇒ 48
        It is about 3.33 hours, rounded to 2 decimal places. ⇒ 3.33
        We can't have 4.2 vans, and round up to 5. ⇒ 5
        There are 48 2nd graders. ⇒ 48
        He stands on the 12 / 2 = 6th step. ⇒ 6
        She has $12.50 left (after buying 3 books). ⇒ 12.5
        The total is 48 pens (4 boxes × 12 pens). ⇒ 48
        It takes 150 minutes (or 2.5 hours). ⇒ 150
        Ann is **12**.⏎⏎**Check:**⏎- Bob: 24⏎- Sum: 12 + 24 = 36 ✓ ⇒ 12
        Tom has **12 pens**.⏎⏎Here's why:⏎- He had 20.⏎- He gave away 8. ⇒ 12
        Tom had **20 pens**. He gave away 8 and has 12 left. ⇒ 12
        We cannot solve it directly, but 6 * 8 = 48. ⇒ 48
        需要45元才能买3本书。 ⇒ 45
        2x = 12⏎x = 6 ⇒ 6
        So x = 6.⏎Check: 2 * 6 = 12. ⇒ 6
        There are 48 pens. Would you like one more example? ⇒ 48
        The level falls to -3 degrees. ⇒ -3
        7 of the pupils are not going. ⇒ 7
        She got 3 wrong. ⇒ 3
        Each correct answer is 5 points. She scores 5 * 9 = 45. ⇒ 45
        Ann has twice the 5 of Bo, or 2 * 5 = 10. ⇒ 10
        So 48 is the answer for 4 boxes and not 12. ⇒ 48
        6 * 2 = 12\n12 * 4 = 48\n ⇒ 48
        12 pupils like tea or coffee out of 30. ⇒ 12
        一共有12×4=48支笔。 ⇒ 48
        ",
    );
}

#[test]
fn a_number_on_the_way_is_not_the_answer() {
    rejects(
        r"
        12 * 4 = 48. The answer is 50. ⇒ 48
        The answer is 48, for all 4 boxes. ⇒ 4
        The answer is 12 * 4 = 48. ⇒ 12
        \boxed{50} though 12 * 4 = 48 ⇒ 48
        So there are 12 * 4 = 48 pens in the 4 boxes. ⇒ 4
        #### 1. Count a box⏎It has 12. ⇒ 1
        Answer: 3 pens cost $6. ⇒ 3
        <think>It is 48.</think>I cannot tell. ⇒ 48
        <think>So far I have 48 ⇒ 48
        Ann has 5 pens and loses 2. How many are left? ⇒ 2
        12 * 4 = 48. The answer is unknown. ⇒ 48
        12 * 4 = 48, so \boxed{B} ⇒ 48
        So the total is \boxed{48 ⇒ 48
        So we get 2x = 12 ⇒ 12
        The answer is 40 pens + 8 pens ⇒ 40
        The answer is 40 pens + 8 pens ⇒ 8
        The total is 48 + ⇒ 48
        ",
    );
}
