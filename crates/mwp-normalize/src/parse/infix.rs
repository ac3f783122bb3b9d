//! Infix notation, by the shunting-yard algorithm.

use std::{collections::HashSet, ops::Range};

use super::{
    equation::{self, BLANK},
    lexer::{Lexer, Token, is_run_of_letters},
};
use crate::{
    Chain, Expr, Node, Op, ParseError, ParseErrorKind as Kind, Rational,
    budget::Budget,
    op::{Precedence, Writing},
};

pub(super) fn parse(text: &str) -> Result<Expr, ParseError> {
    if !text.contains(['=', '＝']) {
        return parse_with(text, &|_| true);
    }
    // An equation's unknown keeps its name, as in `age + 5 = 12`. The runs in its solution are products.
    let solution = parse_with(text, &|_| false)?;
    let names = solution
        .nodes()
        .iter()
        .filter_map(|node| if let Node::Symbol(name) = node { Some(name.as_str()) } else { None });
    let runs: HashSet<&str> = names.filter(|name| is_run_of_letters(name)).collect();
    if runs.is_empty() { Ok(solution.clone()) } else { parse_with(text, &|name| runs.contains(name)) }
}

fn parse_with(text: &str, is_product: &dyn Fn(&str) -> bool) -> Result<Expr, ParseError> {
    let mut budget = Budget::new();
    let mut lexer = Lexer::new(text, &mut budget);
    lexer.is_product = is_product;
    // `3 x (4 + 2)` multiplies, unless the text has an x that can only be a letter.
    let is_sign = |(at, _): (usize, &str)| {
        text[..at].ends_with(' ')
            && text[at + 1..]
                .strip_prefix(' ')
                .is_some_and(|next| next.starts_with(|c: char| c.is_ascii_digit() || "([（".contains(c)))
    };
    let is_x_a_sign = !text.contains('=') && text.match_indices(['x', 'X']).all(is_sign);
    let mut parser = Parser::default();
    let mut left_side = None;
    let mut blank = None;
    let spaces_commas = text.contains(", ");
    while let Some((mut token, span)) = lexer.next()? {
        if token == Token::Equals {
            if left_side.is_some() || parser.waiting.iter().any(|waiting| matches!(waiting, Waiting::Bracket(..))) {
                return Err(ParseError::new(Kind::MisplacedEquals, span));
            }
            left_side = Some(std::mem::take(&mut parser).finish(span.clone())?);
            parser.last_span = span;
            continue;
        }
        if let Token::Blank(written) = token {
            // Two blanks need not hold one number, and `5?` is no product.
            let stray = ParseError::new(Kind::UnexpectedCharacter(written), span.clone());
            if blank.is_some() || parser.last.ends_operand() {
                return Err(stray);
            }
            blank = Some(stray);
            token = Token::Leaf(Node::named(BLANK));
        } else if let Token::Leaf(Node::Symbol(name)) = &token {
            let digit_follows = lexer.rest().find(|c| !c.is_whitespace()).is_some_and(|c| c.is_ascii_digit());
            if parser.last.ends_operand() && name.as_str().eq_ignore_ascii_case("x") && (digit_follows || is_x_a_sign) {
                token = Token::Op(Op::Mul);
            } else if name.as_str().chars().filter(|c| c.is_alphabetic()).count() > 1
                && lexer.rest().next() == Some('(')
            {
                return Err(ParseError::new(Kind::UnknownFunction, span));
            }
        }
        if token == Token::Comma && parser.open_calls == 0 {
            return Err(ParseError::new(
                Kind::UnexpectedCharacter(text[span.clone()].chars().next().unwrap_or(',')),
                span,
            ));
        }
        parser.read(token, span)?;
        lexer.splits_at_commas = parser.open_calls > 0 && !spaces_commas;
    }
    let last_span = parser.last_span.clone();
    match left_side {
        // `7 + 5 =` asks for the value.
        Some(left) if parser.is_empty() && blank.is_none() && is_calculation(&left) => Ok(left),
        Some(left) => {
            equation::solve(left, parser.finish(last_span)?).map_err(|kind| ParseError::new(kind, 0..text.len()))
        }
        None => blank.map_or_else(|| parser.finish(last_span), Err),
    }
}

