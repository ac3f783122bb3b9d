//! A small world of amounts and relations, drawn at random, with all that can be asked about it.

use itertools::Itertools;
use mwp_normalize::{Expr, Op, Rational};
use rand::{RngExt, seq::SliceRandom};

use super::{Random, pick};

/// What tells amounts apart: whose they are, of what, and when.
pub const AXES: [&str; 3] = ["who", "what", "when"];
pub const WHO: usize = 0;
pub const WHAT: usize = 1;
pub const WHEN: usize = 2;

/// A value from 0 to 2 on each axis.
pub type Place = [usize; 3];

/// What is said or asked: the name of its wordings, and the amounts and numbers that they speak of.
#[derive(Debug, Clone)]
pub struct Clause {
    pub relation: &'static str,
    pub place: Place,
    /// The axis along which it compares or adds up, and the other values there.
    pub others: Option<(usize, Vec<usize>)>,
    /// The letters of its numbers.
    pub letters: Vec<usize>,
}

/// Something that follows from the facts.
#[derive(Debug, Clone)]
pub struct Goal {
    pub clause: Clause,
    pub value: Expr,
    /// Facts that are told for this goal alone.
    pub facts: Vec<Clause>,
    /// For a choice, the amount at the clause's place and at each of its others.
    pub options: Vec<Expr>,
}

#[derive(Debug, Clone, Default)]
pub struct World {
    /// Whether people have the things, so that they can gain and lose them, or do something with them.
    pub is_held: bool,
    pub axes: Vec<usize>,
    /// For each letter, the list that it is drawn from.
    pub pools: Vec<&'static str>,
    /// In any order.
    pub facts: Vec<Clause>,
    /// In this order.
    pub events: Vec<Clause>,
    /// What must come out whole and positive.
    pub counts: Vec<Expr>,
    pub goals: Vec<Goal>,
    amounts: Vec<(Place, Expr)>,
}

/// Relations that a contrast swaps.
const OPPOSITES: [[&str; 2]; 5] =
    [["more", "fewer"], ["times", "divided"], ["times-more", "times-fewer"], ["gain", "loss"], ["give", "take"]];

impl World {
    /// With `flipped`, the world that `random` would have given, but for one relation that is now its opposite.
    pub fn draw(flipped: bool, random: &mut Random) -> Self {
        let is_held = random.random_bool(0.5);
        let mut axes = if is_held { vec![WHO, WHAT] } else { vec![WHO, WHAT, WHEN] };
        axes.shuffle(random);
        axes.truncate(random.random_range(1..=2));
        let mut world = Self { is_held, axes, ..Self::default() };
        let mut flipped = flipped;
        let mut choose = |relations: &[&'static str], random: &mut Random| {
            let relation = *pick(relations, random).unwrap_or(&relations[0]);
            let pair = OPPOSITES.iter().find(|pair| pair.contains(&relation) && std::mem::take(&mut flipped));
            pair.map_or(relation, |pair| pair[usize::from(pair[0] == relation)])
        };
        world.add_amount([0; 3], choose(&["given", "given", "given", "groups"], random), None);
        let comparing = [
            "given",
            "given",
            "groups",
            "more",
            "more",
            "fewer",
            "fewer",
            "times",
            "divided",
            "share",
            "times-more",
            "times-fewer",
        ];
        let relations = if random.random_bool(0.4) { &comparing[..3] } else { &comparing[..] };
        for _ in 0..random.random_range(usize::from(!is_held)..=4) {
            let (base, axis) =
                (random.random_range(0..world.amounts.len()), *pick(&world.axes, random).unwrap_or(&WHO));
            let mut place = world.amounts[base].0;
            let relation = choose(relations, random);
            place[axis] = world.amounts.iter().map(|(other, _)| other[axis]).max().unwrap_or(0).min(1)
                + random.random_range(0..2);
            if world.amounts.iter().all(|(other, _)| *other != place) {
                world.add_amount(place, relation, Some((base, axis)));
            }
        }
        let events = if is_held { random.random_range(usize::from(world.amounts.len() == 1)..=3) } else { 0 };
        for _ in 0..events {
            let relation = choose(
                &["gain", "gain", "loss", "loss", "give", "take", "gain-groups", "loss-each", "loss-share"],
                random,
            );
            world.add_event(relation, random.random_range(0..world.amounts.len()));
        }
        world.add_goals(random);
        world
    }

