//! Where a line may break in Japanese and Chinese, which have no spaces between their words.

/// Closing marks, small kana and marks of repetition, none of which may start a line.
const NEVER_FIRST: &str = "、。，．・：；？！ー〜～）］｝」』】〕〉》々ゝゞヽヾぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ…‥’”,.:;?!)]}";
/// Opening marks, none of which may end a line.
const NEVER_LAST: &str = "（［｛「『【〔〈《‘“([{";

/// Whether a line may break between two characters that are not spaces.
pub(crate) fn may_break(before: char, after: char) -> bool {
    (is_ideographic(before) || is_ideographic(after))
        && !NEVER_LAST.chars().any(|mark| mark == before)
        && !NEVER_FIRST.chars().any(|mark| mark == after)
}

/// Kana, Han and their punctuation. Korean is left out, as it breaks at its spaces.
fn is_ideographic(character: char) -> bool {
    matches!(
        u32::from(character),
        0x2e80..=0x312f | 0x31a0..=0x9fff | 0xf900..=0xfaff | 0xff00..=0xff9f | 0x2_0000..=0x3_ffff
    )
}
