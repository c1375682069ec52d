using System;
using System.Collections.Generic;
using System.Linq;
using static Wend.Tests.Expect;
using static Wend.Tests.Fixtures;

namespace Wend.Tests
{
    internal static class MistakeTests
    {
        public static void FailuresCarryWendsMessage()
        {
            using CellGrid grid = Walled();
            using var crowd = new Crowd(grid);
            using var field = new Field(grid);
            using var view = new FieldOfView(grid);
            Refused(Status.ErrorOffMap, "99", () => grid.Find((0, 0), (99, 0)));
            Refused(Status.ErrorOffMap, "98", () => grid.SetTerrain((98, 0), 0));
            Refused(Status.ErrorOffMap, "97", () => crowd.Add((97, 0)));
            Refused(Status.ErrorOffMap, "96", () => field.Flow((96, 0)));
            Refused(Status.ErrorOffMap, "95", () => view.Look((95, 0), 1));
            Refused(Status.ErrorArgument, "-3", () => grid.DefaultMover.SetTerrainCost(2, -3));
            Refused(Status.ErrorArgument, "5", () => grid.CreateMover(new Rules { Moves = 5 }));
            Refused(Status.ErrorArgument, "-2", () => CellGrid.FromCosts(1, 1, new[] { -2.0 }));
            Refused(Status.ErrorFormat, "saved", () => Map.Load(default));
            using (grid.BeginEdit())
                Refused(Status.ErrorState, "edit", () => _ = new Baker(grid.DefaultMover));
        }

        public static void MessagesUseTheNamesOfCSharp()
        {
            using CellGrid grid = Walled();
            using var search = new Search(grid);
            using var graph = new Graph();
            Refused(Status.ErrorState, "call Search.Begin", () => search.Step(1));
            Refused(Status.ErrorArgument, "10000, or infinity", () => grid.DefaultMover.SetTerrainCost(2, 0));
            Refused(Status.ErrorUnsupported, "CrowdMode.Free or", () =>
                _ = new Crowd(new NavMesh(), new CrowdOptions { Mode = CrowdMode.Tiles }));
            using (grid.BeginEdit())
                Refused(Status.ErrorState, "call EditScope.Dispose before", () => grid.Save());
            graph.AddNode("wend_finder 東京");
            Refused(Status.ErrorArgument, "'wend_finder 東京'", () => graph.AddNode("wend_finder 東京"));
        }

        public static void CallsWithNoMessageInCNameTheirCause()
        {
            using CellGrid grid = Walled();
            using var crowd = new Crowd(grid);
            using var field = new Field(grid);
            using var follower = new Follower(grid.DefaultMover, (0, 0));
            using var overlay = new Overlay(grid);
            crowd.Add((0, 0));
            Refused(Status.ErrorLimit, "too short", () => crowd.Save(new byte[1]));
            crowd.Add((1, 0), new UnitOptions { Mover = grid.CreateMover() });
            Refused(Status.ErrorArgument, "CrowdParts", () => crowd.Save());
            Refused(Status.ErrorArgument, "no path", () => grid.CanFollow(new PathResult()));
            Refused(Status.ErrorArgument, "no path", () => follower.SetPath(grid.Find((0, 0), (8, 0))));
            field.Range((0, 0), 3);
            Refused(Status.ErrorUnsupported, "range", () => field.GetNext((1, 0), out _, out _));
            Refused(Status.ErrorArgument, "inside out", () => field.CopyCosts(new Box(3, 3, 0, 0), default));
            Refused(Status.ErrorArgument, "extra cost", () => overlay.Set((0, 0), Marks.None, -1));
            Refused(Status.ErrorUnsupported, "Mover.Snap", () => new Graph().FromWorld((0, 0)));
        }