    fn number(&mut self, pool: &'static str, clause: &mut Clause) -> Expr {
        clause.letters.push(self.pools.len());
        self.pools.push(pool);
        Expr::quantity(self.pools.len() - 1)
    }

    fn add_amount(&mut self, place: Place, relation: &'static str, base: Option<(usize, usize)>) {
        let base = base.filter(|_| !["given", "groups"].contains(&relation));
        let others = base.map(|(base, axis)| (axis, vec![self.amounts[base].0[axis]]));
        let mut clause = Clause { relation, place, others, letters: Vec::new() };
        let base = base.map_or(Expr::number(Rational::ZERO), |(base, _)| self.amounts[base].1.clone());
        let mut with = |left, op, pool| Expr::binary(op, left, self.number(pool, &mut clause));
        let value = match relation {
            "more" => with(base, Op::Add, "compose-step"),
            "fewer" => with(base, Op::Sub, "compose-step"),
            "times" => with(base, Op::Mul, "compose-factor"),
            "divided" => with(base, Op::Div, "compose-factor"),
            "share" => with(base, Op::Mul, "fraction"),
            "times-more" | "times-fewer" => {
                let multiple = with(base, Op::Mul, "compose-factor");
                with(multiple, if relation == "times-more" { Op::Add } else { Op::Sub }, "compose-step")
            }
            "groups" => Expr::binary(Op::Mul, self.number("few", &mut clause), self.number("each", &mut clause)),
            _ => self.number("compose-amount", &mut clause),
        };
        self.facts.push(clause);
        self.counts.push(value.clone());
        self.amounts.push((place, value));
    }

    fn add_event(&mut self, relation: &'static str, index: usize) {
        let (place, before) = self.amounts[index].clone();
        let partner = self.along(place, WHO).into_iter().find(|&other| other != index);
        let relation = match relation {
            "give" if partner.is_none() => "loss",
            "take" if partner.is_none() => "gain",
            _ => relation,
        };
        let partner = partner.filter(|_| ["give", "take"].contains(&relation));
        let others = partner.map(|partner| (WHO, vec![self.amounts[partner].0[WHO]]));
        let mut clause = Clause { relation, place, others, letters: Vec::new() };
        let change = match relation {
            "gain-groups" | "loss-each" => {
                Expr::binary(Op::Mul, self.number("few", &mut clause), self.number("few", &mut clause))
            }
            "loss-share" => Expr::binary(Op::Mul, before.clone(), self.number("fraction", &mut clause)),
            _ => self.number("compose-step", &mut clause),
        };
        let [own, theirs] =
            if ["gain", "gain-groups", "take"].contains(&relation) { [Op::Add, Op::Sub] } else { [Op::Sub, Op::Add] };
        for (index, op) in [(index, own)].into_iter().chain(partner.map(|partner| (partner, theirs))) {
            self.amounts[index].1 = Expr::binary(op, self.amounts[index].1.clone(), change.clone());
            self.counts.push(self.amounts[index].1.clone());
        }
        self.events.push(clause);
    }

    /// The amounts that differ from a place on one axis at most.
    fn along(&self, place: Place, axis: usize) -> Vec<usize> {
        self.amounts.iter().positions(|(other, _)| (0..3).all(|it| it == axis || other[it] == place[it])).collect()
    }

