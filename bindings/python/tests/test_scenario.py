"""bindings/shared/scenario.c, through the public API."""

import numpy as np

import wend

START, GOAL, MUD = (2, 3), (44, 5), 2


def line(name, *parts):
    numbers = np.concatenate([np.ravel(each) for each in parts]).astype("<f8")
    digest = 0
    for byte in numbers.tobytes():
        digest = (digest * 257 + byte) % 2147483647
    return f"{name} {len(numbers)} {digest}"


def numbers_of(path):
    assert path
    return np.append(path.cost, path.points)


def make_grid():
    grid = wend.Grid(48, 32)
    grid.fill_terrain(((20, 0), (21, 24)), wend.WALL)
    grid.fill_terrain(((26, 10), (34, 30)), MUD)
    grid.mover.set_terrain_cost(MUD, 2.5)
    grid.set_extra_cost((22, 25), 0.75)
    grid.set_side((20, 25), "east", "wall")
    grid.add_object("circle", position=(10, 14), radius=3)
    return grid


def on_grid(grid):
    paths = [
        grid.find(START, GOAL),
        grid.find(START, GOAL, every_cell=True),
        grid.find(START, GOAL, smooth=True),
        grid.find(START, (21, 5), next_to=True),
        grid.find(START, GOAL, mover=grid.add_mover(moves=4, size=2)),
    ]
    yield line("paths", *map(numbers_of, paths))

    field = wend.Field(grid)
    field.flow([GOAL])
    yield line("field", np.dstack([field.costs(), field.directions()]))

    fov = wend.Fov(grid)
    fov.look((15, 18), radius=12)
    yield line("view", fov.mask())

    crowd, positions = wend.Crowd(grid, mode="free"), []
    units = [crowd.add((2 + i % 4, 22 + i // 4), speed=4, radius=0.375) for i in range(12)]
    crowd.order(units, place=(42, 20), formation="box")
    for tick in range(1, 201):
        crowd.update(0.0625)
        if tick % 50 == 0:
            positions.append(crowd.poses().position)
    yield line("crowd", *positions)

    saved = grid.save()
    yield line("saving", list(saved), numbers_of(wend.Map.load(saved).find(START, GOAL)))


def on_other_maps():
    volume = wend.Volume(16, 16, 16)
    volume.fill_terrain(((8, 0, 0), (8, 15, 11)), wend.WALL)
    yield line("volume", numbers_of(volume.find((1, 2, 3), (14, 12, 1))))

    graph = wend.Graph()
    for name, position in {"inn": (0, 0), "mill": (3, 1), "keep": (5, 6)}.items():
        graph.add_node(name, position)
    graph.add_edge("inn", "mill")
    graph.add_edge("mill", "keep")
    graph.add_edge("keep", "inn", 8, one_way=True)
    yield line("graph", graph.find("inn", "keep").cost, graph.find("keep", "inn").cost)

    mesh = wend.NavMesh(radius=0.5)
    mesh.add_outline([(0, 0), (30, 0), (30, 20), (0, 20)])
    mesh.add_obstacle([(10, 4), (18.5, 7), (13, 16.25)])
    yield line("navmesh", numbers_of(mesh.find((2, 9.5), (27, 10))))

    vertices = [(0, 0, 0), (8, 0, 0), (8, 8, 0), (0, 8, 0), (16, 0, 3), (16, 8, 3)]
    floors = wend.NavMesh.from_mesh(vertices, [(0, 1, 2), (0, 2, 3), (1, 4, 5), (1, 5, 2)])
    yield line("floors", numbers_of(floors.find((2, 2, 0), (14, 6, 2.25))))


def test_the_scenario_gives_the_same_bits_as_c(root):
    assert [*on_grid(make_grid()), *on_other_maps()] == (root / "bindings/shared/scenario.txt").read_text().splitlines()
