//! Just enough English to turn `Ana picked 5 figs` into `How many figs did Ana pick?` and back.

use mwp_normalize::Rational;

/// Each verb's plain form, and its past unless that is regular.
const VERBS: &str = "have:had buy:bought sell:sold give:gave eat:ate find:found lose:lost make:made take:took get:got \
    spend:spent pay:paid read:read write:wrote run:ran swim:swam drive:drove ride:rode catch:caught win:won \
    grow:grew bring:brought hold:held drink:drank build:built draw:drew throw:threw send:sent keep:kept cut:cut \
    put:put cost:cost fly:flew see:saw break:broke pick collect bake plant use earn save score walk need want \
    receive order pack own contain weigh cook borrow add remove paint serve wash download delete gather harvest \
    travel hike jog:jogged solve finish recycle donate invite count produce purchase prepare complete play watch \
    start end fill place move return load deliver burn clean paste print sort stack toss upload gain lift mow \
    drop:dropped pop:popped ship:shipped feed:fed hang:hung sew kick climb rent raise knit:knitted lend:lent";
const DETERMINERS: &str = "the a an each every his her their my our its this that";
const PRONOUNS: &str = "he she they we i you it";
/// Words that can follow a counted noun and add to the clause without starting another.
const MODIFIERS: &str = "in on at to for from with without into during per each every than a left now today yesterday \
    altogether together total last this over away";
const OTHER_FUNCTION_WORDS: &str = "and or but so if then when while after before because that which who of by as is \
    are was were be been has have had do does did will would can could should must not there also only just still \
    already later now next first finally once all some both another how what since however originally initially";

pub fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Whether any word of `text` is in the list.
pub fn mentions(text: &str, list: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| is_among(word, list))
}

fn is_function_word(word: &str) -> bool {
    [DETERMINERS, PRONOUNS, MODIFIERS, OTHER_FUNCTION_WORDS].iter().any(|list| is_among(word, list))
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && !is_function_word(word)
}

pub fn capitalized(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// The start of a sentence as it reads in the middle of one, if it starts with a subject.
pub fn uncapitalized(text: &str) -> Option<String> {
    let (first, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
    let is_common =
        first != "I" && (is_among(first, DETERMINERS) || is_among(first, PRONOUNS) || is_among(first, "there"));
    let keeps_capital = first == "I" || is_name(first) && !first.ends_with("ing") && !first.ends_with(',');
    if is_common { Some(first.to_lowercase() + rest) } else { keeps_capital.then(|| text.to_owned()) }
}

/// Joins the parts that are not empty.
pub fn phrase(parts: &[&str]) -> String {
    parts.iter().flat_map(|part| part.split_whitespace()).collect::<Vec<_>>().join(" ")
}

/// A verb as a question has it: `did` and `pick`. For `there are` it is `are` and nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Verb {
    pub auxiliary: String,
    pub plain: &'static str,
}

impl Verb {
    fn all() -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
        VERBS.split_whitespace().map(|entry| entry.split_once(':').map_or((entry, None), |(a, b)| (a, Some(b))))
    }

    pub fn parse(word: &str) -> Option<Self> {
        let similar = Self::all().filter(|(plain, past)| word.starts_with(&plain[..2]) || *past == Some(word));
        let forms =
            similar.flat_map(|(plain, _)| ["did", "does", "do"].map(|form| Self { auxiliary: form.into(), plain }));
        forms.into_iter().find(|verb| verb.stated() == word)
    }

    /// The form that a statement has.
    pub fn stated(&self) -> String {
        let plain = self.plain;
        match self.auxiliary.as_str() {
            "did" => match Self::all().find(|verb| verb.0 == plain).and_then(|verb| verb.1) {
                Some(past) => past.into(),
                None => format!("{}ed", plain.trim_end_matches('e')),
            },
            "does" if plain == "have" => "has".into(),
            "does" if plain == "fly" => "flies".into(),
            "does" if plain.ends_with('h') && plain != "weigh" => format!("{plain}es"),
            "does" => format!("{plain}s"),
            "do" => plain.into(),
            auxiliary => phrase(&[auxiliary, plain]),
        }
    }

    /// Whether it says how things stand, which later events may change.
    pub fn is_state(&self) -> bool {
        matches!(self.plain, "" | "have" | "own" | "contain" | "hold" | "weigh" | "cost" | "need" | "want")
    }
}

