//! Every kind of answer matches its other spellings, and none of its parts or neighbours.

use mwp_normalize::{Answer, Checker};

use crate::{accepts, outcome, rejects};

/// Each line lists spellings of one answer, and after `≠` some that are other answers. All are tried in a box.
#[track_caller]
fn kinds(lines: &str) {
    let (mut same, mut different) = (String::new(), String::new());
    for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (spellings, others) = line.split_once(" ≠ ").unwrap_or((line, ""));
        for expected in spellings.split(" ¦ ") {
            same.extend(spellings.split(" ¦ ").map(|given| format!("\\boxed{{{given}}} ⇒ {expected}\n")));
        }
        let first = spellings.split(" ¦ ").next().unwrap();
        different
            .extend(others.split(" ¦ ").filter(|it| !it.is_empty()).map(|it| format!("\\boxed{{{it}}} ⇒ {first}\n")));
    }
    accepts(&same);
    rejects(&different);
}

#[test]
fn radicals_constants_and_complex_numbers() {
    kinds(
        r"
        \frac{\sqrt2}{2} ¦ 1/\sqrt2 ¦ \sqrt{\frac12} ¦ 2^{-1/2} ¦ √2/2 ¦ sqrt(2)/2 ¦ \sqrt{0.5} ≠ \sqrt2 ¦ 2 ¦ 0.7 ¦ -\frac{\sqrt2}{2}
        \sqrt3+\sqrt2 ¦ \frac{1}{\sqrt3-\sqrt2} ¦ \sqrt{5+2\sqrt6} ≠ \sqrt5 ¦ \sqrt{5-2\sqrt6}
        2\sqrt[3]{2} ¦ \sqrt[3]{16} ¦ 2^{4/3} ¦ -\sqrt[3]{-16} ≠ 2\sqrt2
        \frac{3\pi}{4} ¦ \frac34\pi ¦ 0.75π ¦ 3*pi/4 ¦ \dfrac{3 \pi}4 ≠ \frac{3}{4\pi} ¦ \frac34
        e^2-1 ¦ (e-1)(e+1) ¦ \exp(2)-1 ¦ \mathrm{e}^{2}-1 ≠ e-1 ¦ 1
        3+4i ¦ 4i+3 ¦ (2+i)^2 ¦ \frac{25}{3-4i} ¦ 3+\sqrt{-16} ≠ 3-4i ¦ 7 ¦ 3 ¦ 4+3i
        120 ¦ 5! ¦ \binom{10}{3} ¦ {10 \choose 7} ¦ \frac{6!}{6} ¦ |-120| ¦ \lfloor 120.5 \rfloor ≠ 5 ¦ 5!!
        \frac{1}{2004!} ¦ \frac{2005}{2005!} ≠ \frac{1}{2004} ¦ \frac{1}{2003!}
        2^{2005} ¦ 2 \cdot 4^{1002} ≠ 2^{2004} ¦ 2005",
    );
}

#[test]
fn functions_and_polynomials() {
    kinds(
        r"
        3\ln 2 ¦ \ln 8 ¦ \ln(2^3) ¦ -\ln\frac18 ≠ \ln 6 ¦ 3 ¦ \log 8
        \log_2 3 ¦ \frac{\ln 3}{\ln 2} ¦ \log_{4}9 ¦ \frac{\log 3}{\log 2} ≠ \log_3 2 ¦ 3
        2\cos 15^\circ ¦ 2\cos\frac{\pi}{12} ¦ 2 \cos(15^{\circ}) ≠ 2\cos 15 ¦ 2\sin 15^\circ ¦ 30
        \cot x ¦ \frac{\cos x}{\sin x} ¦ 1/\tan(x) ≠ \tan x ¦ x
        \sin^2 3x ¦ (\sin 3x)^2 ¦ \sin(3x)^2 ≠ \sin 9x^2 ¦ 3\sin^2 x
        \arcsin\frac35 ¦ \sin^{-1}(0.6) ≠ \frac35
        7(x+3)(x-3) ¦ 7x^2-63 ¦ -7(3-x)(3+x) ≠ 7x^2+63 ¦ 7 ¦ 7(y+3)(y-3)
        \frac{2x-7}{(x+1)(x-2)} ¦ \frac{3}{x+1}-\frac{1}{x-2} ≠ 2x-7
        2xyzw ¦ 2wxyz ≠ 2
        2^{2^{2006}} ≠ 2^{2^{2005}} ¦ 2
        3qr+6q ¦ 3q(r+2) ¦ 6q + 3rq ≠ 9 ¦ 3r+6q
        36x\sqrt{35x} ¦ 36\sqrt{35}x^{3/2} ¦ 36\sqrt{35x^3} ≠ 36\sqrt{35}x
        2^{n+1}-2 ¦ 2(2^n-1) ≠ 2^n-2
        \frac{n(n-1)}{2} ¦ \binom{n}{2} ≠ \binom{n}{3}
        a_1+2a_{n} ¦ 2a_n+a_{1} ≠ 3a ¦ a_2+2a_n
        3-2f(x) ¦ -2 f(x)+3 ≠ 3-2fx ¦ 3-2f(2x)
        x ≠ \sqrt{x^2} ¦ |x|
        4s^2 ¦ (2s)^2 ≠ 4 ¦ 4s^3 ¦ 4s",
    );
}

