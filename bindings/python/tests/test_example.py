"""The example in a real window, with real keys. It needs `Xvfb` and `xdotool`."""

import os
import subprocess
from pathlib import Path

import pygame
import pytest

GAME = Path(__file__).parent.parent / "example/game.py"
MOST_FRAMES = 1200


@pytest.fixture
def display(monkeypatch):
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24"], stdout=subprocess.PIPE) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().decode().strip()}")
        monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
        monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
        yield
        pygame.quit()
        server.terminate()


def xdotool(*args):
    subprocess.run(["xdotool", *map(str, args)], check=True)


def player(game):
    """Plays, and yields whenever it waits for a frame."""
    world, hero = game["world"], game["hero"]

    def hold(key, until):
        xdotool("keydown", key)
        while not until():
            yield
        xdotool("keyup", key)

    xdotool("windowfocus", "--sync", pygame.display.get_wm_info()["window"])
    # The hero walks through the gap in the wall, and shoots at the slimes that come to meet it.
    yield from hold("Right", lambda: world.position(hero)[0] > 130)
    while len(game["slimes"]) > 57:
        xdotool("key", "space")
        yield from range(10)
    if screenshot := os.environ.get("JOSTLE_SCREENSHOT"):
        pygame.image.save(pygame.transform.scale_by(game["screen"], 3), screenshot)
    assert game["screen"].get_at(pygame.FRect(world.bounds(hero)).center) == pygame.Color("orange")
    pygame.event.post(pygame.Event(pygame.QUIT))


@pytest.mark.usefixtures("display")
def test_the_hero_walks_and_shoots_slimes(monkeypatch):
    game, frames, flip = {}, iter(range(MOST_FRAMES)), pygame.display.flip
    playing = player(game)

    def after_each_frame():
        flip()
        assert next(frames, None) is not None, "the game did not get there in time"
        next(playing, None)

    monkeypatch.setattr(pygame.display, "flip", after_each_frame)
    exec(GAME.read_text("utf-8"), game)
    assert pygame.display.get_caption()[0] == f"Slimes: {len(game['slimes'])}" != "Slimes: 60"
