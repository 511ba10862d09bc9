//! What the README claims of the first game.

#[test]
fn the_first_game_is_the_example_and_has_at_most_30_lines() {
    let example = include_str!("../../crates/jostle/examples/first.rs");
    let (_about, code) = example.split_once('\n').unwrap();
    assert!(include_str!("../../README.md").contains(code));
    assert!(example.lines().count() <= 30);
}