#[test]
fn equations_and_inequalities() {
    kinds(
        r"
        y=2x+3 ¦ 2x-y+3=0 ¦ y-3 = 2x ¦ \frac{y}{2} = x + \frac32 ≠ y=2x-3 ¦ 3 ¦ x=2y+3
        4x-5y=-50 ¦ 5y-4x-50=0 ¦ y=\frac45x+10 ≠ -50 ¦ 4x-5y ¦ 4x-5y=50
        x+y=5 ≠ 5
        xy=1 ¦ y=\frac1x ≠ 1
        x+\sqrt3y=0 ¦ \sqrt3x+3y=0
        x=4 ¦ 4 ¦ 4=x ¦ x = 2 \cdot 2 = 4 ≠ y=4 ¦ 2x+1=9 ¦ x>4
        f(x)=x^2 ¦ y=x^2 ¦ x^2
        f(2)<f(1)<f(4) ¦ f(4)>f(1)>f(2) ≠ f(1)<f(2)<f(4) ¦ f(2)\le f(1)<f(4)
        a+b\ge2c ¦ 4c \le 2a+2b ≠ a+b\le2c ¦ a+b>2c",
    );
}

#[test]
fn tuples_lists_and_matrices() {
    kinds(
        r"
        (1,\frac92) ¦ \left( 1, 4.5 \right) ¦ x=1, y=4.5 ¦ y=4.5, x=1 ¦ (x,y)=(1,9/2) ≠ (4.5,1) ¦ 1 ¦ (1,4.5,0) ¦ x=4.5, y=1 ¦ \{1,4.5\}
        (5,120) ¦ (5, 120) ≠ 5120 ¦ [5,120]
        -2,3 ¦ 3, -2 ¦ \{3,-2\} ¦ 3 \text{ and } -2 ¦ x=-2 \text{ or } x=3 ¦ x_1=3, x_2=-2 ¦ x_1=-2, x_2=3 ¦ x = -2, 3 ≠ 3 ¦ 2,3 ¦ -2,3,4 ¦ (-2,3)
        1,1,2 ≠ 1,2 ¦ 1,2,2
        45, 135 ¦ 45,135 ¦ 45^\circ, 135^\circ
        1,2,100 ¦ 100, 2, 1
        1\pm\sqrt{19} ¦ 1-\sqrt{19}, 1+\sqrt{19} ¦ x = \frac{2 \pm \sqrt{76}}{2} ≠ 1+\sqrt{19} ¦ 1
        \{1\pm\sqrt5,-2\} ¦ -2, 1+\sqrt5, 1-\sqrt5 ≠ 1\pm\sqrt5
        \pm1\pm i ¦ 1+i,1-i,-1+i,-1-i ≠ 1+i,-1-i
        (1,2),(3,4) ¦ \{(3,4),(1,2)\} ¦ (3, 4) \text{ and } (1, 2) ≠ (1,2) ¦ (2,1),(3,4) ¦ (1,2,3,4)
        \begin{pmatrix}6\\3\\0\end{pmatrix} ¦ (6,3,0) ¦ \begin{bmatrix} 6 \\ 3 \\ 0 \\ \end{bmatrix} ¦ \langle 6,3,0\rangle ¦ \{(6,3,0)\} ≠ 6 ¦ (3,6,0)
        \begin{pmatrix}1/5&2\\0&1\end{pmatrix} ¦ \left(\begin{array}{cc} 0.2 & 2 \\[2pt] 0 & 1 \end{array}\right) ¦ \frac15\begin{pmatrix}1&10\\0&5\end{pmatrix} ≠ \begin{pmatrix}1/5&0\\2&1\end{pmatrix} ¦ (1/5,2,0,1)
        7; 2 ¦ 7;2 ¦ 7 R 2 ≠ 2; 7 ¦ 7 ¦ 2, 7",
    );
}

