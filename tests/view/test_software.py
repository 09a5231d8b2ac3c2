from random import Random

import pygame

from cabinet.view.art import cards
from cabinet.view.palette import WHITE
from cabinet.view.render.damage import DamageTracker
from cabinet.view.render.software import SurfaceOutput
from cabinet.view.render.sprites import SOLID, Picture, Sprite
from cabinet.view.render.transforms import TransformCache, transformed

SIZE = (400, 300)


def _drawn_plainly(sprites):
    frame = pygame.Surface(SIZE, 0, 32)
    for sprite in sprites:
        if sprite.picture is SOLID:
            surface = pygame.Surface(sprite.rect[2:], pygame.SRCALPHA, 32)
            surface.fill((*sprite.tint, sprite.alpha))
        else:
            surface = transformed(sprite.picture.texture, sprite)
        (x, y, w, h), (across, down) = sprite.rect, surface.get_size()
        frame.blit(surface, (x + (w - across) // 2, y + (h - down) // 2))
    return pygame.surfarray.array3d(frame).astype(int)


def test_patches_give_the_pixels_of_a_plain_redraw_however_sprites_come_go_and_swap():
    rng, output = Random(1), SurfaceOutput(pygame.Surface(SIZE, 0, 32))
    card = output.load(cards.face(7, "S", 60, False))

    def any_sprite():
        rect = (rng.randrange(-50, 350), rng.randrange(-50, 250), rng.randint(9, 300), rng.randint(9, 200))
        if rng.random() < 0.5:
            return Sprite(SOLID, rect, 0, rng.choice((255, 128)), tuple(rng.randbytes(3)))
        return Sprite(card, rect, rng.choice((0, 3, 45, 90)), 255, WHITE, fleeting=rng.random() < 0.5)

    sprites = [any_sprite() for _ in range(8)]
    output.submit(sprites, None)
    for _ in range(80):
        shown, sprites = sprites, sprites.copy()
        gone = sprites.pop(rng.randrange(8))
        sprites.insert(rng.randrange(8), rng.choice((gone, any_sprite(), any_sprite(), sprites[0])))
        output.submit(sprites, shown)
        assert abs(pygame.surfarray.array3d(output.screenshot()) - _drawn_plainly(sprites)).max() <= 2


def test_stretched_backgrounds_share_one_surface_and_each_keeps_its_own_pixels():
    def background(color, size):
        small = pygame.Surface((40, 30), 0, 32)
        pygame.draw.circle(small, color, (10, 10), 15)
        return Sprite(Picture(40, 30, small, is_opaque=True), (0, 0, *size), 0, 255, WHITE)

    red, blue, too_large = (
        background("red", SIZE),
        background("blue", (300, 200)),
        background("tan", (500, 300)),
    )
    transforms = TransformCache(SIZE)
    assert transforms.get(red).get_abs_parent() is transforms.get(blue).get_abs_parent()

    output = SurfaceOutput(pygame.Surface(SIZE, 0, 32))
    for sprites in ([red], [blue], [red], [red, blue], [too_large, blue]):
        output.submit(sprites, None)
        assert (pygame.surfarray.array3d(output.screenshot()) == _drawn_plainly(sprites)).all()


def test_only_what_changed_is_a_patch():
    still, moving = (Sprite(SOLID, (x, 20, 10, 10), 0, 255, WHITE) for x in (20, 200))
    damage, screen = DamageTracker(), pygame.Rect((0, 0), SIZE)
    damage.patches([moving, still], screen)
    moved = moving._replace(rect=(202, 20, 10, 10))
    assert damage.patches([moved, still], screen) == [(pygame.Rect(200, 20, 12, 10), [moved])]


def test_a_transform_is_kept_while_it_shows_and_dropped_soon_after():
    picture, transforms = Picture(9, 9, pygame.Surface((9, 9), pygame.SRCALPHA)), TransformCache(SIZE)
    gone, stays, large = (Sprite(picture, (0, 0, side, side), 0, 255, WHITE) for side in (20, 30, 600))
    before = {sprite: transforms.get(sprite) for sprite in (gone, stays)}
    transforms.next_frame([stays, large])
    transforms.get(large)
    assert [transforms.get(sprite) is surface for sprite, surface in before.items()] == [False, True]


def test_a_card_in_flight_is_transformed_once_a_frame_however_many_patches_it_crosses():
    picture, transforms = Picture(9, 9, pygame.Surface((9, 9), pygame.SRCALPHA)), TransformCache(SIZE)
    flying = Sprite(picture, (0, 0, 20, 20), 30, 255, WHITE, fleeting=True)
    first = transforms.get(flying)
    assert transforms.get(flying) is first
    transforms.next_frame([flying])
    assert transforms.get(flying) is not first