        public static void NullIsRefusedByItsName()
        {
            using CellGrid grid = Walled();
            (string, Action)[] mistakes =
            {
                ("map", () => _ = new Search(null!)), ("map", () => new Recorder().Draw((Map)null!)),
                ("path", () => grid.CanFollow(null!)), ("name", () => new Graph().FindNode(null!)),
                ("path", () => new Follower(grid.DefaultMover, (0, 0)).SetPath(null!)),
                ("old", () => new Search(grid).Repair(null!, (0, 0))), ("grid", () => new NavMesh().AddGrid(null!)),
                ("parts", () => new Crowd(grid).Save(new CrowdParts { Fields = new Field[1] })),
            };
            foreach ((string name, Action mistake) in mistakes)
                Equal(name, Throws<ArgumentNullException>(mistake).ParamName);
        }

        public static void ValuesThatCWouldMisreadAreRefused()
        {
            using CellGrid grid = Walled();
            Refused(Status.ErrorArgument, "Rules.MaxClimb", () => grid.CreateMover(new Rules { MaxClimb = -1 }));
            Refused(Status.ErrorArgument, "Rules.Drop", () => grid.CreateMover(new Rules { Drop = -1 }));
            Refused(Status.ErrorArgument, "surrogate", () => new Graph().AddNode("a\ud800"));
        }

        public static void WallsAreInfiniteInABoxOfAnyLength()
        {
            using var grid = new CellGrid(20, 2);
            using var field = new Field(grid);
            for (int x = 1; x < 20; x += 2)
                grid.SetTerrain((x, 0), Terrains.Wall);
            field.Flow((0, 1));
            for (int length = 1; length < 20; length++)
            {
                double[] costs = Enumerable.Repeat(1e300, 20).ToArray();
                field.CopyCosts(new Box(0, 0, length - 1, 0), costs);
                Items(Enumerable.Range(0, 20).Select(x => x >= length ? 1e300 : x % 2 == 1 ? Infinity : x + 1), costs);
            }
        }

        public static void ResultsShowTheirMembers() =>
            Equal("Place = (1, 2), Kind = 7, Cost = 1.5", new Neighbor((1, 2), 1.5, 7).ToString());

        public static void AnEarlierMessageIsNeverShown()
        {
            using CellGrid grid = Walled();
            using var crowd = new Crowd(grid);
            using var search = new Search(grid);
            using var field = new Field(grid);
            Throws<WendException>(() => crowd.Add((99, 0)));
            Throws<WendException>(() => grid.SetTerrain((99, 0), 0));
            Throws<WendException>(() => search.Find((99, 0), (0, 0)));
            Throws<WendException>(() => field.Flow((99, 0)));
            Refused(Status.ErrorNotFound, "wend_unit_plan", () => crowd.GetPlan(default));
            Refused(Status.ErrorNotFound, "UnitId 7", () => crowd.GetPose(new UnitId(7)));
            Refused(Status.ErrorOffMap, "wend_line_cost", () => grid.DefaultMover.GetLineCost((0, 0), (50, 0)));
            Refused(Status.ErrorOffMap, "wend_field_next", () => field.GetNext((50, 0), out _, out _));
            using (grid.BeginEdit())
                Refused(Status.ErrorState, "wend_draw_search", () => new Recorder().Draw(search));
        }

        public static void SpansOfTheWrongLengthAreRefused()
        {
            using CellGrid grid = Walled();
            using var field = new Field(grid);
            using var search = new Search(grid);
            using var view = new FieldOfView(grid);
            using var batch = new Batch(grid);
            using var crowd = new Crowd(grid);
            using var mesh = new NavMesh();
            var huge = new Box((int.MinValue, int.MinValue, int.MinValue), (int.MaxValue, int.MaxValue, int.MaxValue));
            Action[] mistakes =
            {
                () => _ = new CellGrid(4, 4, new byte[15]),
                () => CellGrid.FromCosts(65536, 65536, default),
                () => grid.PasteTerrain(grid.Bounds, new byte[257]),
                () => grid.PasteData(huge, default),
                () => field.CopyCosts(grid.Bounds, new double[255]),
                () => field.Flow(new Place[2], costs: new double[1]),
                () => search.FindCosts(new Place[2], new Place[3], new double[5]),
                () => view.AddTo(new byte[255], new Viewer[1]),
                () => batch.Find(new Request[2], new PathResult[1]),
                () => crowd.Order(new UnitId[2], new Order { Offsets = new Vec[1] }),
                () => mesh.AddPolygons(new Vec[4], sizes: new[] { 5 }),
                () => mesh.AddPolygons(new Vec[6], terrains: new byte[1]),
                () => Volume.FromMesh(new Triangles(new float[9], new int[4])),
            };
            foreach (Action mistake in mistakes)
                Refused(Status.ErrorArgument, ", but ", mistake);
            Refused(Status.ErrorArgument, "vertex", () => Volume.FromMesh(default));
            Refused(Status.ErrorArgument, "min", () => grid.PasteTerrain(new Box(3, 3, 0, 0), default));
        }