#[test]
fn intervals_and_their_unions() {
    kinds(
        r"
        [-2,7) ¦ -2\le x<7 ¦ 7>x\geq-2 ¦ x\in[-2,7) ¦ \{x \mid -2 \le x < 7\} ¦ x \ge -2 \text{ and } x<7 ¦ [-2,0]\cup(0,7) ≠ [-2,7] ¦ (-2,7) ¦ 7 ¦ -2,7
        (3,\infty) ¦ x>3 ¦ (3,+∞) ¦ 3<x ≠ 3 ¦ x\ge3 ¦ (-\infty,3) ¦ x<3
        (-\infty,-8)\cup(8,\infty) ¦ x<-8 \text{ or } x>8 ¦ (8,\infty)\cup(-\infty,-8) ¦ \mathbb{R}\setminus[-8,8] ≠ (8,\infty) ¦ (-8,8)
        (-\infty,1)\cup(1,\infty) ¦ x\ne1 ¦ \mathbb{R} \setminus \{1\} ≠ \mathbb{R} ¦ 1
        (-\infty,\infty) ¦ \mathbb{R} ¦ \text{all real numbers} ≠ \infty ¦ \emptyset
        \{-1\}\cup[0,7) ¦ x=-1 \text{ or } 0\le x<7 ≠ [0,7) ¦ [-1,7)
        \emptyset ¦ \varnothing ¦ \text{no solution} ≠ 0
        -\infty ≠ \infty",
    );
}

#[test]
fn bases_residues_choices_and_words() {
    kinds(
        r"
        152A_{11} ¦ 152A_11 ≠ 152 ¦ 152A_{12} ¦ 11
        -221_3 ¦ -221_{3} ≠ 221_3 ¦ -221 ¦ -25
        3\pmod{11} ¦ x \equiv 3 \pmod{11} ¦ 3 \text{ (mod 11)} ¦ 3 ≠ 11 ¦ 3\pmod{7} ¦ 4\pmod{11}
        \text{(B)} ¦ B ¦ (B) ¦ \textbf{(B)}\ 12 ¦ \text{Option B} ¦ B) 12 ≠ C ¦ B, C ¦ (A) or (B) ¦ \textbf{(C)}\ 12
        \text{A,C,F} ¦ A, C, F ¦ \text{F, A, and C} ¦ ACF ≠ A, C ¦ A
        \text{yes} ¦ Yes ¦ \text{True} ¦ 够 ≠ \text{no} ¦ 不够 ¦ \text{yes or no}
        \text{odd} ¦ odd ¦ \text{Odd.} ≠ \text{even} ¦ \text{not odd}
        \text{Evelyn} ¦ Evelyn ≠ \text{Carla} ¦ \text{Evelyn or Carla}
        \text{June 20} ¦ June 20th ¦ 20 June ¦ 6月20日 ≠ 20 ¦ \text{July 20}
        星期六 ¦ 周六 ≠ 6 ¦ 星期五
        \overline{CD} ≠ \overline{AB}
        \sum_{k=1}^n k ¦ \sum_{k = 1}^n k ≠ 1 ¦ \sum_{k=2}^n k
        1, 3, 5, \ldots ≠ 5 ¦ 1, 3, 5",
    );
    accepts(r"\boxed{\textbf{(B)}\ 12} ⇒ 12");
}

