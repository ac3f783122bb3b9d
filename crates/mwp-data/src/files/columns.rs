//! Finding columns and JSON fields by their usual names.

use unicode_normalization::UnicodeNormalization;

use super::{Cause, record::Fields};
use crate::ReadOptions;

/// Names in ranks: a name wins over those of later ranks, and two of one rank are ambiguous.
type Names = &'static [&'static [&'static str]];

const TEXT: Names = &[
    &["originaltext", "squestion"],
    &[
        "question",
        "problem",
        "text",
        "questions",
        "problems",
        "questiontext",
        "problemtext",
        "wordproblem",
        "题目",
        "題目",
        "问题",
        "問題",
    ],
    &["题干", "试题", "应用题", "题目内容", "原题", "文本", "wordproblems", "problemstatement"],
    &["prompt", "input", "exercise", "task", "query", "内容"],
];
const EQUATION: Names = &[
    &["equation", "equations", "lequations", "算式"],
    &["formula", "expression", "方程", "方程式", "列式", "公式", "表达式"],
];
const ANSWER: Names = &[
    &["ans", "lsolutions"],
    &["answer", "answers", "答案"],
    &["correctanswer", "finalanswer", "expectedanswer", "正确答案", "参考答案", "标准答案"],
    &["result", "结果", "得数"],
    &["solution", "target", "golden"],
];
const ID: Names = &[
    &["id", "iindex"],
    &["problemid", "questionid", "qid", "编号", "編號", "题号", "題號"],
    &["no", "#", "index", "序号", "序號"],
];
const BODY: Names = &[&["body"], &["story", "passage", "题干"], &["context"]];
const NUMBERS: Names = &[&["numbers"]];
const PERCENT: Names = &[&["percent"]];
const ANY_ORDER: Names = &[&["anyorder"]];
const REFUSAL: Names = &[&["refusal"]];

/// Where a row keeps each part of a problem.
#[derive(Debug, Clone)]
pub struct Columns {
    pub text: usize,
    id: Option<usize>,
    body: Option<usize>,
    numbers: Option<usize>,
    equation: Option<usize>,
    pub answer: Option<usize>,
    percent: Option<usize>,
    any_order: Option<usize>,
    refusal: Option<usize>,
}

impl Columns {
    pub fn find(names: &[String], options: &ReadOptions) -> Result<Self, Cause> {
        let keys: Vec<String> = names.iter().map(|name| key(name)).collect();
        let find = |role, usual: Names, chosen: &Option<String>| {
            if let Some(name) = chosen {
                let exact = names.iter().position(|other| other.trim() == name.trim());
                return match exact.or_else(|| keys.iter().position(|other| *other == key(name))) {
                    Some(column) => Ok(Some(column)),
                    None => Err(Cause::NoSuchColumn { name: name.clone(), columns: names.to_vec() }),
                };
            }
            for rank in usual {
                let mut found = (0..keys.len()).filter(|&column| rank.contains(&keys[column].as_str()));
                match (found.next(), found.next()) {
                    (Some(first), Some(second)) => {
                        return Err(Cause::TwoColumns {
                            role,
                            first: names[first].clone(),
                            second: names[second].clone(),
                        });
                    }
                    (Some(column), None) => return Ok(Some(column)),
                    _ => {}
                }
            }
            Ok(None)
        };
        let text = find("text", TEXT, &options.text_column)?.or(options.no_header.then_some(0));
        let body = if options.text_column.is_none() { find("text", BODY, &None)? } else { None };
        Ok(Self {
            text: text.ok_or_else(|| Cause::NoTextColumn(names.to_vec()))?,
            id: find("id", ID, &options.id_column)?,
            body: body.filter(|&body| Some(body) != text),
            numbers: find("text", NUMBERS, &None).unwrap_or(None),
            equation: find("equation", EQUATION, &options.equation_column)?,
            answer: find("answer", ANSWER, &options.answer_column)?,
            percent: find("answer", PERCENT, &None).unwrap_or(None),
            any_order: find("answer", ANY_ORDER, &None).unwrap_or(None),
            refusal: find("answer", REFUSAL, &None).unwrap_or(None),
        })
    }

    /// As [`find`](Self::find), for the fields of one object, which may lack the labels that others have.
    pub fn find_in_object(names: &[String], options: &ReadOptions) -> Result<Self, String> {
        let mut names = names.to_vec();
        let given = names.len();
        for chosen in [&options.id_column, &options.equation_column, &options.answer_column].into_iter().flatten() {
            if !names.iter().any(|name| key(name) == key(chosen)) {
                names.push(chosen.clone());
            }
        }
        let found = Self::find(&names, options).map_err(|cause| match cause {
            Cause::NoTextColumn(_) => "the row has no \"text\" field; name another with --text-column".to_owned(),
            cause => cause.to_string(),
        })?;
        let present = |column: Option<usize>| column.filter(|&column| column < given);
        Ok(Self {
            text: present(Some(found.text)).ok_or("the row has no text")?,
            id: present(found.id),
            body: present(found.body),
            numbers: present(found.numbers),
            equation: present(found.equation),
            answer: present(found.answer),
            percent: present(found.percent),
            any_order: present(found.any_order),
            refusal: present(found.refusal),
        })
    }

    /// Picks a row's fields, through a function that gives the cell of a column.
    pub fn fields<E>(&self, mut cell: impl FnMut(usize) -> Result<String, E>) -> Result<Fields, E> {
        let mut get = |column: Option<usize>| column.map_or(Ok(String::new()), &mut cell);
        Ok(Fields {
            id: get(self.id)?,
            body: get(self.body)?,
            text: get(Some(self.text))?,
            numbers: get(self.numbers)?,
            equation: get(self.equation)?,
            answer: get(self.answer)?,
            percent: get(self.percent)?,
            any_order: get(self.any_order)?,
            refusal: get(self.refusal)?,
        })
    }
}

/// How much a row looks like a header: the number of known columns, or 0 if the text's is not among them.
pub fn header_score(cells: &[String], options: &ReadOptions) -> usize {
    let keys: Vec<String> = cells.iter().map(|cell| key(cell)).collect();
    let has = |usual: Names, chosen: &Option<String>| match chosen {
        Some(name) => keys.contains(&key(name)),
        None => keys.iter().any(|key| usual.iter().any(|rank| rank.contains(&key.as_str()))),
    };
    let others = [(EQUATION, &options.equation_column), (ANSWER, &options.answer_column), (ID, &options.id_column)];
    usize::from(has(TEXT, &options.text_column))
        * (1 + others.iter().filter(|(usual, chosen)| has(usual, chosen)).count())
}

/// A name without case, spaces, punctuation, or a note in brackets such as `Answer (cm)`.
fn key(name: &str) -> String {
    const LONGEST: usize = 100;
    let folded: String = name.trim().nfkc().take(LONGEST).flat_map(char::to_lowercase).collect();
    let noted = folded.strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '[']));
    let bare = noted.map(|(bare, _)| bare).filter(|bare| !bare.is_empty()).unwrap_or(&folded);
    bare.chars().filter(|&c| c.is_alphanumeric() || c == '#').collect()
}
