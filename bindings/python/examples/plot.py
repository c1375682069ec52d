"""Plots the cheapest way across hills, beside every cell's cost to the goal. Give a file's name to save it."""

import sys

import matplotlib.pyplot as plt
import numpy as np

import wend

y, x = np.mgrid[:90, :140]
costs = 1 + 2 * (1 + np.sin(x / 9) * np.cos(y / 7)) ** 2
costs[:65, 45:48] = np.inf
costs[30:, 95:98] = np.inf
start, goal = (8, 12), (130, 78)

grid = wend.Grid.from_costs(costs)
path = grid.find(start, goal)
field = wend.Field(grid)
field.flow([goal])

figure, (left, right) = plt.subplots(1, 2, figsize=(12, 3.8), layout="constrained")
for axes, values, title in ((left, costs, "Cost of each cell"), (right, field.costs(), "Cost to the goal")):
    figure.colorbar(axes.imshow(values, cmap=plt.colormaps["YlGn"].with_extremes(bad="black")))
    axes.plot(*path.points.T, color="crimson", marker="o", markevery=[0, -1])
    axes.set_title(title)
figure.suptitle(f"A path that costs {path.cost:.1f}")

if len(sys.argv) > 1:
    figure.savefig(sys.argv[1])
else:
    plt.show()
