//! The cards from which a hero picks an upgrade.

use jostle::{Canvas, Color, Facing, Fx, Pen, Rect, Vec2};

use super::Scene;
use super::art::Action;
use super::heroes::outline;
use super::palette::{CREAM, GOLD, INK, LIME, PLAYERS, STONE, SURF};
use super::widgets::{PEN, bar, panel};
use crate::rules::{Hero, Night, Offer, SCREEN, Upgrade};

/// Where the cards lie for a hero who is alone.
const LARGE: Rect = Rect::px(30, 78, 420, 136);
/// The first of the rows that several heroes on one screen have, and a seat's own row online.
const FIRST_ROW: Rect = Rect::px(36, 44, 438, 54);
const ONLINE_ROW: Rect = Rect::px(21, 164, 438, 54);

/// Puts each new offer on the screen, where its cards answer a tap.
pub(crate) fn place_cards(night: &mut Night, is_online: bool) {
    let count = night.party().count() as i32;
    for (hero, place) in night.heroes.iter_mut().flatten().zip(0..) {
        let area = match count {
            _ if is_online => ONLINE_ROW,
            1 => LARGE,
            _ => FIRST_ROW.translate(Vec2::DOWN * FIRST_ROW.h * (2 * place + 4 - count) / 2),
        };
        let misplaced = |offer: &&mut Offer| offer.menu.area(0).position() != area.position();
        if let Some(offer) = hero.offer.as_mut().filter(misplaced) {
            offer.menu = offer.menu.within(area);
        }
    }
}

impl Scene<'_> {
    pub(crate) fn draw_offers(self, screen: &mut Canvas) {
        let stands_still = self.night.is_waiting();
        if stands_still {
            screen.fade(INK.alpha(150));
        }
        for (seat, hero) in self.night.party() {
            let Some(offer) =
                hero.offer.as_ref().filter(|_| stands_still || self.seat == Some(seat))
            else {
                continue;
            };
            let first = offer.menu.area(0);
            if first.h == LARGE.h {
                let above = Vec2::new(SCREEN.x / 2, first.y - 26);
                screen.text("Pick an upgrade", above, PEN.color(GOLD).scale(2).centered());
                self.draw_owned(screen, hero, Vec2::new(SCREEN.x / 2, first.bottom() + 8));
            } else if stands_still {
                let face =
                    self.art.hero(hero.kind.into(), Facing::Down, Action::Cheer, self.view.ticks);
                outline(screen, face, Vec2::new(20, first.center().y + 4), PLAYERS[seat]);
                screen.sprite(face, Vec2::new(20, first.center().y + 4));
            } else {
                let gauge = Rect::new(first.x + 4, first.y - 4, ONLINE_ROW.w - 8, 2);
                bar(screen, gauge, Fx::ONE - offer.patience.progress(), GOLD);
            }
            for (index, &upgrade) in offer.cards.iter().enumerate() {
                let color = if first.h == LARGE.h { GOLD } else { PLAYERS[seat] };
                let color = if offer.menu.is_ready() { color } else { STONE };
                let selected = (index == offer.menu.selected()).then_some(color);
                self.draw_card(
                    screen,
                    offer.menu.area(index),
                    upgrade,
                    hero.gear.rank(upgrade),
                    selected,
                );
            }
        }
    }

    /// `rank` is the one that the hero has so far.
    fn draw_card(
        self,
        screen: &mut Canvas,
        area: Rect,
        upgrade: Upgrade,
        rank: u32,
        selected: Option<Color>,
    ) {
        let is_large = area.h == LARGE.h;
        let card = area.grow(if is_large { -4 } else { -2 });
        let card = card.translate(Vec2::px(0, if is_large && selected.is_some() { -4 } else { 0 }));
        panel(screen, card, selected);
        let (icon, name) =
            (self.art.upgrade(upgrade).look(), Pen::new(selected.map_or(CREAM, |_| GOLD)));
        let (rank_at, rank_pen) = if is_large {
            let at = |y| Vec2::new(card.center().x, card.y + y);
            screen.fill_circle(at(29), 21, INK);
            screen.sprite(icon.centered().scale(2), at(29));
            screen.text(upgrade.name(), at(55), name.scale(2).shadow(INK).centered());
            screen.text(
                upgrade.blurb(),
                at(88),
                Pen::new(CREAM).wrap(card.w.floor() - 14).centered(),
            );
            (at(74), Pen::new(SURF).centered())
        } else {
            let at = |x, y| card.position() + Vec2::px(x, y);
            screen.sprite(icon, at(6, 5));
            screen.text(upgrade.name(), at(26, 9), name.shadow(INK));
            screen.text(upgrade.blurb(), at(7, 24), Pen::new(CREAM).wrap(card.w.floor() - 12));
            (at(card.w.floor() - 8, 9), Pen::new(SURF).right())
        };
        match (upgrade, rank) {
            (Upgrade::Kindle, _) => {}
            (_, 0) => screen.text("New!", rank_at, rank_pen.color(LIME)),
            _ => screen.text(format_args!("Rank {}", rank + 1), rank_at, rank_pen),
        }
    }

    /// All of a hero's upgrades in a row, centred below `top`.
    pub(super) fn draw_owned(self, screen: &mut Canvas, hero: &Hero, top: Vec2) {
        let left = top - Vec2::px(10 * hero.gear.owned().count() as i32 - 2, 0);
        for ((upgrade, rank), place) in hero.gear.owned().zip(0..) {
            self.draw_gear(screen, upgrade, rank, left + Vec2::px(20 * place, 0));
        }
    }
}