/// `Ana | gave | away | red figs | to Bo`, without its number.
#[derive(Clone)]
pub struct Clause {
    pub subject: String,
    pub verb: Verb,
    pub particle: String,
    /// `money` for an amount in dollars.
    pub things: String,
    pub rest: String,
}

impl Clause {
    /// Parses a statement with one number in digits, and gives the number's word too. The `topic` is what a number
    /// without a noun counts, or empty.
    pub fn from_statement<'a>(words: &[&'a str], topic: &str) -> Option<(Self, &'a str, Rational)> {
        let at = words.iter().position(|word| amount(word).is_some())?;
        let particle = usize::from(matches!(words[..at], [.., verb, word] if is_particle(verb, word)));
        let (verb, subject) = words[..at - particle].split_last()?;
        let subject =
            ["also", "then", "later"].iter().fold(subject, |s, adverb| s.strip_suffix(&[*adverb]).unwrap_or(s));
        let (subject, verb) = match subject {
            [there] if is_among(there, "there") && is_among(verb, "are were") => {
                ("there".into(), Verb { auxiliary: (*verb).into(), plain: "" })
            }
            _ => (self::subject(subject)?, Verb::parse(verb)?),
        };
        let clause = Self {
            subject,
            verb,
            particle: words[at - particle..at].concat(),
            things: topic.into(),
            rest: String::new(),
        };
        clause.with_object(&words[at..])
    }

    /// The same subject and verb with another object: the `3 pears` of `picked 5 figs and 3 pears`.
    pub fn with_object<'a>(&self, words: &[&'a str]) -> Option<(Self, &'a str, Rational)> {
        let (number, after) = words.split_first()?;
        let (things, rest) = if number.starts_with('$') { ("money".into(), after) } else { self.counted(after)? };
        let has_number = rest.iter().any(|word| word.contains(|c: char| c.is_ascii_digit()));
        Some((Self { things, rest: modifiers(rest).filter(|_| !has_number)?, ..self.clone() }, number, amount(number)?))
    }

    /// What a number counts: the `figs` of `3 figs` and `3 of her figs`, or the same as before in `3 more` and `3 of them`.
    fn counted<'a, 'b>(&self, words: &'a [&'b str]) -> Option<(String, &'a [&'b str])> {
        let same = Some(self.things.trim_start_matches("more ")).filter(|same| !same.is_empty() && !self.is_money());
        things(words).or_else(|| match words {
            ["of", "them", rest @ ..] => Some((same?.into(), rest)),
            ["of", "the" | "his" | "her" | "their", rest @ ..] => things(rest),
            ["more", rest @ ..] => Some((phrase(&["more", same?]), rest)),
            [] | ["to" | "from", ..] => Some((same?.into(), words)),
            _ => None,
        })
    }

    /// Parses `How many figs did Ana pick today`, `How many figs are there` or `How much did Ana pay`.
    pub fn from_question(words: &[&str]) -> Option<Self> {
        let (things, after) = match words {
            [_, "much", "money", after @ ..] | [_, "much", after @ ..] => ("money".into(), after),
            [_, "many", after @ ..] => things(after)?,
            _ => return None,
        };
        let (auxiliary, after) = after.split_first()?;
        let (subject, plain, rest) = if is_among(auxiliary, "are were") {
            ("there".into(), "", after.strip_prefix(&["there"]).unwrap_or(after))
        } else if is_among(auxiliary, "do does did will can would") {
            let known = |word: &str| Verb::all().find(|verb| verb.0 == word).map(|verb| verb.0);
            let (at, plain) = after.iter().enumerate().find_map(|(at, word)| Some((at, known(word)?)))?;
            (subject(&after[..at])?, plain, &after[at + 1..])
        } else {
            return None;
        };
        let particle = usize::from(rest.first().is_some_and(|word| is_particle(plain, word)));
        let (particle, rest) = (rest[..particle].concat(), &rest[particle..]);
        let rest: Vec<_> = rest.iter().copied().filter(|word| *word != "there").collect();
        // `need to buy` and `pay for` take their object later.
        let is_open = rest.first() == Some(&"to") && plain != "give"
            || rest.last().is_some_and(|last| is_among(last, "with for on in to from into"));
        let rest = modifiers(&rest).filter(|_| !is_open)?;
        let verb = Verb { auxiliary: (*auxiliary).into(), plain };
        Some(Self { subject, verb, particle, things, rest })
    }

    pub fn is_money(&self) -> bool {
        self.things == "money"
    }

    /// The last word of what is counted.
    pub fn noun(&self) -> &str {
        self.things.rsplit(' ').next().unwrap_or_default()
    }

    pub fn statement(&self, number: &str) -> String {
        let object = if self.is_money() { format!("${number}") } else { phrase(&[number, &self.things]) };
        capitalized(&phrase(&[&self.subject, &self.verb.stated(), &self.particle, &object, &self.rest])) + "."
    }

    pub fn question(&self) -> String {
        let how = if self.is_money() { "How much" } else { "How many" };
        let Self { subject, verb, particle, things, rest } = self;
        phrase(&[how, things, &verb.auxiliary, subject, verb.plain, particle, rest]) + "?"
    }
}

