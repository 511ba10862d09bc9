//! The rules, each set up directly and then run through the game's own `update`.

mod boss;
mod menus;
mod reboot;
mod soak;
mod zero_day;

use jostle::{Buttons, Canvas, Color, Fx, Game, Image, Phase, Rect, Run, Start, Timer, Vec2};

use super::enemy::Mind;
use super::*;
use crate::Tanks;
use crate::heading::Heading;
use crate::layout::Bit;
use crate::rules::{REBOOT, ZERO_DAY};
use crate::upgrade::Upgrade;

/// A level for practice, in which malware stands still.
struct Rig(Run<Tanks>);

impl Rig {
    /// An empty field but for these signs, each at a column and a row.
    fn new(rules: &'static Rules, signs: &[(char, usize, usize)]) -> Self {
        let mut rows = [['.'; 13]; 13];
        signs.iter().for_each(|&(sign, column, row)| rows[row][column] = sign);
        let text = rows.map(String::from_iter).join("\n");
        let mut game = Tanks::new(rules, &Start::new(0).map("test", text)).unwrap();
        game.battle.freeze = Timer::new(u32::MAX);
        Self(Run::new(game))
    }

    fn battle(&mut self) -> &mut Battle {
        &mut self.0.game.battle
    }

    fn keys(&mut self, script: &str) -> &mut Self {
        self.0.keys(script).unwrap();
        self
    }

    fn player(&mut self) -> &mut Tank {
        self.battle().tanks.iter_mut().find(|tank| tank.driver == Driver::Player(0)).unwrap()
    }

    fn at(&mut self) -> Vec2 {
        self.player().hitbox.position()
    }

    fn put_player(&mut self, at: [i32; 2], facing: Heading) -> &mut Self {
        let tank = self.player();
        (tank.hitbox, tank.facing) = (Rect::at(at.into(), tank.hitbox.size()), facing);
        let body = tank.body;
        self.battle().field.world.teleport(body, at).unwrap();
        self
    }

    fn unshield(&mut self) -> &mut Self {
        self.player().shield = Timer::default();
        self
    }

    fn give(&mut self, upgrades: &[Upgrade]) -> &mut Self {
        upgrades.iter().for_each(|&upgrade| self.battle().team.install(upgrade));
        self
    }

    fn enemy(&mut self, kind: Malware, [x, y]: [i32; 2]) -> &mut Self {
        let side = self.battle().rules.hull;
        self.battle().add_tank(Driver::Enemy(Mind::new(kind)), Rect::px(x, y, side, side)).unwrap();
        self
    }

    fn shot(&mut self, side: Side, center: impl Into<Vec2>, velocity: [i32; 2]) -> &mut Self {
        let (cannon, hitbox) = (REBOOT.cannon, Rect::centered(center.into(), shot::SIZE));
        self.battle().launch(side, cannon, hitbox, velocity.into()).unwrap();
        self
    }

    /// Drops a power-up on the player.
    fn collect(&mut self, power: PowerUp) -> &mut Self {
        let area = self.player().hitbox;
        self.battle().add_pickup(power, area).unwrap();
        self.keys(":1")
    }

    /// Wins the battle at once.
    fn clear(&mut self) -> &mut Self {
        let Battle { waiting, tanks, .. } = self.battle();
        waiting.clear();
        tanks.iter_mut().filter(|tank| tank.side() == Side::Malware).for_each(|it| it.armour = 0);
        assert_eq!(self.keys(":1").battle().outcome, Some(Outcome::Cleared));
        self
    }

    fn screen(&self) -> Image {
        let mut screen = Canvas::new(320, 216);
        self.0.game.draw(&mut screen);
        screen.into_image()
    }

    fn count(&mut self, bit: Bit) -> usize {
        let field = &self.battle().field;
        (0..BITS * BITS).filter(|n| field.bit([n % BITS, n / BITS]) == bit).count()
    }

    fn shots(&mut self) -> usize {
        self.battle().shots.len()
    }

    fn enemies(&mut self) -> usize {
        self.battle().enemies_left()
    }

    fn lives(&self) -> u32 {
        self.0.game.status().lives
    }

    fn score(&self) -> u32 {
        self.0.game.status().score
    }

    fn phase(&self) -> Phase {
        self.0.game.status().phase
    }
}
