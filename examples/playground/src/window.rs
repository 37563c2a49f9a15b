//! The window and its event loop.

use std::panic;

use playground_game::Outcome;
use playground_game::game::Game;
use three_d::{FrameInputGenerator, GUI, SurfaceSettings, WindowedContext, egui};
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, ElementState, Event, KeyboardInput, VirtualKeyCode, WindowEvent};
use winit::event_loop::EventLoop;
use winit::platform::run_return::EventLoopExtRunReturn;
use winit::window::{Window, WindowBuilder};

use crate::overlay::Overlay;
use crate::panel::Panel;
use crate::player::Player;
use crate::view::View;

const NO_DISPLAY: &str = "the playground needs a display with OpenGL, and found none.
The quick start runs without one: cargo run --example quick_start";

struct App {
    game: Game,
    player: Player,
    panel: Panel,
    view: View,
    gui: GUI,
    frames: FrameInputGenerator,
    context: WindowedContext,
    window: Window,
}

/// Runs `game` in a window until that is closed.
pub fn open(game: Game, panel: Panel) -> Outcome {
    let mut event_loop = without_panic(EventLoop::new).ok_or(NO_DISPLAY)?;
    let mut app = App::new(game, panel, &event_loop)?;
    let mut outcome = Ok(());
    event_loop.run_return(|event, _, flow| match event {
        Event::WindowEvent { event: WindowEvent::CloseRequested, .. } => flow.set_exit(),
        event => {
            if let Err(error) = app.handle(event) {
                outcome = Err(error);
                flow.set_exit();
            }
        }
    });
    outcome
}

/// winit reports a missing display by panicking.
fn without_panic<T>(attempt: fn() -> T) -> Option<T> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let result = panic::catch_unwind(attempt).ok();
    panic::set_hook(hook);
    result
}

impl App {
    fn new(game: Game, panel: Panel, event_loop: &EventLoop<()>) -> Outcome<Self> {
        let size = LogicalSize::new(1280, 720);
        let window =
            WindowBuilder::new().with_title("Surefoot playground").with_inner_size(size).build(event_loop)?;
        let connect = |multisamples| {
            WindowedContext::from_winit_window(
                &window,
                SurfaceSettings { multisamples, ..Default::default() },
            )
        };
        let context =
            connect(4).or_else(|_| connect(0)).map_err(|error| format!("{NO_DISPLAY}\n({error})"))?;
        let (view, gui) = (View::new(&context, &game), GUI::new(&context));
        let frames = FrameInputGenerator::from_winit_window(&window);
        Ok(Self { game, player: Player::default(), panel, view, gui, frames, context, window })
    }

    fn handle(&mut self, event: Event<'_, ()>) -> Outcome {
        match event {
            Event::MainEventsCleared => self.frame()?,
            Event::WindowEvent { event, .. } => self.handle_window(&event)?,
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. } if self.player.has_mouse => {
                self.player.look.turn(delta);
            }
            _ => {}
        }
        Ok(())
    }

    fn handle_window(&mut self, event: &WindowEvent<'_>) -> Outcome {
        let is_pointer = matches!(event, WindowEvent::MouseInput { .. } | WindowEvent::CursorMoved { .. });
        if !(is_pointer && self.player.has_mouse) {
            self.frames.handle_winit_window_event(event);
        }
        match *event {
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => self.context.resize(size),
            WindowEvent::Focused(false) => {
                self.player.release_keys();
                self.player.grab_mouse(&self.window, false);
            }
            WindowEvent::KeyboardInput {
                input: KeyboardInput { virtual_keycode: Some(key), state, .. },
                ..
            } => {
                if key == VirtualKeyCode::Escape {
                    self.player.grab_mouse(&self.window, false);
                }
                if key == VirtualKeyCode::B && state == ElementState::Released {
                    self.panel.save_scene(&self.game);
                }
                self.player.key(key, state == ElementState::Pressed, &mut self.game)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn frame(&mut self) -> Outcome {
        let mut frame = self.frames.generate(&self.context);
        let Self { game, player, panel, window, .. } = self;
        player.steer(game);
        let elapsed = frame.elapsed_time as f32 / 1000.0;
        game.advance(elapsed)?;
        player.look.follow(game.hero_pose().up, elapsed);
        if frame.viewport.width == 0 || frame.viewport.height == 0 {
            return Ok(());
        }
        let camera = player.look.camera(game, frame.viewport, elapsed);
        self.gui.update(
            &mut frame.events,
            frame.accumulated_time,
            frame.viewport,
            frame.device_pixel_ratio,
            |ui| {
                let whole = ui.max_rect();
                ui.visuals_mut().widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(190);
                egui::Panel::left("panel")
                    .exact_size(300.0)
                    .resizable(false)
                    .show_inside(ui, |ui| panel.show(ui, game, player));
                let picture = ui.available_rect_before_wrap();
                let overlay = Overlay::new(ui.painter_at(picture), whole, &camera);
                overlay.labels(game);
                if !player.look.first_person {
                    overlay.facing(game);
                }
                if !player.hides_contacts {
                    overlay.contacts(game);
                }
                if player.shows_path {
                    overlay.look_ahead(game);
                }
                game.casts.iter().filter(|_| player.shows_casts).for_each(|cast| overlay.cast(cast));
                if ui.allocate_rect(picture, egui::Sense::CLICK).clicked() {
                    player.grab_mouse(window, true);
                }
            },
        );
        let screen = frame.screen();
        self.view.draw(&screen, &camera, &self.game, !self.player.look.first_person)?;
        screen.write(|| self.gui.render())?;
        Ok(self.context.swap_buffers()?)
    }
}
