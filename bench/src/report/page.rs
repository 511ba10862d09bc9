//! Keeps the figures in the manual those of one run.

use std::fs;
use std::path::Path;

use super::Report;

/// The lines of the page between which the results stand.
const MARKS: [&str; 2] =
    ["<!-- results: written by the benchmark -->\n", "<!-- end of results -->\n"];
const CHART: &str = "images/performance.svg";

impl Report {
    /// Replaces the results in `docs/performance.md`, and its chart.
    pub fn write_docs(&self) -> Result<(), String> {
        let docs = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("docs");
        let (page, chart) = (docs.join("performance.md"), docs.join(CHART));
        let failed = |file: &Path, cause: &dyn ToString| {
            format!("{}: {}", file.display(), cause.to_string())
        };
        let text = fs::read_to_string(&page).map_err(|error| failed(&page, &error))?;
        let results = format!(
            "\nMeasured on {}.\n\n![The time of each contender in each scene]({CHART})\n\n{}\n",
            machine(),
            self.markdown()
        );
        let text = splice(&text, &results)
            .ok_or_else(|| failed(&page, &format!("the lines {MARKS:?} are missing")))?;
        fs::write(&chart, self.chart()).map_err(|error| failed(&chart, &error))?;
        fs::write(&page, text).map_err(|error| failed(&page, &error))
    }
}

fn splice(page: &str, results: &str) -> Option<String> {
    let (before, rest) = page.split_once(MARKS[0])?;
    let (_, after) = rest.split_once(MARKS[1])?;
    Some([before, MARKS[0], results, MARKS[1], after].concat())
}

/// The processor, the system and the compiler, as far as they can be told.
fn machine() -> String {
    use std::env::consts::{ARCH, OS};

    let about = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        let mut fields = about.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    let clock = field("cpu MHz").and_then(|text| text.parse::<f64>().ok());
    let compiler = std::process::Command::new("rustc").arg("--version").output().ok();
    let compiler = compiler.and_then(|output| String::from_utf8(output.stdout).ok());
    let facts = [
        field("model name").map(String::from),
        clock.map(|megahertz| format!("{:.1} GHz", megahertz / 1000.0)),
        field("flags").filter(|flags| flags.contains("hypervisor")).map(|_| "virtual".into()),
        Some(format!("{ARCH} {OS}")),
        compiler.and_then(|text| Some(format!("Rust {}", text.split(' ').nth(1)?))),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_results_are_replaced() {
        let page = |results: &str| ["intro\n", MARKS[0], results, MARKS[1], "method\n"].concat();
        assert_eq!(splice(&page("old\n"), "new\n"), Some(page("new\n")));
        assert_eq!(splice("no marks\n", "new\n"), None);
    }

    #[test]
    fn the_manual_has_a_place_for_results() {
        assert!(splice(include_str!("../../../docs/performance.md"), "").is_some());
    }
}
