"""Draws frames straight to PNG files, with no window and no display."""

from pathlib import Path

import pygame

from cabinet.scenes.frame import Frame
from cabinet.view.render.art_cache import ArtCache
from cabinet.view.render.box import Box
from cabinet.view.render.software import SurfaceOutput
from cabinet.view.render.sprites import Size
from cabinet.view.scene_painter import ScenePainter


def save_screenshot(frame: Frame, size: Size, path: Path) -> None:
    output = SurfaceOutput(pygame.Surface(size, 0, 32))
    painter = ScenePainter(ArtCache(output.load))
    output.submit(painter.paint(frame, Box.of_pixels(0, 0, *size), cards_fly=False), None)
    with path.open("wb") as file:
        pygame.image.save(output.screenshot(), file, "png")
