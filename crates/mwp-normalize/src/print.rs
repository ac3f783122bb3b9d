//! Expressions as text and as tokens.

use std::fmt;

use crate::{
    Expr, Node, Notation, Op, Rational,
    op::{Precedence, Writing},
    parse,
    tree::{Forest, Id},
};

impl Expr {
    /// The expression as text, which [`Expr::parse`] reads back. Infix is what `to_string` gives.
    pub fn to_string_in(&self, notation: Notation) -> String {
        match notation {
            Notation::Infix => self.to_string(),
            _ => self.tokens(notation).join(" "),
        }
    }

    /// The tokens that a model writes: one for each node, as the [`Node`] prints, and in infix notation the
    /// brackets that the tree needs.
    ///
    /// ```
    /// use mwp_normalize::{Expr, Notation};
    ///
    /// let expr: Expr = "2(n1 + n2)".parse()?;
    /// assert_eq!(expr.tokens(Notation::Infix), ["2", "*", "(", "n1", "+", "n2", ")"]);
    /// # Ok::<(), mwp_normalize::ParseError>(())
    /// ```
    pub fn tokens(&self, notation: Notation) -> Vec<String> {
        let (forest, root) = Forest::of(self);
        match notation {
            Notation::Postfix => self.nodes().iter().map(Node::to_string).collect(),
            Notation::Prefix => forest.prefix(root).map(Node::to_string).collect(),
            Notation::Infix => {
                let mut tokens = Vec::new();
                Infix { forest, audience: Audience::Model }.write(root, |piece| tokens.push(piece.to_owned()));
                tokens
            }
        }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (forest, root) = Forest::of(self);
        let mut text = String::new();
        Infix { forest, audience: Audience::Person }.write(root, |piece| text.push_str(piece));
        f.pad(&text)
    }
}

#[derive(PartialEq)]
enum Audience {
    /// Gets spaces, `-n1` for `0 - n1`, and brackets around fractions and around a sign that follows an operator.
    Person,
    /// Gets one token for each node.
    Model,
}

struct Infix {
    forest: Forest,
    audience: Audience,
}

enum Task {
    Text(&'static str),
    Operator(Op),
    Subtree { id: Id, bracketed: bool },
}

impl Infix {
    fn write(&self, root: Id, mut emit: impl FnMut(&str)) {
        let for_person = self.audience == Audience::Person;
        let mut tasks = vec![Task::Subtree { id: root, bracketed: false }];
        let mut after_operator = false;
        while let Some(task) = tasks.pop() {
            match task {
                Task::Text(text) => {
                    emit(text);
                    after_operator = false;
                }
                Task::Operator(op) => {
                    if for_person && op != Op::Pow {
                        emit(&format!(" {op} "))
                    } else {
                        emit(op.as_str())
                    }
                    after_operator = true;
                }
                Task::Subtree { id, bracketed }
                    if bracketed || after_operator && self.precedence(id) == Precedence::Sign =>
                {
                    emit("(");
                    after_operator = false;
                    tasks.extend([Task::Text(")"), Task::Subtree { id, bracketed: false }]);
                }
                Task::Subtree { id, .. } => match self.forest.split(id) {
                    Some((_, _, operand)) if self.precedence(id) == Precedence::Sign => {
                        emit("-");
                        tasks.push(self.operand(operand, |inner| inner <= Precedence::Sign));
                    }
                    Some((op, left, right)) if op.is_call() => {
                        emit(&format!("{op}("));
                        after_operator = false;
                        let [left, right] = self.arguments(op, left, right);
                        let comma = Task::Text(if for_person { ", " } else { "," });
                        let middle = if op.writing() == Writing::Call { comma } else { Task::Operator(Op::Div) };
                        tasks.extend([Task::Text(")"), right, middle, left]);
                    }
                    Some((op, left, right)) => {
                        // Powers group to the right, and the others to the left.
                        let (outer, is_power) = (op.precedence(), op == Op::Pow);
                        tasks.extend([
                            self.operand(right, |inner| inner < outer || inner == outer && !is_power),
                            Task::Operator(op),
                            self.operand(left, |inner| inner < outer || inner == outer && is_power),
                        ]);
                    }
                    None => {
                        let token = self.forest.node(id).to_string();
                        match token {
                            _ if for_person && token.contains('/') => emit(&format!("({token})")),
                            _ if parse::is_run_of_letters(&token) => emit(&format!("{token}_")),
                            _ => emit(&token),
                        }
                    }
                },
            }
        }
    }

    fn arguments(&self, op: Op, left: Id, right: Id) -> [Task; 2] {
        let is_quotient = op.writing() == Writing::AroundQuotient;
        [
            self.operand(left, |inner| is_quotient && inner < Precedence::Product),
            self.operand(right, |inner| is_quotient && inner <= Precedence::Product),
        ]
    }

    fn operand(&self, id: Id, needs_brackets: impl Fn(Precedence) -> bool) -> Task {
        Task::Subtree { id, bracketed: needs_brackets(self.precedence(id)) }
    }

    fn precedence(&self, id: Id) -> Precedence {
        let for_person = self.audience == Audience::Person;
        let number = |id| self.forest.node(id).as_number();
        match self.forest.split(id) {
            // `0 - 5` stays as it is, because `-5` is read as one number.
            Some((Op::Sub, left, right))
                if for_person && number(left).is_some_and(Rational::is_zero) && number(right).is_none() =>
            {
                Precedence::Sign
            }
            Some((op, ..)) => op.precedence(),
            None if for_person && number(id).is_some_and(|n| n.is_negative() && n.decimal_places().is_some()) => {
                Precedence::Sign
            }
            None => Precedence::Leaf,
        }
    }
}
