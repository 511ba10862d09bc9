use std::collections::BTreeMap;
use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::*;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Item {
    Key,
    Coins(u32),
    Chest(u8, Option<Box<Item>>),
    Sword { name: String },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Room(i8);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Door {
    room: Room,
    open: bool,
}

fn items() -> [Item; 4] {
    let sword = Item::Sword { name: "{\"é".into() };
    [Item::Key, Item::Coins(3), Item::Chest(1, Some(Item::Key.into())), sword]
}

#[track_caller]
fn comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let text = to_json(value).unwrap().to_string();
    assert_eq!(&from_json::<T>(&text.parse().unwrap()).unwrap(), value, "{text}");
}

/// Checks the values as they are, and as the keys of a map.
#[track_caller]
fn come_back<T: Serialize + DeserializeOwned + Ord + Debug, const N: usize>(values: [T; N]) {
    values.iter().for_each(comes_back);
    comes_back(&values.into_iter().zip(0..).collect::<BTreeMap<T, u8>>());
}

#[test]
fn any_value_comes_back_and_can_be_a_key() {
    come_back([(1, -2), (0, 0)]);
    come_back([[1_u8, 2], [3, 4]]);
    come_back([vec![], vec!["a".to_owned()]]);
    come_back(items());
    come_back(items().map(Some));
    come_back([Door { room: Room(-1), open: true }]);
    come_back([Room(1), Room(-1)]);
    come_back([true, false]);
    come_back(['1', '[', 'é']);
    come_back([()]);
    come_back([BTreeMap::from([((1, 2), BTreeMap::from([((3, 4), 5)]))])]);
    come_back(["", "1", "null", "[1,2]", "{"].map(String::from));
    come_back([0, 7, u128::MAX]);
    come_back([i128::MIN, -7, 1 << 63, i128::MAX]);
}

#[test]
fn some_is_never_taken_for_none() {
    come_back([None, Some(())]);
    come_back([None, Some(None), Some(Some(None)), Some(Some(Some(0)))]);
    come_back([None, Some("null"), Some(r#"{"$some":null}"#)].map(|text| text.map(String::from)));
    come_back([None, Some(BTreeMap::from([("$some".to_owned(), 1)]))]);
}

#[test]
fn what_the_release_could_save_has_the_same_json() {
    let by_number = BTreeMap::from([(Room(-1), 'x')]);
    let by_name = BTreeMap::from([(Item::Key, BTreeMap::from([(true, 1.5_f32)]))]);
    let value = (items(), by_number, by_name, Some("null"), None::<u8>, u64::MAX, 7_u128, ());
    assert_eq!(to_json(&value).unwrap(), serde_json::to_value(&value).unwrap());
}

#[test]
fn a_fault_says_where_it_is() {
    let fault = |json: &str| {
        from_json::<BTreeMap<(u8, u8), Vec<Door>>>(&json.parse().unwrap()).unwrap_err().to_string()
    };
    assert_eq!(
        fault(r#"{"[1,2]": [{"room": 1, "open": true}, {"room": 900}]}"#),
        "at `[1,2].1.room`: expected i8, and found 900"
    );
    assert_eq!(fault(r#"{"[1,2,3]": []}"#), "at `[1,2,3]`: invalid length 3, expected fewer items");
    assert_eq!(fault("[]"), "expected a map, and found a list");
}

#[test]
fn what_is_nested_too_deep_to_be_read_again_is_refused() {
    let nested = |depth| (0..depth).fold(serde_json::json!(0), |it, _| serde_json::json!([it]));
    comes_back(&nested(120));
    assert!(to_json(&nested(121)).unwrap_err().to_string().ends_with("nested over 120 deep"));
}