fn is_calculation(expr: &Expr) -> bool {
    expr.operator_count() > 0 && !expr.nodes().iter().any(|node| matches!(node, Node::Symbol(_)))
}

#[derive(Default)]
struct Parser {
    output: Vec<Node>,
    waiting: Vec<Waiting>,
    open_calls: usize,
    last: Last,
    last_span: Range<usize>,
}

/// What has begun and still needs its last operand.
enum Waiting {
    Operator(Op),
    /// A minus sign, with the position in the output of the zero from which it subtracts.
    Minus(usize),
    Root,
    /// A function, under its bracket, with the number of commas so far.
    Call(Op, usize),
    /// An open bracket, with the character that closes it.
    Bracket(char, Range<usize>),
}

/// The kind of the previous token, which decides what may follow without an operator.
#[derive(Default, Clone, Copy, PartialEq)]
enum Last {
    #[default]
    Operator,
    Number,
    Name,
    Bracket,
    /// π, a percent sign or a superscript.
    Mark,
}

impl Last {
    fn ends_operand(self) -> bool {
        self != Self::Operator
    }
}

impl Parser {
    fn is_empty(&self) -> bool {
        self.output.is_empty() && self.waiting.is_empty()
    }

    fn read(&mut self, token: Token, span: Range<usize>) -> Result<(), ParseError> {
        let fail = |kind| Err(ParseError::new(kind, span.clone()));
        let starts_operand =
            matches!(token, Token::Leaf(_) | Token::Fraction(..) | Token::Open(_) | Token::Root | Token::Call(_));
        if starts_operand && self.last.ends_operand() {
            match token {
                Token::Leaf(Node::Number(_)) | Token::Fraction(..) if self.last != Last::Bracket => {
                    return fail(Kind::MissingOperator);
                }
                Token::Leaf(Node::Symbol(_) | Node::Quantity(_)) if self.last == Last::Name => {
                    return fail(Kind::MissingOperator);
                }
                _ => self.operator(Op::Mul),
            }
        }
        self.last = match token {
            Token::Leaf(leaf) => {
                let last = match leaf {
                    Node::Number(_) => Last::Number,
                    Node::Pi => Last::Mark,
                    _ => Last::Name,
                };
                self.output.push(leaf);
                last
            }
            Token::Fraction(above, below) => {
                self.output.push(Node::Number(above.into()));
                self.apply(Op::Div, below.into());
                Last::Number
            }
            Token::Open(closer) => self.wait(Waiting::Bracket(closer, span.clone())),
            Token::Root => self.wait(Waiting::Root),
            Token::Call(op) => {
                self.open_calls += 1;
                self.waiting.push(Waiting::Call(op, 0));
                self.wait(Waiting::Bracket(')', span.clone()))
            }
            Token::Comma if self.last.ends_operand() => {
                self.reduce(|_| true);
                let [.., Waiting::Call(op, commas), Waiting::Bracket(..)] = &mut self.waiting[..] else {
                    return fail(Kind::UnexpectedCharacter(','));
                };
                match (op.writing(), *commas) {
                    (Writing::Call, 0) => {}
                    _ if Chain::of(*op).is_some() => self.output.push(Node::Op(*op)),
                    _ => return fail(Kind::Arguments),
                }
                *commas += 1;
                Last::Operator
            }
            Token::Op(op) if self.last.ends_operand() => {
                self.operator(op);
                Last::Operator
            }
            Token::Op(Op::Add) => Last::Operator,
            Token::Op(Op::Sub) => {
                self.output.push(Node::Number(Rational::ZERO));
                self.wait(Waiting::Minus(self.output.len() - 1))
            }
            Token::Close(closer) if self.last.ends_operand() => {
                self.close(closer, span.clone())?;
                // A root ends with its bracket: `sqrt(9)%` is 3%.
                self.reduce(|_| false);
                Last::Bracket
            }
            Token::Per(divisor) if self.last.ends_operand() => {
                self.percent(divisor.into());
                Last::Mark
            }
            Token::Superscript(exponent) if self.last.ends_operand() => {
                self.apply(Op::Pow, exponent);
                Last::Mark
            }
            _ => return fail(Kind::MissingOperand),
        };
        self.last_span = span;
        Ok(())
    }

