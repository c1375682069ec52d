"""Marches two companies over a river and into a town, whose gate shuts on the way. Give a GIF's name to save it."""

import sys

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.collections import EllipseCollection
from matplotlib.colors import ListedColormap

import wend

WIDTH, HEIGHT = 110, 44
FOREST, RIVER, ROAD = 2, 3, 4
GROUND = ListedColormap(["#e9efd9", "#4a4f5c", "#b4d0a0", "#93c2e3", "#e4d3aa"])
NORTH_GATE, SOUTH_GATE = ((70, 8), (71, 14)), ((70, 27), (71, 35))

y, x = np.mgrid[:HEIGHT, :WIDTH]
terrains = np.zeros((HEIGHT, WIDTH), np.uint8)
for across, down, radius in (24, 22, 5), (53, -2, 6), (54, 46, 6):
    terrains[np.hypot(x - across, y - down) < radius] = FOREST
river = abs(x - 39 - 3 * np.sin(y / 6)) < 2.6
terrains[river] = RIVER
terrains[river & ((abs(y - 10) < 4) | (abs(y - 32) < 4))] = ROAD
terrains[:, 70:72] = wend.WALL

grid = wend.Grid(WIDTH, HEIGHT)
grid.paste_terrain(terrains)
grid.mover.set_terrain_cost(FOREST, 3)
grid.mover.set_terrain_cost(RIVER, np.inf)
for gate in NORTH_GATE, SOUTH_GATE:
    grid.fill_terrain(gate, ROAD)

crowd = wend.Crowd(grid, mode="free")
colours = []
for top, formation, colour in (6, "box", "#c8402f"), (29, "wedge", "#2458b3"):
    company = [crowd.add((2 + i // 8, top + i % 8), speed=6) for i in range(64)]
    crowd.order(company, place=(97, top + 4), formation=formation, facing=(1, 0), spacing=1.3, keep_pace=True)
    colours += [colour] * len(company)

figure = plt.figure(figsize=(WIDTH / 8, HEIGHT / 8), dpi=72)
axes = figure.add_axes((0, 0, 1, 1))
axes.set_axis_off()
ground = axes.imshow(grid.terrains(), GROUND, vmin=0, vmax=4, extent=(0, WIDTH, HEIGHT, 0), interpolation="nearest")
discs = EllipseCollection(1, 1, 0, units="xy", facecolors=colours, antialiaseds=False, offset_transform=axes.transData)
axes.add_collection(discs, autolim=False)


def play(frame):
    if frame == 34:
        grid.fill_terrain(NORTH_GATE, wend.WALL)
        ground.set_data(grid.terrains())
    for _ in range(7):
        crowd.update(1 / 30)
    discs.set_offsets(crowd.poses().position)


animation = FuncAnimation(figure, play, frames=110, init_func=lambda: None, interval=90, repeat=False)
if len(sys.argv) > 1:
    animation.save(sys.argv[1], writer="pillow")
else:
    plt.show()
