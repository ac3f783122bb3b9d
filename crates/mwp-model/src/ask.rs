//! Putting all of a text's questions to a solver, and pooling its candidates into answers.

use itertools::Itertools;
use mwp_data::{Problem, Scoring};
use mwp_text::{Answer, Reading};

use crate::{Candidate, Failure, Prediction, Search, Solver};

/// Twice as many as a long exercise has. Each costs a run of the model.
const MAX_QUESTIONS: usize = 12;
/// Short of this probability of a refusal, the best answer is given, and is unsure.
const REFUSES_FROM: f64 = 0.8;

/// One of the things that a text asks for, and what a solver proposes for it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Asked {
    /// The question with its story.
    pub reading: Reading,
    /// The candidates.
    pub prediction: Prediction,
}

/// An answer, with all the candidates that give it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Proposal<'a> {
    /// The answer.
    pub answer: Answer,
    /// The best of those candidates.
    pub candidate: &'a Candidate,
    /// Of them all.
    pub probability: f64,
    /// The same by the least convinced member of an ensemble.
    pub(crate) agreement: f64,
}

/// For each reading, every answer that its questions ask for, in order: one at least.
pub fn ask(solver: &dyn Solver, readings: &[Reading], search: &Search) -> Vec<Vec<Asked>> {
    let (mut places, mut waiting, mut done) = (Vec::new(), Vec::new(), Vec::new());
    for (text, reading) in readings.iter().enumerate() {
        let questions = reading.questions();
        if questions.len() > MAX_QUESTIONS {
            let failure = Failure::TooLarge { what: "questions", found: questions.len(), limit: MAX_QUESTIONS };
            done.push(((text, 0), Asked { reading: reading.clone(), prediction: Err(failure) }));
            continue;
        }
        places.extend((0..questions.len()).map(|question| (text, question)));
        waiting.extend(questions);
    }
    while !waiting.is_empty() {
        let predictions = solver.predict(&waiting, search);
        let asked = waiting.into_iter().zip(predictions).map(|(reading, prediction)| Asked { reading, prediction });
        let round = places.into_iter().zip(asked).collect_vec();
        (places, waiting) = round.iter().filter_map(|(place, asked)| Some((*place, asked.next()?))).unzip();
        done.extend(round);
    }
    done.sort_by_key(|(place, _)| *place);
    let texts = done.into_iter().chunk_by(|((text, _), _)| *text);
    texts.into_iter().map(|(_, parts)| parts.map(|(_, asked)| asked).collect()).collect()
}

impl Asked {
    /// The distinct answers, the best first and one at least.
    ///
    /// # Errors
    /// If there is no candidate, or the solver is sure enough that there is no answer.
    pub fn proposals(&self) -> Result<Vec<Proposal<'_>>, Failure> {
        let candidates = self.prediction.as_ref().map_err(Clone::clone)?;
        let (mut proposals, mut refusal, mut refused) = (Vec::<Proposal>::new(), None, 0.0);
        for candidate in candidates {
            let known = candidate.log_probability().map(|log| f64::from(log).exp()).filter(|p| p.is_finite());
            let probability = known.unwrap_or(0.5 / candidates.len() as f64);
            let agreement = candidate.agreement().map_or(probability, f64::from);
            match candidate.form().answer(candidate.answer(), &self.reading) {
                Err(reason) => (refusal, refused) = (refusal.or(Some(reason)), refused + probability),
                Ok(answer) => match proposals.iter_mut().find(|seen| seen.answer == answer) {
                    Some(seen) => {
                        (seen.probability, seen.agreement) =
                            (seen.probability + probability, seen.agreement + agreement)
                    }
                    None => proposals.push(Proposal { answer, candidate, probability, agreement }),
                },
            }
        }
        if refused >= REFUSES_FROM || proposals.is_empty() {
            return Err(refusal.map_or(Failure::NoCandidate, Failure::Refused));
        }
        // The papers' models answer with their likeliest equation, whatever the others add up to.
        if self.reading.is_school() {
            proposals.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        }
        Ok(proposals)
    }

    fn next(&self) -> Option<Reading> {
        self.proposals().ok()?.first().filter(|best| best.candidate.continues())?;
        self.reading.next_part()
    }
}

/// For each labelled problem, what was asked and whether the best answers meet the label.
pub(crate) fn verdicts(solver: &dyn Solver, problems: &[Problem], search: &Search) -> Vec<(Vec<Asked>, bool)> {
    let read = problems.iter().filter_map(|problem| Some((problem, solver.reader().read(problem.text()).ok()?)));
    let (problems, readings): (Vec<_>, Vec<_>) = read.unzip();
    let judge = |(parts, problem): (Vec<Asked>, &Problem)| {
        let best = parts.iter().map(|part| Ok::<_, Failure>(part.proposals()?.swap_remove(0).answer)).try_collect();
        let is_right =
            best.map_or(problem.refusal().is_some(), |it| Scoring::AsMeant.accepts(&Answer::of_parts(it), problem));
        (parts, is_right)
    };
    ask(solver, &readings, search).into_iter().zip(problems).map(judge).collect()
}
