//! Which tokens may come next in a well-formed expression.

use crate::{Form, alphabet::Role};

/// How far an expression has come.
#[derive(Debug, Clone, Copy, Default)]
pub struct Progress {
    /// Operands on the stack in postfix; open brackets in infix.
    depth: usize,
    /// In infix, whether an operand has just ended.
    complete: bool,
}

/// The expressions over so many quantities.
#[derive(Debug, Clone, Copy)]
pub struct Grammar {
    pub form: Form,
    pub quantities: usize,
}

impl Grammar {
    /// The progress after a token, if it may come next and the expression can then end within `room` more tokens.
    pub fn advance(self, progress: Progress, role: Role, room: usize) -> Option<Progress> {
        let Progress { depth, complete } = progress;
        let infix = self.form == Form::Infix;
        let (depth, complete) = match role {
            Role::Quantity(index) if index >= self.quantities => return None,
            Role::End => return (if infix { complete && depth == 0 } else { depth == 1 }).then_some(progress),
            Role::Quantity(_) | Role::Constant if !infix => (depth + 1, false),
            Role::Operator if !infix && depth >= 2 => (depth - 1, false),
            Role::Quantity(_) | Role::Constant if !complete => (depth, true),
            Role::Open if infix && !complete => (depth + 1, false),
            Role::Close if complete && depth > 0 => (depth - 1, true),
            Role::Operator if complete => (depth, false),
            _ => return None,
        };
        let needed = if infix { depth + usize::from(!complete) } else { depth - 1 };
        (needed <= room).then_some(Progress { depth, complete })
    }

    /// Whether tokens, without the end, make a whole expression.
    pub fn accepts(self, roles: impl IntoIterator<Item = Role>) -> bool {
        let mut roles = roles.into_iter().chain([Role::End]);
        roles.try_fold(Progress::default(), |progress, role| self.advance(progress, role, usize::MAX)).is_some()
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn count(form: Form, length: usize) -> usize {
        let roles = [Role::Quantity(0), Role::Quantity(1), Role::Operator, Role::Open, Role::Close];
        let sequences = std::iter::repeat_n(roles, length).multi_cartesian_product();
        sequences.filter(|roles| Grammar { form, quantities: 1 }.accepts(roles.iter().copied())).count()
    }

    #[test]
    fn the_accepted_sequences_are_as_many_as_there_are_expressions() {
        assert_eq!([1, 2, 3, 5, 7].map(|length| count(Form::Postfix, length)), [1, 0, 1, 2, 5]);
        // n; n+n, (n); n+n+n, (n+n), (n)+n, n+(n), ((n)).
        assert_eq!([1, 2, 3, 5].map(|length| count(Form::Infix, length)), [1, 0, 2, 5]);
    }
}
