// The scene of bindings/shared/scenario.c, which must give the same bits as C does.
using System;
using System.Collections.Generic;
using System.Linq;
using static Wend.Tests.Expect;
using static Wend.Tests.Fixtures;

namespace Wend.Tests
{
    internal static class ScenarioTests
    {
        private const int Width = 48, Height = 32;
        private const byte Mud = 2;

        public static void GivesTheSameBitsAsC()
        {
            using CellGrid map = MakeGrid();
            string[] lines =
            {
                Line("paths", Paths(map)), Line("field", Flow(map)), Line("view", View(map)), Line("crowd", March(map)),
                Line("saving", Saving(map)), Line("volume", Flight()), Line("graph", Roads()), Line("navmesh", Rock()),
                Line("floors", Ramp()),
            };
            Items(System.IO.File.ReadAllLines(Program.Root + "/bindings/shared/scenario.txt"), lines);
        }

        private static string Line(string name, IEnumerable<double> sequence)
        {
            double[] numbers = sequence.ToArray();
            long hash =
                numbers.SelectMany(BitConverter.GetBytes).Aggregate(0L, (sum, each) => (sum * 257 + each) % 2147483647);
            return $"{name} {numbers.Length} {hash}";
        }

        private static List<double> Path(Map map, Place start, Place goal, Query query = default, int axes = 2)
        {
            PathResult path = map.Find(start, goal, query);
            True(path.Found);
            var numbers = new List<double> { path.Cost };
            foreach (Place cell in path.Points.ToArray())
            {
                Vec at = map is NavMesh ? map.ToWorld(cell) : new Vec(cell.X, cell.Y, cell.Z);
                numbers.AddRange(new[] { at.X, at.Y, at.Z }.Take(axes));
            }
            return numbers;
        }

        private static CellGrid MakeGrid()
        {
            var map = new CellGrid(Width, Height);
            map.FillTerrain(new Box(20, 0, 21, 24), Terrains.Wall);
            map.FillTerrain(new Box(26, 10, 34, 30), Mud);
            map.DefaultMover.SetTerrainCost(Mud, 2.5);
            map.SetExtraCost((22, 25), 0.75);
            map.SetSide((20, 25), Direction.East, CellSide.Wall);
            map.AddObject(new MapObject { Shape = ObjectShape.Circle, Solid = true, Position = (10, 14), Radius = 3 });
            return map;
        }

        private static IEnumerable<double> Paths(Map map)
        {
            Place start = (2, 3), goal = (44, 5);
            return Path(map, start, goal)
                .Concat(Path(map, start, goal, new Query { EveryCell = true }))
                .Concat(Path(map, start, goal, new Query { Smooth = true }))
                .Concat(Path(map, start, (21, 5), new Query { NextTo = true }))
                .Concat(Path(map, start, goal,
                    new Query { Mover = map.CreateMover(new Rules { Moves = 4, Size = 2 }) }));
        }

        private static IEnumerable<double> Flow(Map map)
        {
            var costs = new double[Width * Height];
            var directions = new Direction[Width * Height];
            using var field = new Field(map);
            field.Flow((44, 5));
            field.CopyCosts(map.Bounds, costs);
            field.CopyDirections(map.Bounds, directions);
            return costs.SelectMany((cost, i) => new[] { cost, (double)directions[i] });
        }

        private static IEnumerable<double> View(Map map)
        {
            var seen = new byte[Width * Height];
            using var view = new FieldOfView(map);
            view.Look((15, 18), 12);
            view.Copy(map.Bounds, seen);
            return seen.Select(each => (double)each);
        }

        private static IEnumerable<double> March(Map map)
        {
            using var army = new Crowd(map, new CrowdOptions { Mode = CrowdMode.Free });
            UnitId[] units = Enumerable.Range(0, 12)
                .Select(i =>
                    army.Add((2 + i % 4, 22 + i / 4), new UnitOptions { Speed = 4, Radius = 0.375 })).ToArray();
            army.Order(units, new Order { Place = (42, 20), Formation = Formation.Box });
            for (int tick = 1; tick <= 200; tick++)
            {
                army.Update(0.0625);
                foreach (UnitId unit in units.Where(_ => tick % 50 == 0))
                {
                    yield return army.GetPose(unit).Position.X;
                    yield return army.GetPose(unit).Position.Y;
                }
            }
        }

        private static IEnumerable<double> Saving(Map map)
        {
            byte[] bytes = map.Save();
            using Map loaded = Map.Load(bytes);
            return bytes.Select(each => (double)each).Concat(Path(loaded, (2, 3), (44, 5)));
        }

        private static List<double> Flight()
        {
            using var map = new Volume(16, 16, 16);
            map.FillTerrain(new Box((8, 0, 0), (8, 15, 11)), Terrains.Wall);
            return Path(map, (1, 2, 3), (14, 12, 1), axes: 3);
        }

        private static IEnumerable<double> Roads()
        {
            using var map = new Graph();
            Place inn = map.AddNode("inn", (0, 0)), mill = map.AddNode("mill", (3, 1)), keep =
                map.AddNode("keep", (5, 6));
            map.AddEdge(inn, mill);
            map.AddEdge(mill, keep);
            map.AddEdge(keep, inn, 8, new LinkOptions { OneWay = true });
            return Path(map, inn, keep, axes: 0).Concat(Path(map, keep, inn, axes: 0));
        }

        private static List<double> Rock()
        {
            using var map = new NavMesh(new NavMeshOptions { Rules = new Rules { Radius = 0.5 } });
            map.AddOutline(new Vec[] { (0, 0), (30, 0), (30, 20), (0, 20) });
            map.AddObstacle(new Vec[] { (10, 4), (18.5, 7), (13, 16.25) });
            return Path(map, map.PlaceAt((2, 9.5)), map.PlaceAt((27, 10)));
        }

        private static List<double> Ramp()
        {
            using NavMesh map = NavMesh.FromMesh(Yard);
            return Path(map, map.PlaceAt((2, 2, 0)), map.PlaceAt((14, 6, 2.25)), axes: 3);
        }
    }
}
