//! The verbs that a closing sentence may be built on.

/// Each in its plain form, with its past unless that is regular.
const VERBS: &str = "have:had buy:bought sell:sold give:gave eat:ate find:found lose:lost make:made take:took get:got \
    spend:spent pay:paid read:read write:wrote run:ran swim:swam drive:drove ride:rode catch:caught win:won grow:grew \
    bring:brought hold:held drink:drank build:built draw:drew throw:threw send:sent keep:kept cut:cut put:put cost:cost \
    fly:flew see:saw break:broke feed:fed hang:hung lend:lent fit:fit do:did sleep:slept teach:taught leave:left go:went \
    come:came sit:sat hit:hit set:set jog:jogged drop:dropped pop:popped ship:shipped knit:knitted wrap:wrapped \
    pick collect bake plant use earn save score walk need want receive order pack own contain weigh cook borrow add remove \
    paint serve wash download delete gather harvest travel hike solve finish recycle donate invite count produce purchase \
    prepare complete play watch fill place move return load deliver burn clean print sort stack upload gain lift mow sew \
    climb rent raise owe work carry cover form create pour type practice study miss answer remain attend visit charge \
    last measure jump hire seat require bike cycle exercise spot deposit consume arrange share decorate skate";

pub fn past(verb: &str) -> Option<String> {
    let entry = VERBS.split_whitespace().find(|entry| entry.split(':').next() == Some(verb))?;
    Some(match (entry.split_once(':'), stem_of_y(verb)) {
        (Some((_, past)), _) => past.to_owned(),
        (_, Some(stem)) => format!("{stem}ied"),
        _ => format!("{}ed", verb.strip_suffix('e').unwrap_or(verb)),
    })
}

pub fn is_plain(word: &str) -> bool {
    past(word).is_some()
}

/// As it follows "he".
pub fn third_person(verb: &str) -> String {
    match verb {
        "have" => "has".into(),
        "go" | "do" => format!("{verb}es"),
        _ => mwp_text::plural(verb),
    }
}

pub fn is_past(word: &str) -> bool {
    word.len() > 4 && word.ends_with("ed") && !word.ends_with("eed")
        || VERBS.split_whitespace().any(|entry| entry.split_once(':').is_some_and(|(_, past)| past == word))
}

fn stem_of_y(verb: &str) -> Option<&str> {
    verb.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']))
}
