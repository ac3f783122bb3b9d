use serde_json::Value;

use crate::server::Server;

/// Whether a value fits a schema, and has no field that the schema leaves out.
fn fits(value: &Value, schema: &Value, document: &Value) -> bool {
    if let Some(pointer) = schema["$ref"].as_str() {
        return fits(value, document.pointer(&pointer[1..]).expect(pointer), document);
    }
    if let Some(choices) = schema["oneOf"].as_array() {
        return choices.iter().any(|choice| fits(value, choice, document));
    }
    let lists = |list: &Value, item: &Value| list == item || list.as_array().is_some_and(|list| list.contains(item));
    let is = |kind: &str| lists(&schema["type"], &kind.into());
    match value {
        Value::Null => is("null"),
        Value::Bool(_) => is("boolean"),
        Value::Number(number) => is("number") || is("integer") && number.is_u64(),
        Value::String(_) => is("string") && schema.get("enum").is_none_or(|names| lists(names, value)),
        Value::Array(items) => is("array") && items.iter().all(|item| fits(item, &schema["items"], document)),
        Value::Object(fields) => {
            let mut required = schema["required"].as_array().into_iter().flatten();
            is("object")
                && required.all(|name| fields.contains_key(name.as_str().unwrap()))
                && fields.iter().all(|(name, field)| fits(field, &schema["properties"][name], document))
        }
    }
}

#[test]
fn the_examples_work_and_replies_fit_their_schemas() {
    let server = Server::start(&[]);
    let document = server.get("/api/openapi.json").json(200);
    assert_eq!(document["info"]["version"], env!("CARGO_PKG_VERSION"));
    let check = |value: &Value, part: &Value| {
        assert!(fits(value, &part["content"]["application/json"]["schema"], &document), "{value}");
    };
    for route in ["solve", "solve-many", "normalize", "equiv", "check", "work"] {
        let path = format!("/api/{route}");
        let operation = &document["paths"][&path]["post"];
        let example = &operation["requestBody"]["content"]["application/json"]["example"];
        check(example, &operation["requestBody"]);
        check(&server.post(&path, example).json(200), &operation["responses"]["200"]);
        check(&server.post_bytes(&path, b"{}").json(400), &document["components"]["responses"]["Refused"]);
    }
    check(&server.get("/api/health").json(200), &document["paths"]["/api/health"]["get"]["responses"]["200"]);
}
