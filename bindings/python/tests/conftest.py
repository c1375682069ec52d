import faulthandler
import pathlib

import pytest

import wend

ROOT = pathlib.Path(__file__).resolve().parents[3]


@pytest.fixture(autouse=True)
def end_a_deadlock():
    faulthandler.dump_traceback_later(120, exit=True, file=2)
    yield
    faulthandler.cancel_dump_traceback_later()


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def grid():
    """10 x 8, with a wall down column 5 that leaves the last two rows open."""
    made = wend.Grid(10, 8)
    made.fill_terrain(((5, 0), (5, 5)), wend.WALL)
    return made


@pytest.fixture
def plaza():
    """A navigation mesh of 20 x 10, with a block in its middle."""
    made = wend.NavMesh()
    made.add_outline([(0, 0), (20, 0), (20, 10), (0, 10)])
    made.add_obstacle([(8, 2), (12, 2), (12, 9), (8, 9)])
    return made
