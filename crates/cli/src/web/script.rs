//! The page's scripts and styles without their comments, which are a quarter of their download.

/// Removes the indentation, and the comments that begin a line. Each line keeps its number.
///
/// This is no parser: it relies on the page's scripts having no text literal of several lines.
pub(super) fn without_comments(script: &str) -> String {
    let (mut kept, mut is_in_block) = (String::new(), false);
    for line in script.lines() {
        let mut code = line.trim();
        is_in_block |= code.starts_with("/*");
        if is_in_block {
            let after = code.split_once("*/").map(|(_, after)| after);
            (code, is_in_block) = (after.unwrap_or_default(), after.is_none());
        }
        if !code.starts_with("//") {
            kept += code;
        }
        kept.push('\n');
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_and_code_stays_on_its_line() {
        let script = "// A.\r\n/**\r\n * B.\r\n */\r\n  get('//c') /* d */\r\n/** E. */ f\r\n  * g";
        assert_eq!(without_comments(script), "\n\n\n\nget('//c') /* d */\n f\n* g\n");
    }

    #[test]
    fn no_script_of_the_page_has_a_text_of_several_lines() {
        let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../jostle/web");
        for file in std::fs::read_dir(page).unwrap() {
            let script = std::fs::read_to_string(file.unwrap().path()).unwrap();
            for line in without_comments(&script).lines() {
                assert!(line.matches('`').count() % 2 == 0 && !line.ends_with('\\'), "{line}");
            }
        }
    }
}
