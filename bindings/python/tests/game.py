"""A small tower defence, written as a user would. It is played by a test, and has to pass mypy --strict."""

import wend

LEVEL = """
S.........#.......
..........#.......
....#.....#...#...
....#.........#..E
"""


def build_towers(grid: wend.Map, start: wend.Place, goal: wend.Place, count: int) -> list[wend.Place]:
    """Puts each tower in the creeps' way, but never closes that."""
    assert isinstance(grid, wend.Grid)
    towers: list[wend.Place] = []
    for _ in range(count):
        way = grid.find(start, goal, every_cell=True)
        for cell in way[2:-2]:
            if not grid.would_block([cell], start, goal):
                grid.set_terrain(cell, wend.WALL)
                towers.append(cell)
                break
    return towers


def play(towers: int) -> int:
    """Returns how many of ten creeps were shot."""
    with wend.Level.parse(LEVEL.strip()) as level:
        grid, start, goal = level.map, level.place("start"), level.place("goal")
        built = build_towers(grid, start, goal, towers)
        field, creeps = wend.Field(grid), wend.Crowd(grid, muted=["facing", "waypoint"])
        field.flow([goal])
        health: dict[int, int] = {}
        for frame in range(400):
            if frame < 100 and frame % 10 == 0:
                creeps.flow(creep := creeps.add(start, speed=3), field)
                health[creep] = 20
            creeps.update(0.1)
            for event in creeps.events():
                if event.type == "arrived":
                    creeps.remove(event.unit)
            for tower in built:
                for target in creeps.find_units(1, center=grid.to_world(tower), radius=2):
                    health[target] -= 1
                    if health[target] == 0:
                        creeps.remove(target)
        return list(health.values()).count(0)
