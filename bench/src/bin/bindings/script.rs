//! The contenders in another language, each in a process of its own.
//!
//! With no argument, a script prints `{scene: [name, …], …}`. With a scene and a name, it answers
//! each line of JSON on its input with one line:
//!
//! - `{"tile", "columns", "cells", "walls", "boxes"}` builds a world, and the answer is `null`.
//! - `{"velocities", "ticks"}` plays, and the answer has `[step, whole, positions]` for each tick.
//!
//! A box is `[x, y, width, height]`. Velocities and positions are flat, as `[x, y, x, y, …]`.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use jostle_bench::data::{Area, Map, Point, TILE};
use serde_json::{Value, json};

use crate::player::{Entry, Player, Result, Tick};

pub struct Script {
    command: Vec<String>,
    /// The names of the contenders in each scene.
    names: HashMap<String, Vec<String>>,
}

impl Script {
    pub fn new(command: Vec<String>) -> Result<Self> {
        let list = Process::start(&command, &[])?.answer()?;
        Ok(Self { command, names: serde_json::from_str(&list)? })
    }

    pub fn entries(&self, scene: &str) -> Result<Vec<Entry>> {
        let names = self.names.get(scene).ok_or(format!("the script has no scene `{scene}`"))?;
        let entry = |name: &String| {
            let player = Box::new(Process::start(&self.command, &[scene, name])?);
            Ok(Entry { name: name.clone(), player })
        };
        names.iter().map(entry).collect()
    }
}

struct Process {
    /// The whole command, for messages.
    label: String,
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Process {
    fn start(command: &[String], args: &[&str]) -> Result<Self> {
        let words: Vec<_> = command.iter().map(String::as_str).chain(args.to_vec()).collect();
        let (label, mut command) = (words.join(" "), Command::new(words[0]));
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().map_err(|error| format!("`{label}`: {error}"))?;
        let answers = BufReader::new(child.stdout.take().expect("the output is piped"));
        Ok(Self { label, child, answers })
    }

    fn ask(&mut self, request: Value) -> Result<String> {
        let input = self.child.stdin.as_mut().expect("the input is piped");
        let sent = input.write_all(format!("{request}\n").as_bytes());
        sent.map_err(|error| format!("`{}`: {error}", self.label))?;
        self.answer()
    }

    fn answer(&mut self) -> Result<String> {
        let mut line = String::new();
        match self.answers.read_line(&mut line)? {
            0 => Err(format!("`{}` ended with no answer", self.label).into()),
            _ => Ok(line),
        }
    }
}

impl Player for Process {
    fn build(&mut self, map: &Map, boxes: &[Area]) -> Result<()> {
        let list = |areas: &[Area]| -> Vec<_> {
            let numbers = |&Area { at: [x, y], size: [w, h] }| json!([x, y, w, h]);
            areas.iter().map(numbers).collect()
        };
        self.ask(json!({
            "tile": TILE,
            "columns": map.side,
            "cells": Value::from_iter(map.solid.iter().map(|&solid| u8::from(solid))),
            "walls": list(&map.props.walls),
            "boxes": list(boxes),
        }))?;
        Ok(())
    }

    fn play(&mut self, velocities: &[Point], ticks: u32) -> Result<Vec<Tick>> {
        let answer =
            self.ask(json!({ "velocities": velocities.as_flattened(), "ticks": ticks }))?;
        let played: Vec<(f64, f64, Vec<f64>)> = serde_json::from_str(&answer)?;
        let tick = |(step, whole, flat): (_, _, Vec<_>)| Tick {
            step,
            whole,
            positions: flat.as_chunks().0.to_vec(),
        };
        Ok(played.into_iter().map(tick).collect())
    }
}

impl Drop for Process {
    /// Waiting closes the script's input, at which it ends.
    fn drop(&mut self) {
        _ = self.child.wait();
    }
}
