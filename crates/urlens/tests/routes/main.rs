//! NGINX Unit's route matching.

mod patterns;
mod recorded;
mod rules;

use serde_json::Value;
use urlens::route::Rules;

#[track_caller]
fn matches(rules: Value, target: &str) -> bool {
    let rules = Rules::parse(&rules.to_string()).unwrap();
    rules.test(target).unwrap().matched().unwrap()
}
