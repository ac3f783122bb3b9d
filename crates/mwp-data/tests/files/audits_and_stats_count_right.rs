use mwp_data::{Audit, Flaw, Problem, Reader, Stats, Twins};

use crate::{problem, rows};

#[test]
fn an_audit_finds_each_flaw() {
    let text = "id,text,equation,answer\n\
        a,Add 3 and 4.,3+4,7\nb,Halve 9.,9/2,4\nc,Third of 2.,2/3,0.6667\nd,Share 5 by 0.,5/0,1\n\
        e,,1,1\nf,add 3 and 4 .,,8\na,Double 6.,6*,12\ng,Round 2.,2*pi,6.28\n";
    let others = Twins::of(&[Problem::new("x", "Halve 100!")]);
    let audit = Audit::of(rows("a.csv", text).into_iter().map(Ok), &others).unwrap();
    assert_eq!((audit.total(), audit.checked(), audit.distinct()), (8, 3, 6));
    let flaws = [Flaw::WrongAnswer, Flaw::Malformed, Flaw::Duplicate, Flaw::Conflict, Flaw::DuplicateId, Flaw::Leaked];
    assert_eq!(flaws.map(|flaw| audit.ids(flaw).concat()), ["b", "dea", "f", "f", "a", "b"]);
}

#[test]
fn the_oracle_counts_every_problem() {
    let with = |equation| problem("", "Bo has 3.5 figs. Cy has 4! How many?", equation, "0");
    let test = [with("3.5+4"), with("4+3.5"), with("3.5*4"), with("3.5+99"), Problem::new("", "No label")];
    let stats = Stats::of(&test, Some(&[with("3.5+4")]), &Reader::default(), &[]);
    assert_eq!((stats.total(), stats.sentences(), stats.with_equation(), stats.bound()), (5, 13, 4, 3));
    let table = |stats: Stats| {
        stats.templates().iter().map(|under| (under.count(), under.oracle().unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(table(stats), [(3, 1), (2, 2), (2, 2), (2, 2)]);
    // Five problems in five folds: a template is known if another problem has it.
    assert_eq!(table(Stats::of(&test, None, &Reader::default(), &[])), [(3, 0), (2, 2), (2, 2), (2, 2)]);
}
