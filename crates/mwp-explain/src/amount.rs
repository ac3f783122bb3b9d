//! Numbers in the form that the problem gave them.

use mwp_normalize::{Op, Rational};
use mwp_text::{Answer, Form as AnswerForm, Kind, Quantity, Reading, Style};

use crate::unit::{Role, Unit};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Plain,
    Fraction,
    Mixed,
    Percent,
    Time,
    Date,
    Weekday,
}

/// A number of the working.
#[derive(Debug, Clone)]
pub struct Amount {
    pub value: Rational,
    pub form: Form,
    pub unit: Unit,
    /// Its spelling, where that does not follow from its value: the `2/8` of a text.
    pub typed: Option<String>,
}

impl Amount {
    pub fn constant(value: &Rational) -> Self {
        Self { value: value.clone(), form: Form::Plain, unit: Unit::with_role(Role::Constant), typed: None }
    }

    pub fn given(quantity: &Quantity, text: &str, unit: Unit) -> Self {
        let (typed, value) = (&text[quantity.span()], quantity.written().clone());
        let form = match quantity.kind() {
            Kind::Fraction
                if value > Rational::ONE && (typed.contains(' ') || !typed.contains('/') || typed.contains('又')) =>
            {
                Form::Mixed
            }
            Kind::Fraction => Form::Fraction,
            Kind::Percent => Form::Percent,
            Kind::Time => Form::Time,
            Kind::Date => Form::Date,
            Kind::Weekday => Form::Weekday,
            _ => Form::Plain,
        };
        let is_digits = typed.starts_with(|c: char| c.is_ascii_digit())
            && typed.chars().all(|c| c.is_ascii_digit() || ".,/".contains(c));
        let is_name =
            matches!(form, Form::Date | Form::Weekday) || form == Form::Time && typed.contains(':') && typed.is_ascii();
        Self { value, form, unit, typed: (is_digits || is_name).then(|| typed.to_owned()) }
    }

    /// The form of a calculation's result.
    pub fn form_after(op: Op, left: &Self, right: &Self, value: &Rational) -> Form {
        let either = |form| left.form == form || right.form == form;
        let is_share = |it: &Self| it.form == Form::Percent || it.unit.role == Role::Constant && it.value.is_one();
        let is_decimal = |it: &Self| {
            it.form == Form::Plain && !it.value.is_integer() && it.value.to_decimal().is_some() || it.sign().is_some()
        };
        let is_sum = matches!(op, Op::Add | Op::Sub);
        match [Form::Time, Form::Date, Form::Weekday].into_iter().find(|&moment| either(moment)) {
            Some(moment)
                if is_sum
                    && left.form != right.form
                    && (op == Op::Add || left.form == moment)
                    && moment != Form::Weekday =>
            {
                moment
            }
            Some(moment) if matches!(op, Op::Min | Op::Max) => moment,
            Some(_) => Form::Plain,
            None if either(Form::Percent) && is_share(left) && is_share(right) && op != Op::Div => Form::Percent,
            None if op == Op::Round || (is_decimal(left) || is_decimal(right)) && value.to_decimal().is_some() => {
                Form::Plain
            }
            None if either(Form::Mixed) => Form::Mixed,
            None if op == Op::Div && left.unit.role == Role::Constant && left.value.is_one() => Form::Mixed,
            None if is_sum && either(Form::Fraction) => Form::Mixed,
            // Half of 9 is 4.5.
            None if [left, right]
                .iter()
                .any(|it| it.form == Form::Fraction && (it.typed.is_some() || it.value.denominator() > 2.into())) =>
            {
                Form::Mixed
            }
            None => Form::Plain,
        }
    }

    fn sign(&self) -> Option<char> {
        self.unit.noun.as_ref().filter(|_| self.unit.role == Role::Amount)?.currency
    }

    /// Without its unit, but for a currency sign.
    pub fn number(&self, reading: &Reading) -> String {
        let value = &self.value;
        let moment = |form: AnswerForm| form.answer(value, reading).ok().map(|it| display(&it, reading));
        let number = self.typed.clone().or_else(|| match self.form {
            Form::Plain => None,
            Form::Fraction => Some(value.to_string()),
            Form::Mixed => Some(mixed(value)),
            Form::Percent => {
                value.checked_mul(&100.into()).ok().map(|it| it.to_decimal().unwrap_or_else(|| mixed(&it)) + "%")
            }
            Form::Time => moment(AnswerForm::Time),
            Form::Date => moment(AnswerForm::Date),
            Form::Weekday => moment(AnswerForm::Weekday),
        });
        let number = number.unwrap_or_else(|| Style::Plain.write(value));
        let Some(sign) = self.sign().filter(|_| !number.contains('/')) else { return number };
        let padding = if number.split_once('.').is_some_and(|(_, cents)| cents.len() == 1) { "0" } else { "" };
        let (minus, digits) = number.strip_prefix('-').map_or(("", &*number), |digits| ("-", digits));
        format!("{minus}{sign}{digits}{padding}")
    }

    /// The name of its unit, as it stands after this number.
    pub fn unit_name(&self) -> Option<String> {
        let noun = self.unit.noun.as_ref().filter(|_| self.unit.role == Role::Amount)?;
        let is_one = self.value.is_one()
            || matches!(self.form, Form::Fraction | Form::Mixed)
                && self.value > Rational::ZERO
                && self.value < Rational::ONE;
        let name = if is_one { &noun.one } else { &noun.many };
        Some(match self.unit.per.as_ref().filter(|per| per.measure.is_some()) {
            Some(per) if !per.one.is_ascii() || name.len() <= 2 && per.one.len() <= 3 => format!("{name}/{}", per.one),
            Some(per) => format!("{name} per {}", per.one),
            None => name.clone(),
        })
    }

    pub fn with_unit(&self, reading: &Reading) -> String {
        let number = self.number(reading);
        let Some(name) = self.unit_name() else { return number };
        match self.sign().filter(|&sign| number.contains(sign)) {
            Some(_) => format!("{number}{}", name.find(" per ").map_or("", |at| &name[at..])),
            None if name == "%" => number,
            None if reading.language() == mwp_text::Language::Chinese => number + &name,
            None => format!("{number} {name}"),
        }
    }
}

fn mixed(value: &Rational) -> String {
    let whole = value.abs().floor();
    match value.abs().checked_sub(&whole) {
        Ok(part) if !part.is_zero() && !whole.is_zero() => {
            format!("{}{whole} {part}", if value.is_negative() { "-" } else { "" })
        }
        _ => value.to_string(),
    }
}

/// An answer that is no number. A time is on the clock that the text uses.
pub fn display(answer: &Answer, reading: &Reading) -> String {
    let &Answer::Time(time) = answer else { return reading.display(answer) };
    let typed = reading
        .quantities()
        .iter()
        .filter(|it| it.kind() == Kind::Time)
        .map(|it| reading.text()[it.span()].to_lowercase());
    match { typed }.find(|it| it.trim_end_matches('.').ends_with('m')) {
        Some(_) => {
            format!("{}:{:02} {}", (time / 60 + 11) % 12 + 1, time % 60, if time < 12 * 60 { "a.m." } else { "p.m." })
        }
        None => format!("{}:{:02}", time / 60, time % 60),
    }
}
