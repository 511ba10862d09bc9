//! Decimal numbers. The standard reader's tables would be 13 kB of a browser build's download,
//! for a last bit that rounding to 1/256 px throws away.

/// Reads a finite number such as `-12.5`, `.5` or `1e3`.
///
/// With up to 15 digits, and a power of ten up to ±22, it is the nearest `f64`: both factors are
/// then exact, so their product is rounded once.
pub(crate) fn parse_number(text: &str) -> Option<f64> {
    let (text, mut power) = match text.split_once(['e', 'E']) {
        Some((text, power)) => (text, power.parse::<i32>().ok()?),
        None => (text, 0),
    };
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    power = power.saturating_sub(fraction.len() as i32);
    let mut digits = 0_u64;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = digit.to_digit(10)?;
        match digits < u64::MAX / 10 {
            true => digits = digits * 10 + u64::from(digit),
            false => power = power.saturating_add(1),
        }
    }
    // `powi` may round otherwise on another platform.
    let scale = (0..power.unsigned_abs().min(400)).fold(1.0, |scale, _| scale * 10.0);
    let size = if power < 0 || digits == 0 { digits as f64 / scale } else { digits as f64 * scale };
    size.is_finite().then_some(if text.starts_with('-') { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standard(text: &str) -> Option<f64> {
        text.parse().ok().filter(|number: &f64| number.is_finite())
    }

    #[test]
    fn every_short_text_is_read_or_refused_as_the_standard_reader_does() {
        let signs = ["", "0", "1", "9", ".", "-", "+", "e", " "];
        for code in 0..signs.len().pow(6) {
            let text: String =
                (0..6).map(|at| signs[code / signs.len().pow(at) % signs.len()]).collect();
            match (parse_number(&text), standard(&text)) {
                (Some(ours), Some(theirs)) if !(1e-18..1e22).contains(&theirs.abs()) => {
                    assert!((ours - theirs).abs() <= (theirs * 1e-14).abs().max(1e-300), "{text}");
                }
                (ours, theirs) => assert_eq!(ours, theirs, "{text}"),
            }
        }
    }

    #[test]
    fn every_step_of_a_pixel_is_exact_and_a_long_number_is_close() {
        for whole in [0, 17, 1_999_999] {
            for step in 0..256 {
                let number = -(f64::from(whole) + f64::from(step) / 256.0);
                assert_eq!(parse_number(&format!("{number:.20}")), Some(number));
            }
        }
        for text in ["0.30000000000000004", "123456789012345678901234567890.123"] {
            assert!((parse_number(text).unwrap() / standard(text).unwrap() - 1.0).abs() < 1e-15);
        }
        assert_eq!(["inf", "NaN", "1e999", "0x10", "١"].map(parse_number), [None; 5]);
    }
}