        public static void AnExplicitZeroMeansZero()
        {
            using var grid = new CellGrid(3, 1);
            Equal(Status.GaveUp, grid.Find((0, 0), (1, 0), new Query { CostLimit = 0 }).Status);
            Equal(Status.Found, grid.Find((0, 0), (1, 0), new Query { CostLimit = Infinity }).Status);
            using var field = new Field(grid);
            field.Flow((0, 0), new FieldQuery { CostLimit = 0 });
            Equal(1, field.GetPlaces().Length);
            grid.SetHeight((1, 0), 1);
            foreach (Rules rules in new[] { new Rules { MaxClimb = 0 }, new Rules { MaxDescent = 0 } })
            {
                grid.DefaultMover.Rules = rules;
                grid.DefaultMover.Rules = grid.DefaultMover.Rules;
                Equal(Status.Unreachable, grid.Find((0, 0), (2, 0)).Status);
            }
            using var volume =
                new Volume(3, 1, 4, new VolumeOptions { Rules = new Rules { Walks = true, Step = 0, Drop = 0 } });
            volume.SetTerrain((1, 0, 0), Terrains.Wall);
            True(!volume.Find((0, 0, 0), (1, 0, 1)).Found && !volume.Find((1, 0, 1), (0, 0, 0)).Found);
            Equal(((int?)0, (int?)2), (volume.DefaultMover.Rules.Step, volume.DefaultMover.Rules.Height));
        }

        public static void AZeroThatCCannotTakeIsRefused()
        {
            using CellGrid grid = Walled();
            using var crowd = new Crowd(grid);
            Refused(Status.ErrorArgument, "Query.MaxNodes", () =>
                grid.Find((0, 0), (1, 0), new Query { MaxNodes = 0 }));
            Refused(Status.ErrorArgument, "UnitOptions.Speed", () => crowd.Add((0, 0), new UnitOptions { Speed = 0 }));
            Refused(Status.ErrorArgument, "UnitFilter.Teams", () =>
                crowd.FindUnits(new UnitFilter { Teams = 0 }, default));
            Refused(Status.ErrorArgument, "Rules.Radius", () =>
                NavMesh.FromMesh(Yard, new NavMeshOptions { Rules = new Rules { Radius = 0 } }));
            Refused(Status.ErrorArgument, "speed", () => grid.DefaultMover.SetTerrainSpeed(0, 0));
        }

        public static void ObjectsOfAnotherMapAreRefused()
        {
            using CellGrid grid = Walled(), other = Walled();
            using var crowd = new Crowd(grid);
            using var queue = new RequestQueue(grid);
            using var search = new Search(grid);
            using var overlay = new Overlay(other);
            using var field = new Field(other);
            Action[] mistakes =
            {
                () => grid.Find((0, 0), (1, 0), new Query { Mover = other.DefaultMover }),
                () => queue.Add(new Request { Query = new Query { Overlay = overlay } }),
                () => search.FindMatch((0, 0), new PlaceMatch { Set = new GoalSet(other) }),
                () => crowd.Flow(crowd.Add((0, 0)), field),
                () => crowd.Save(new CrowdParts { Fields = new[] { field } }),
                () => field.GetPath(search, (0, 0)),
            };
            foreach (Action mistake in mistakes)
                Refused(Status.ErrorArgument, "belongs to another map", mistake);
        }
    }
}
