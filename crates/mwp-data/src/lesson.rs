//! A problem's labels, answer by answer.

use mwp_normalize::{Expr, Rational};
use mwp_text::{Answer, BindError, Binding, Form, Reading, bind};

use crate::Problem;

/// What a model is to make of one question, or of one of the things that a question asks for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Lesson {
    /// The question with its story.
    pub reading: Reading,
    /// Over numbers. Most refusals have none.
    pub equation: Option<Expr>,
    /// What the equation's value stands for.
    pub form: Form,
    /// Whether the same question asks for another answer.
    pub continues: bool,
}

impl Lesson {
    /// The equation over the question's quantities, its conversions and these constants.
    pub fn bind(&self, constants: &[Rational]) -> Option<Result<Binding, BindError>> {
        let conversions = self.reading.conversions().iter().map(|conversion| conversion.value());
        let constants: Vec<_> = constants.iter().chain(conversions).cloned().collect();
        let quantities = self.reading.tokens().iter().filter_map(|token| token.quantity());
        let operands: Vec<_> = quantities.map(|index| self.reading.quantities()[index].written().clone()).collect();
        Some(bind(self.equation.as_ref()?, &operands, &constants))
    }
}

impl Problem {
    /// The labels, matched with the questions of the problem's reading. There are none if they cannot be.
    pub fn lessons(&self, reading: &Reading) -> Vec<Lesson> {
        let mut questions = reading.questions();
        let (equations, asked) = (self.equations(), questions.len());
        if let Some(refusal) = self.refusal() {
            let lesson = |reading| Lesson {
                reading,
                equation: equations.first().cloned(),
                form: Form::Refusal(refusal),
                continues: false,
            };
            return questions.pop().filter(|_| asked == 1).map(lesson).into_iter().collect();
        }
        match (asked, equations.len()) {
            (1, parts) => questions = std::iter::successors(questions.pop(), Reading::next_part).take(parts).collect(),
            // Datasets that have one answer to several questions have the last.
            (_, 1) => drop(questions.drain(..asked - 1)),
            _ => {}
        }
        let labels = self.label().map(Answer::parts);
        if questions.len() != equations.len() || labels.is_some_and(|labels| labels.len() != equations.len()) {
            return Vec::new();
        }
        let lesson = |(index, (reading, equation)): (usize, (Reading, &Expr))| {
            let form =
                labels.map_or(Some(Form::Number), |labels| Form::of_label(&labels[index], equation, &reading))?;
            let continues = asked == 1 && index + 1 < equations.len();
            Some(Lesson { reading, equation: Some(equation.clone()), form, continues })
        };
        questions.into_iter().zip(equations).enumerate().filter_map(lesson).collect()
    }
}