#[test]
fn school_answers() {
    kinds(
        r"
        \text{4:30 p.m.} ¦ 4:30 \text{ PM} ¦ 16:30 ¦ 4.30pm ¦ 下午4:30 ¦ 下午四点半 ≠ 4:30 a.m. ¦ 4 ¦ 4:03 pm ¦ 04:30
        9\text{ a.m.} ¦ 9:00 AM ¦ 09:00 ¦ 9am ≠ 9 ¦ 9 p.m.
        3:4 ¦ 6 : 8 ¦ 0.75:1 ¦ \frac12:\frac23 ≠ 4:3 ¦ 3 ¦ 3:4:5
        7 R 3 ¦ 7 \text{ remainder } 3 ¦ 7r3 ¦ 7……3 ¦ 7余3 ¦ 52 \div 7 = 7 \text{ R } 3 ≠ 7 ¦ 3 R 7 ¦ 7.3
        2.5 km ¦ 2500\text{ m} ¦ 2500米 ≠ 2.5\text{ m} ¦ 2500 ¦ 2.5\text{ km}^2
        20\text{ cm}^2 ¦ 20 square centimetres ¦ 2000 mm² ¦ 20平方厘米 ≠ 20\text{ cm}^3 ¦ 20 cm ¦ 200\text{ mm}^2 ¦ 20\text{ cubic units}
        36 km/h ¦ 10 m/s ¦ 10\,\mathrm{m\,s^{-1}} ¦ 36 \text{ kilometers per hour} ≠ 36 m/s ¦ 36 mph ¦ 10\text{ m/s}^2
        1.5 hours ¦ 90 minutes ¦ 1 hour 30 minutes ≠ 1.5 minutes
        \$0.50 ¦ 50 cents ≠ \$50",
    );
    accepts("4:30 ⇒ 4:30 p.m. \n She leaves at 9 a.m. ⇒ 9 \n 5m ⇒ 5 m \n \\boxed{5 m} ⇒ 5m \n She ran 5m. ⇒ 5");
}

#[test]
fn a_whole_answer_is_found_wherever_it_is_marked() {
    for answer in
        [r"(3, \infty)", r"\frac{\sqrt2}{2}", "x^2 + 3", "(3, 3)", "3:4", r"\begin{pmatrix} 3 \\ 3 \end{pmatrix}"]
    {
        for frame in [
            "@",
            "So 1 + 2 = 3.\nThe final answer is $@$. I hope it is correct.",
            "**Final Answer:**\n\\[\n@\n\\]",
            "<answer>@</answer>",
            "#### @",
            "The answer is \\(@\\) because 1 + 2 = 3.",
            "The answer is $@$ as we have shown.",
            "{\"steps\": 3, \"answer\": \"@\"}",
            "We add 1 and 2. So the result is $@$.",
            "答案是$@$。",
        ] {
            let text = frame.replace('@', answer);
            assert_eq!(outcome(&Checker::new(), &text, answer), "match", "{text}");
            for part in ["2", "3", "4"] {
                assert_ne!(outcome(&Checker::new(), &text, part), "match", "{text}");
            }
        }
    }
    accepts(
        r"
        The answer is B. ⇒ B
        The correct answer is (B) 12 apples. ⇒ B
        Answer: **B** ⇒ \text{(B)}
        The answer is Wednesday. ⇒ Wednesday
        Yes, 12 is more than 10. ⇒ yes
        12 > 10, so the answer is no. ⇒ No
        答：不够。 ⇒ no
        The answers are 7 and 2. ⇒ 7; 2
        The roots are $x = \boxed{-2}$ and $x = \boxed{1}$. ⇒ 1, -2
        \boxed{4 \text{ when } x = 9} ⇒ 4
        ",
    );
    rejects(
        r"\boxed{4 \text{ when } x = 9} ⇒ 9 
        \boxed{4 \text{ if } x = 9, 5 \text{ if } x = 1} ⇒ 4
        The answer is A or B. ⇒ A
        Yes, or maybe no. ⇒ yes",
    );
}

#[test]
fn a_named_number_keeps_its_value_and_its_own_span() {
    let answer = Answer::find(r"So \boxed{x = \frac{3}{2} \text{ cm}}.").unwrap();
    assert_eq!((answer.text(), answer.value()), (r"\frac{3}{2}", Some(&"1.5".parse().unwrap())));
}
