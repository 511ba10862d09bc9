//! The results, as Markdown or as JSON.

use jostle_bench::data::TRAPS;
use jostle_bench::table::{Table, number, thousands};
use serde_json::{Map, Value, json};

use crate::crowd::Figure;
use crate::player::PACKAGE;
use crate::wrong::Counts;

#[derive(Default)]
pub struct Report {
    /// The name of each scene, and its figures.
    pub crowds: Vec<(String, Vec<Figure>)>,
    pub wrong: Vec<Counts>,
}

impl Report {
    pub fn markdown(&self) -> String {
        let crowds = self.crowds.iter().map(|(scene, all)| (format!("`{scene}`"), times(all)));
        let tables = crowds.chain([("Wrong answers".into(), counts(&self.wrong))]);
        let tables = tables.filter(|(_, table)| !table.rows.is_empty());
        let sections = tables.map(|(title, table)| format!("### {title}\n\n{table}"));
        sections.collect::<Vec<_>>().join("\n")
    }

    pub fn json(&self) -> Value {
        let figure = |Figure { name, step, mean, whole, travel, overlap }: &Figure| {
            let all = json!({
                "step": step, "mean": mean, "whole_tick": whole, "travel": travel, "overlap": overlap
            });
            (name.clone(), all)
        };
        let mut scenes = Map::new();
        for (scene, figures) in &self.crowds {
            scenes.insert(scene.clone(), figures.iter().map(figure).collect());
        }
        if !self.wrong.is_empty() {
            let wrong = self.wrong.iter().map(|(name, counts)| {
                (name, Value::from_iter(TRAPS.iter().map(|trap| trap.name).zip(counts.clone())))
            });
            scenes.insert("wrong".into(), wrong.collect());
        }
        scenes.into()
    }
}

fn times(figures: &[Figure]) -> Table {
    let head = ["Contender", "Step", "Relative", "Mean step", "Whole tick", "Travel", "Overlap"];
    let ours = figures.iter().find(|figure| figure.name == PACKAGE).unwrap_or(&figures[0]);
    let ms = |time: f64| number(time / 1e6) + " ms";
    let row = |figure: &Figure| {
        vec![
            figure.name.clone(),
            ms(figure.step),
            number(figure.step / ours.step) + "×",
            ms(figure.mean),
            ms(figure.whole),
            number(figure.travel) + " px",
            number(figure.overlap) + " px",
        ]
    };
    Table { head: head.map(Into::into).into(), rows: figures.iter().map(row).collect(), labels: 1 }
}

fn counts(wrong: &[Counts]) -> Table {
    let traps = TRAPS.iter().map(|trap| format!("`{}`", trap.name));
    let row = |(name, counts): &Counts| {
        [name.clone()].into_iter().chain(counts.iter().copied().map(thousands)).collect()
    };
    let head = ["Contender".into()].into_iter().chain(traps).collect();
    Table { head, rows: wrong.iter().map(row).collect(), labels: 1 }
}