    fn wait(&mut self, waiting: Waiting) -> Last {
        self.waiting.push(waiting);
        Last::Operator
    }

    /// Applies an operator and a constant to the operand just read.
    fn apply(&mut self, op: Op, right: Rational) {
        self.output.extend([Node::Number(right), Node::Op(op)]);
    }

    /// `20%` is one number, as it is one quantity in a problem.
    fn percent(&mut self, divisor: Rational) {
        if self.last == Last::Number
            && let Some(Node::Number(number)) = self.output.last_mut()
            && let Ok(share) = number.checked_div(&divisor)
        {
            *number = share;
        } else {
            self.apply(Op::Div, divisor);
        }
    }

    fn operator(&mut self, op: Op) {
        self.reduce(|inner| inner > op.precedence() || inner == op.precedence() && op != Op::Pow);
        self.waiting.push(Waiting::Operator(op));
    }

    /// Completes what waits, back to the nearest bracket or to the first thing that is not `complete`.
    fn reduce(&mut self, complete: impl Fn(Precedence) -> bool) {
        while let Some(waiting) = self.waiting.last() {
            match *waiting {
                Waiting::Operator(op) if complete(op.precedence()) => self.output.push(Node::Op(op)),
                Waiting::Minus(zero) if complete(Precedence::Sign) => match &self.output[zero + 1..] {
                    [Node::Number(number)] => {
                        self.output[zero] = Node::Number(-number);
                        self.output.pop();
                    }
                    _ => self.output.push(Node::Op(Op::Sub)),
                },
                Waiting::Root => {
                    self.output.push(Node::Number(Rational::ONE));
                    self.apply(Op::Div, 2.into());
                    self.output.push(Node::Op(Op::Pow));
                }
                _ => break,
            }
            self.waiting.pop();
        }
    }

    fn close(&mut self, closer: char, span: Range<usize>) -> Result<(), ParseError> {
        self.reduce(|_| true);
        match self.waiting.pop() {
            Some(Waiting::Bracket(expected, _)) if expected == closer => self.end_call(span),
            Some(Waiting::Bracket(_, open)) => Err(ParseError::new(Kind::MismatchedBracket, open.start..span.end)),
            _ => Err(ParseError::new(Kind::UnmatchedBracket, span)),
        }
    }

    /// Completes the call that a bracket has closed, if it is one.
    fn end_call(&mut self, span: Range<usize>) -> Result<(), ParseError> {
        let Some(&Waiting::Call(op, commas)) = self.waiting.last() else { return Ok(()) };
        self.waiting.pop();
        self.open_calls -= 1;
        match (op.writing(), self.output.last_mut()) {
            (Writing::AroundQuotient, Some(last @ Node::Op(Op::Div))) => *last = Node::Op(op),
            (Writing::AroundQuotient, _) => self.apply(op, Rational::ONE),
            _ if commas > 0 => self.output.push(Node::Op(op)),
            _ if op == Op::Round => self.apply(op, Rational::ZERO),
            _ => return Err(ParseError::new(Kind::Arguments, span)),
        }
        Ok(())
    }

    /// Ends the expression; `end` is blamed if an operand is due.
    fn finish(mut self, end: Range<usize>) -> Result<Expr, ParseError> {
        if !self.last.ends_operand() {
            return Err(ParseError::new(Kind::MissingOperand, end));
        }
        self.reduce(|_| true);
        match self.waiting.pop() {
            Some(Waiting::Bracket(_, open)) => Err(ParseError::new(Kind::UnmatchedBracket, open)),
            _ => Ok(Expr::from_valid(self.output)),
        }
    }
}