    fn add_goals(&mut self, random: &mut Random) {
        let sum = |values: Vec<Expr>| values.into_iter().reduce(|a, b| Expr::binary(Op::Add, a, b));
        let mut goals = Vec::new();
        for (index, (place, value)) in self.amounts.iter().cloned().enumerate() {
            let mut add = |relation, others, value, options| {
                goals.push(Goal {
                    clause: Clause { relation, place, others, letters: Vec::new() },
                    value,
                    facts: Vec::new(),
                    options,
                });
            };
            add("amount", None, value.clone(), Vec::new());
            for &axis in &self.axes {
                let mut others = self.along(place, axis).into_iter().filter(|&other| other != index).collect_vec();
                others.shuffle(random);
                for count in 1..=others.len() {
                    let names =
                        Some((axis, others[..count].iter().map(|&other| self.amounts[other].0[axis]).collect()));
                    let values =
                        [index].iter().chain(&others[..count]).map(|&it| self.amounts[it].1.clone()).collect_vec();
                    let total = sum(values.clone()).unwrap_or(value.clone());
                    add(
                        if count == others.len() && random.random_bool(0.6) { "total" } else { "sum" },
                        names.clone(),
                        total,
                        Vec::new(),
                    );
                    if count == 1 {
                        add("lead", names.clone(), Expr::binary(Op::Sub, value.clone(), values[1].clone()), Vec::new());
                        add("lag", names.clone(), Expr::binary(Op::Sub, values[1].clone(), value.clone()), Vec::new());
                    }
                    if count == others.len() && random.random_bool(0.25) {
                        add(if random.random_bool(0.6) { "most" } else { "least" }, names, value.clone(), values);
                    }
                }
            }
        }
        if random.random_bool(0.3) {
            goals = self.further(goals, random);
        }
        self.goals = goals;
    }

    /// Goals that go on from the first amount and its like: their price, or packing and sharing them.
    fn further(&mut self, goals: Vec<Goal>, random: &mut Random) -> Vec<Goal> {
        let (place, first) = self.amounts[0].clone();
        let clause = |relation, place| Clause { relation, place, others: None, letters: Vec::new() };
        let goal = |relation, value, facts: &[Clause]| Goal {
            clause: clause(relation, place),
            value,
            facts: facts.to_vec(),
            options: Vec::new(),
        };
        let things = self.along(place, WHAT);
        if things.len() == self.amounts.len() && things.len() > 1 && self.events.is_empty() {
            let (mut prices, mut costs) = (Vec::new(), Vec::new());
            for (place, count) in self.amounts.clone() {
                prices.push(clause("price", place));
                let last = prices.len() - 1;
                costs.push(Expr::binary(Op::Mul, count, self.number("price", &mut prices[last])));
            }
            let bill = costs.iter().cloned().reduce(|a, b| Expr::binary(Op::Add, a, b)).unwrap_or(first);
            let gap = Clause { others: Some((WHAT, vec![self.amounts[1].0[WHAT]])), ..clause("dearer", place) };
            let gap =
                Goal { clause: gap, ..goal("", Expr::binary(Op::Sub, costs[0].clone(), costs[1].clone()), &prices) };
            return vec![
                goal("bill", bill.clone(), &prices),
                goal("bill", bill, &prices),
                goal("cost", costs[0].clone(), &prices),
                gap,
            ];
        }
        if self.amounts.len() > 2 {
            return goals;
        }
        let packs = random.random_bool(0.6);
        let mut fact = clause(if packs { "pack" } else { "deal" }, place);
        let size = self.number("few", &mut fact);
        let asked: &[_] = if packs {
            &[("needed", Op::DivUp), ("filled", Op::DivDown), ("over", Op::Rem)]
        } else {
            &[("each", Op::DivDown), ("over", Op::Rem)]
        };
        asked
            .iter()
            .map(|&(relation, op)| {
                goal(relation, Expr::binary(op, first.clone(), size.clone()), std::slice::from_ref(&fact))
            })
            .collect()
    }
}
