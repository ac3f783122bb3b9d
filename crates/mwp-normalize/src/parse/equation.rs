//! An equation becomes the expression for its unknown, over the same numbers.

use super::collect::collect;
use crate::{
    Expr, Node, NormalizeError, Op, ParseErrorKind as Kind,
    algebra::{Atom, Atoms, Fraction, Function, Monomial, Var},
    budget::Budget,
    canonical,
    tree::Forest,
};

/// The name of a blank, which is the unknown wherever it stands and so is never in a result.
pub(super) const BLANK: &str = "?";

pub(super) fn solve(left: Expr, right: Expr) -> Result<Expr, Kind> {
    let blank = Node::named(BLANK);
    let defines = |name: &Expr, value: &Expr| match name.nodes() {
        [name @ Node::Symbol(_)] => !value.nodes().iter().any(|node| node == name || *node == blank),
        _ => false,
    };
    if defines(&left, &right) {
        return Ok(right);
    }
    if defines(&right, &left) {
        return Ok(left);
    }
    let unknown = the_unknown(&left, &right)?;
    let difference = Expr::binary(Op::Sub, left.clone(), right.clone());
    let root = root(&difference, unknown)?;
    let rearranged = match (left.nodes().contains(unknown), right.nodes().contains(unknown)) {
        (true, false) => isolate(&left, &right, unknown),
        (false, true) => isolate(&right, &left, unknown),
        _ => None,
    };
    // Rearranging fails only where denominators share a factor that does not show, like x - 1 and x^2 - 1.
    let rearranged = rearranged.or_else(|| collect(&left, &right, unknown));
    let solution = rearranged.filter(|expr| expr.key().is_ok_and(|key| Ok(key) == root.key())).unwrap_or(root);
    // The root of the reduced equation may make a denominator zero in the written one.
    replace(&difference, unknown, &solution)?.key().map_err(refusal)?;
    Ok(solution)
}

fn refusal(error: NormalizeError) -> Kind {
    if error == NormalizeError::TooLarge { Kind::EquationTooLarge } else { Kind::NoSingleSolution }
}

/// Where `difference` is zero, if its reduced numerator is linear in the unknown. The numbers are multiplied out.
fn root(difference: &Expr, unknown: &Node) -> Result<Expr, Kind> {
    let (mut atoms, budget) = (Atoms::default(), &mut Budget::new());
    let function = atoms.reduce(difference, budget).map_err(refusal)?;
    let is_unknown = |&place: &usize| matches!(&atoms.all[place].0, Atom::Leaf(leaf) if leaf == unknown);
    let mut arguments = atoms.all.iter().flat_map(|(_, opaque)| opaque).flat_map(|(_, arguments)| arguments);
    if arguments.any(|argument| argument.atoms.iter().any(is_unknown)) {
        return Err(Kind::NotLinear);
    }
    let var = function.atoms.iter().position(is_unknown).ok_or(Kind::NoSingleSolution)? as Var;
    let numerator = function.fraction.above();
    match numerator.degree(var) {
        0 => Err(Kind::NoSingleSolution),
        1 => {
            let constant = numerator.filter(|monomial| monomial.degree(var) == 0);
            let slope = numerator.over_monomial(&Monomial::power(var, 1));
            let fraction = Fraction::new(constant.negated(), slope, budget).map_err(refusal)?;
            canonical::tree(&atoms, &Function { fraction, ..function }).map_err(refusal)
        }
        _ => Err(Kind::NotLinear),
    }
}

fn replace(expr: &Expr, leaf: &Node, by: &Expr) -> Result<Expr, Kind> {
    let pieces = || expr.nodes().iter().map(|node| if node == leaf { by.nodes() } else { std::slice::from_ref(node) });
    if pieces().map(<[Node]>::len).fold(0, usize::saturating_add) > Expr::MAX_TEXT_BYTES {
        return Err(Kind::EquationTooLarge);
    }
    Ok(Expr::from_valid(pieces().flatten().cloned().collect()))
}

/// The only name, or among several the blank or `x`.
fn the_unknown<'a>(left: &'a Expr, right: &'a Expr) -> Result<&'a Node, Kind> {
    let names = || left.nodes().iter().chain(right.nodes()).filter(|node| matches!(node, Node::Symbol(_)));
    let only = names().next().filter(|first| names().all(|name| name == *first));
    let usual = [BLANK, "x", "X"].map(Node::named);
    only.or_else(|| usual.iter().find_map(|usual| names().find(|name| *name == usual))).ok_or(Kind::NoSingleUnknown)
}

/// Undoes one operator after another, as a pupil would, if the unknown stands once and in no power.
fn isolate(side: &Expr, value: &Expr, unknown: &Node) -> Option<Expr> {
    let mut places = (0..side.nodes().len()).filter(|&at| side.nodes()[at] == *unknown);
    let place = places.next().filter(|_| places.next().is_none())?;
    let (mut forest, mut rest) = Forest::of(side);
    let mut value = forest.add(value);
    while let Some((op, left, right)) = forest.split(rest) {
        let is_left = place <= left;
        let (inner, known) = if is_left { (left, right) } else { (right, left) };
        value = match (op, is_left) {
            (Op::Add, _) => forest.branch(Op::Sub, value, known),
            (Op::Mul, _) => forest.branch(Op::Div, value, known),
            (Op::Sub, true) => forest.branch(Op::Add, value, known),
            (Op::Div, true) => forest.branch(Op::Mul, value, known),
            (Op::Sub | Op::Div, false) => forest.branch(op, known, value),
            _ => return None,
        };
        rest = inner;
    }
    Some(forest.expr(value))
}
