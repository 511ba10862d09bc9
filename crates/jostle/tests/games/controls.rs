//! A game for testing all that a tick can be given. Its status reports what has reached it.
//!
//! `start` opens a text field, `select` a screen that rebinds, and `y` quits. Each player moves a dot.

use jostle::*;

const BINDINGS: Save<Bindings> = Save::new("bindings", 1);
const ACTIONS: &[(Button, &str)] = &[(Button::A, "Tap"), (Button::B, "Back"), (Button::Up, "Up")];
const GOLD: Color = Color::hex(0xffd166);
/// A status holds only numbers, so the name's characters are reported under these keys.
const LETTERS: [&str; 10] = ["c0", "c1", "c2", "c3", "c4", "c5", "c6", "c7", "c8", "c9"];

#[derive(Clone, Copy, Hash)]
enum Screen {
    Play,
    Name,
    Rebind,
}

#[derive(Clone, Hash)]
struct Tester {
    screen: Screen,
    name: TextField,
    /// How many characters an input method is composing.
    composing: u32,
    bindings: Bindings,
    rebind: BindingsMenu,
    /// Whether `rebind` has begun to wait for a press, and not yet had one.
    waits: bool,
    grid: Menu,
    dots: [Vec2; 4],
    devices: [Option<Device>; 4],
    aim: Vec2,
    wheel: [i32; 2],
    taps: u32,
    middle_clicks: u32,
    interruptions: u32,
    switches: [bool; 2],
}

impl Tester {
    fn play(&mut self, tick: &mut Tick) {
        self.grid.read(tick);
        for (player, dot) in self.dots.iter_mut().enumerate() {
            *dot += tick.player(player).direction();
        }
        let [right, down] = tick.wheel();
        self.wheel = [self.wheel[0] + right, self.wheel[1] + down];
        if tick.pressed(Button::Start) {
            self.screen = Screen::Name;
        } else if tick.pressed(Button::Select) {
            self.screen = Screen::Rebind;
        } else if tick.pressed(Button::Y) {
            tick.quit();
        }
    }
}

impl Game for Tester {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.devices = [0, 1, 2, 3].map(|player| tick.player(player).device());
        self.aim = tick.aim();
        self.taps += u32::from(tick.pressed(Button::A));
        self.middle_clicks += u32::from(tick.pointer_buttons().pressed(Button::X));
        self.interruptions += u32::from(tick.interrupted());
        self.switches = [tick.is_muted(), tick.is_full_screen()];
        self.composing = tick.composing().chars().count() as u32;
        match self.screen {
            Screen::Play => self.play(tick),
            Screen::Name => {
                if let Some(TextEvent::Done | TextEvent::Back) = self.name.read(tick) {
                    self.screen = Screen::Play;
                }
            }
            Screen::Rebind => match self.rebind.read(tick, &mut self.bindings) {
                Some(MenuEvent::Chosen(_)) => self.waits = true,
                Some(MenuEvent::Changed) => {
                    self.waits = false;
                    tick.save(BINDINGS, &self.bindings);
                }
                Some(MenuEvent::Back) => self.screen = Screen::Play,
                _ => {}
            },
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.clear(Color::hex(0x211a35));
        match self.screen {
            Screen::Play => {
                self.grid.draw_labels(screen, 1.., Color::WHITE, GOLD);
                for (place, &dot) in (1..).zip(&self.dots) {
                    screen.fill_circle(Vec2::px(64 * place, 40) + dot, 4, Color::WHITE);
                }
            }
            Screen::Name => self.name.draw(screen, Color::WHITE, GOLD),
            Screen::Rebind => self.rebind.draw(screen, &self.bindings, Color::WHITE, GOLD),
        }
    }

    fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    fn status(&self) -> Status {
        let letters = self.name.text().chars().map(|letter| letter as i32);
        let dots = self.dots.map(|dot| dot.x.round());
        let lists = (LETTERS.into_iter().zip(letters))
            .chain(["x1", "x2", "x3", "x4"].into_iter().zip(dots))
            .chain(["wheel_x", "wheel_y"].into_iter().zip(self.wheel));
        lists
            .fold(Status::default(), |status, (key, value)| status.with(key, value))
            .with("screen", self.screen as u8)
            .with("composing", self.composing)
            .with("waits", self.waits)
            .with("aim_x", (self.aim.x * 100).round())
            .with("aim_y", (self.aim.y * 100).round())
            .with("players", self.devices.iter().flatten().count() as u8)
            .with("taps", self.taps)
            .with("middle_clicks", self.middle_clicks)
            .with("interruptions", self.interruptions)
            .with("muted", self.switches[0])
            .with("full", self.switches[1])
    }
}

pub(crate) fn app() -> App {
    let new = |start: &Start| {
        Ok(Tester {
            screen: Screen::Play,
            name: TextField::new(Rect::px(110, 60, 100, 18), LETTERS.len()),
            composing: 0,
            bindings: start.load(BINDINGS).unwrap_or_default(),
            rebind: BindingsMenu::new(Rect::px(60, 40, 200, 90), ACTIONS),
            waits: false,
            grid: Menu::grid(8, 3).within(Rect::px(70, 90, 180, 60)),
            dots: [Vec2::ZERO; 4],
            devices: [None; 4],
            aim: Vec2::ZERO,
            wheel: [0; 2],
            taps: 0,
            middle_clicks: 0,
            interruptions: 0,
            switches: [false; 2],
        })
    };
    App::new("controls", new).touch_aim()
}

fn main() -> std::process::ExitCode {
    app().run()
}