/// Whether a word stands between the verb and its object: `gave away`, `gave Bo`, `started with`.
fn is_particle(verb: &str, word: &str) -> bool {
    is_among(word, "away up out")
        || word == "with" && (verb.starts_with("start") || verb.starts_with("end"))
        || is_among(verb, "give gives gave") && (is_name(word) || is_among(word, "him her them"))
}

fn amount(word: &str) -> Option<Rational> {
    let digits = word.trim_start_matches('$').replace(',', "");
    digits.parse().ok().filter(|_| digits.chars().all(|c| c.is_ascii_digit() || c == '.'))
}

fn is_word(word: &str) -> bool {
    word.chars().all(|c| c.is_alphabetic() || "'’-.".contains(c))
}

/// A name, a pronoun, or a short noun phrase, as it reads in the middle of a sentence.
fn subject(words: &[&str]) -> Option<String> {
    let (first, others) = words.split_first()?;
    let is_noun = |word: &&str| !is_function_word(word) && !word.ends_with("ly") && Verb::parse(word).is_none();
    let fits = match others {
        _ if words.len() > 4 || !words.iter().all(|word| is_word(word)) => false,
        [] => is_name(first) || is_among(first, PRONOUNS),
        ["and", second] => is_name(first) && is_name(second),
        _ if is_among(first, DETERMINERS) || first.ends_with("'s") => others.iter().all(is_noun),
        _ => words.iter().all(|word| is_name(word)),
    };
    fits.then(|| uncapitalized(&words.join(" "))).flatten()
}

/// Splits off a plural noun phrase such as `more bags of rice`.
fn things<'a, 'b>(words: &'a [&'b str]) -> Option<(String, &'a [&'b str])> {
    let run =
        |from: usize| from + words[from..].iter().take_while(|word| is_word(word) && !is_function_word(word)).count();
    let mut end = run(0);
    let head = words[..end].last().filter(|_| end <= 4)?;
    let is_plural =
        head.ends_with('s') && !head.ends_with("ss") || is_among(head, "people children men women feet fish sheep");
    if words.get(end) == Some(&"of") {
        end = Some(run(end + 1)).filter(|&of_end| (end + 2..=end + 3).contains(&of_end))?;
    }
    let is_multiple =
        words[..end].iter().any(|word| is_among(word, "times dozen dozens percent hundred thousand million"));
    (is_plural && !is_multiple).then(|| (words[..end].join(" "), &words[end..]))
}

/// What follows the object, if that is a few modifiers and no further clause.
fn modifiers(words: &[&str]) -> Option<String> {
    let starts_clause =
        |word: &&str| is_among(word, "and or but so if when while after before because that which who is are was were");
    let fits = words.first().is_none_or(|first| is_among(first, MODIFIERS))
        && words.len() <= 7
        && !words.iter().any(starts_clause);
    (fits && !words.iter().any(|word| word.ends_with(','))).then(|| words.join(" "))
}
