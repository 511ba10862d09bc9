"""pygame-ce draws, and jostle moves a hero, crates, fast shots and a horde. The arrows walk, and Space shoots."""

import pygame
from jostle_collide import World

ROWS = [
    "####################",
    "#......#...........#",
    "#......#...~~~.....#",
    "#..........~~~.....#",
    "#......#...........#",
    "#......#...........#",
    "#......#...........#",
    "#......#.......#####",
    "###.####...........#",
    "#..................#",
    "#..................#",
    "####################",
]
WALK_SPEED, SLIME_SPEED, SHOT_SPEED = 1.5, 0.4, 40
TILE_COLOURS = {1: "slategray", 2: "steelblue"}

# Each thing holds its own colour.
world = World()
world.add_grid(tile=16, rows=ROWS)
world.add_wall(box=pygame.Rect(160, 72, 1, 56), data="white")
hero = world.add_body(box=(34, 50, 12, 12), mass=1, nudge=6, data="orange")
for corner in (48, 80), (80, 96):
    world.add_body(box=pygame.Rect(corner, (16, 16)), mass=1, data="sienna")
for n in range(60):
    world.add_body(circle=(232 + n % 8 * 9, 24 + n // 8 * 9, 4), soft=1, queues=True, events=False, data="limegreen")

pygame.init()
screen, clock = pygame.display.set_mode((320, 192), pygame.SCALED | pygame.RESIZABLE), pygame.Clock()
facing = pygame.Vector2(1, 0)
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    keys, centre = pygame.key.get_pressed(), pygame.Vector2(pygame.FRect(world.bounds(hero)).center)
    way = pygame.Vector2(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP])
    facing = way.normalize() if way else facing
    world.set_velocity(hero, facing * WALK_SPEED if way else (0, 0))
    if pygame.key.get_just_pressed()[pygame.K_SPACE]:
        speed = facing * SHOT_SPEED
        shot = world.add_body(circle=(*centre, 2), velocity=speed, response="vanish", moves="fly", data="yellow")
        world.ignore_pair(shot, hero)
    slimes = [body for body in world.bodies() if world.data(body) == "limegreen"]
    chase = [pygame.Vector2().move_towards(centre - world.position(slime), SLIME_SPEED) for slime in slimes]
    world.set_velocities(slimes, chase)

    world.step()
    spent = [hit for hit in world.events() if hit.response == "vanish"]
    for body in {hit.body for hit in spent} | {hit.other for hit in spent if hit.other_data == "limegreen"}:
        world.remove_body(body)

    screen.fill((34, 32, 52))
    for thing in world.shapes(screen.get_rect()):
        colour = TILE_COLOURS[thing.cell.kind] if thing.cell else thing.data
        if "box" in thing.shape:
            pygame.draw.rect(screen, colour, [float(part) for part in thing.shape["box"]])
        else:
            x, y, radius = map(float, thing.shape["circle"])
            pygame.draw.circle(screen, colour, (x, y), radius)
    pygame.display.set_caption(f"Slimes: {len(slimes)}")
    pygame.display.flip()
    clock.tick(60)
