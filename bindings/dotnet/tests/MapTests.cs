using System;
using System.Collections.Generic;
using System.Linq;
using static Wend.Tests.Expect;
using static Wend.Tests.Fixtures;

namespace Wend.Tests
{
    internal static class MapTests
    {
        public static void ValuesConvertAndCompare()
        {
            (int x, int y) = new Place(3, 4) + (1, 1);
            Equal((4, 5), (x, y));
            Equal("(1, 2, 3) (1, 2)", $"{new Place(1, 2, 3)} {new Place(1, 2)}");
            Vec vector = new System.Numerics.Vector3(3, 4, 0);
            Equal(new System.Numerics.Vector2(6, 8), (System.Numerics.Vector2)(vector * 2));
            Equal(5, vector.Length);
            Equal(2, new HashSet<UnitId> { new UnitId(1), new UnitId(2), new UnitId(1) }.Count);
            Equal((12L, 0L), (new Box(0, 0, 3, 2).CellCount, new Box(3, 2, 0, 0).CellCount));
            Equal("blocked_start northeast", $"{Status.BlockedStart.Name()} {Direction.Northeast.Name()}");
            Equal(typeof(Map).Assembly.GetName().Version.ToString(3), Library.Version);
        }

        public static void CellsAreSetFilledAndPasted()
        {
            using var grid = new CellGrid(3, 2, new byte[] { 0, 1, 2, 3, 4, 5 });
            Equal((3, 2, 5, MapType.Grid), (grid.Width, grid.Height, (int)grid.GetTerrain((2, 1)), grid.Type));
            var row = new Box(0, 1, 2, 1);
            ulong revision = grid.Revision;
            using (grid.BeginEdit())
            {
                grid.FillExtraCost(grid.Bounds, 1);
                grid.FillData(grid.Bounds, 1);
                grid.FillHeight(grid.Bounds, 1);
                grid.PasteTerrain(row, new byte[] { 7, 8, 9 });
                grid.PasteExtraCost(row, new double[] { 7, 8, 9 });
                grid.PasteData(row, new uint[] { 7, 8, 9 });
                grid.PasteHeights(row, new double[] { 7, 8, 9 });
                grid.SetTerrain((2, 1), 4);
                grid.SetExtraCost((2, 1), 4);
                grid.SetData((2, 1), 4);
                grid.SetHeight((2, 1), 4);
                Refused(Status.ErrorState, "edit", () => grid.Find((0, 0), (2, 0)));
            }
            foreach ((Place at, double value) in new (Place, double)[] { ((1, 0), 1), ((1, 1), 8), ((2, 1), 4) })
                Items(new[] { value, value, value, value },
                    new[] { grid.GetTerrain(at), grid.GetExtraCost(at), grid.GetData(at), grid.GetHeight(at) });
            True(grid.Revision != revision && grid.Bytes > 0);
            grid.SetOpenCells(new Place[] { (0, 0), (2, 0) });
            Equal((2L, 2), (grid.DefaultMover.OpenCount, grid.DefaultMover.RegionCount));
            grid.Clear();
            Equal(6, grid.DefaultMover.OpenCount);
        }

        public static void InfinityIsImpassableBothWays()
        {
            using CellGrid grid = CellGrid.FromCosts(3, 1, new[] { 1, Infinity, 2.5 });
            Mover mover = grid.DefaultMover;
            mover.SetTerrainCost(9, Infinity);
            mover.SetKindCost(9, Infinity);
            mover.SetTransitionCost(0, 9, Infinity);
            using var search = new Search(grid);
            var costs = new double[2];
            search.FindCosts(new Place[] { (0, 0) }, new Place[] { (0, 0), (2, 0) }, costs);
            Items(new[] { 0, Infinity, 2.5 }, costs.Append(mover.GetCellCost((2, 0))));
            double[] impassable =
            {
                mover.GetTerrainCost(9), mover.GetKindCost(9), mover.GetTransitionCost(0, 9), mover.GetCellCost((1, 0)),
                mover.GetLineCost((0, 0), (2, 0)), grid.Find((0, 0), (2, 0)).Cost, new PathResult().Cost,
            };
            Items(Enumerable.Repeat(Infinity, 7), impassable);
        }

        public static void AFrameGivesWorldPositions()
        {
            var frame = new Frame { Origin = (10, 0, 20), CellSize = (2, 2), Axes = Axes.YUp };
            using var grid = new CellGrid(4, 4, new GridOptions { Frame = frame, WrapY = true });
            Equal(new Vec(13, 0, 21), grid.ToWorld((1, 0)));
            Equal(new Vec(13, 0, 21), grid.DefaultMover.ToWorld((1, 0)));
            Equal(new Place(1, 0), grid.FromWorld((13, 0, 21)));
            True(!grid.TryFromWorld((99, 0, 21), out Place edge) && edge == (3, 0) && !grid.Contains((4, 0)));
            Refused(Status.ErrorOffMap, "(99, 0, 21)", () => grid.FromWorld((99, 0, 21)));
            Equal((false, true, Axes.YUp), (grid.Layout.WrapX, grid.Layout.WrapY, grid.Layout.Frame.Axes));
            Equal(3, grid.Distance((0, 0), (2, 3), Metric.Manhattan));
            Equal(5, grid.GetPlacesWithin((1, 1), 1).Length);

            using var slanted =
                new CellGrid(4, 4, new GridOptions { Frame = new Frame { Projection = (1, -1, 0.5, 0.5) } });
            Equal(new Vec(1, 1), slanted.ToWorld((1, 0)));
            Equal((1, -1, 0.5, 0.5), slanted.Layout.Frame.Projection);
        }

        public static void HexesHaveSixNeighbours()
        {
            using var grid = new CellGrid(5, 5, new GridOptions { Tiling = Tiling.HexOddR });
            var costs = new double[8];
            Equal(6, grid.DefaultMover.GetNeighbors((2, 2), new Place[8], costs));
            Items(new double[] { 1, 1, 1, 1, 1, 1, 0, 0 }, costs);
            Equal(new Place(1, 2), CellGrid.HexToAxial(Tiling.HexOddR, (2, 2)));
            Equal(new Place(2, 2), CellGrid.HexFromAxial(Tiling.HexOddR, (1, 2)));
        }

        public static void LinksAndObjectsChangePaths()
        {
            using CellGrid grid = Walled();
            LinkId door = grid.AddLink((7, 0), (9, 0), options: new LinkOptions { Kind = 3, OneWay = true });
            PathStep step = grid.Find((7, 0), (9, 0)).Steps.At(0);
            Equal((true, door, 3, 2.0), (step.IsLink, step.Id, (int)step.Kind, step.Cost));
            grid.SetLinkCost(door, 0);
            grid.SetLinkEnabled(door, false);
            LinkInfo link = grid.GetLinks((9, 0)).Single();
            Equal((door, 0.0, true, false), (link.Id, link.Cost, link.OneWay, link.Enabled));
            grid.RemoveLink(door);
            Equal(0, grid.GetLinks().Length);

            ObjectId rock =
                grid.AddObject(new MapObject { Shape = ObjectShape.Polygon, Solid = true, Points = Square(0.2, 0.8) });
            grid.MoveObject(rock, (8, 15));
            True(!grid.DefaultMover.MayReach((0, 0), (15, 0)));
            using var overlay = new Overlay(grid);
            overlay.Ignore(rock);
            True(grid.Find((0, 0), (15, 0), new Query { Overlay = overlay }).Found);
            grid.RemoveObject(rock);
            grid.SetSide((8, 15), Direction.East, CellSide.NoExit);
            Equal(CellSide.NoEntry, grid.GetSide((9, 15), Direction.West));
            True(grid.Find((15, 0), (0, 0)).Found && !grid.Find((0, 0), (15, 0)).Found);
        }

        public static void RegionsAndSightFollowTheWalls()
        {
            using CellGrid grid = Walled();
            Mover mover = grid.DefaultMover;
            True(mover.HasLineOfSight((0, 15), (15, 15)) && !mover.HasLineOfSight((0, 0), (15, 0)));
            grid.SetTerrain((8, 15), Terrains.Wall);
            Equal((128L, new Box(0, 0, 7, 15)),
                (mover.GetRegion((0, 0))!.Value.Size, mover.GetRegion((0, 0))!.Value.Bounds));
            True(mover.GetRegion((8, 0)) == null);
            Equal(112, mover.GetRegionPlaces((9, 0)).Length);
            var ids = new uint[3];
            mover.CopyRegionIds(new Box(7, 0, 9, 0), ids);
            Items(new[] { mover.GetRegionId((0, 0)), 0u, mover.GetRegionId((15, 0)) }, ids);
            Equal(new Place(9, 3), mover.Snap((8.9, 3.5)));
            Equal(null, mover.Snap((8.5, 3.5), 0.1));
        }

        public static void AKnightLeaps()
        {
            using var board = new CellGrid(8, 8);
            using Mover knight = board.CreateMover();
            var leap = new Move { Offset = (1, 2), Cost = 1, Kind = 5, Open = new Place[] { (0, 1) } };
            knight.SetPattern(new[] { leap });
            PathResult path = board.Find((0, 0), (2, 4), new Query { Mover = knight });
            Equal((2.0, 5), (path.Cost, (int)path.Steps.At(0).Kind));
            board.SetTerrain((1, 3), Terrains.Wall);
            Equal(Status.Unreachable, board.Find((0, 0), (2, 4), new Query { Mover = knight }).Status);
            Items(new[] { board.DefaultMover, knight }, board.Movers);
        }

        public static void AGraphHasNamedNodes()
        {
            using var graph = new Graph();
            Place cafe = graph.AddNode("Café"), other = graph.AddNode();
            graph.AddEdge(cafe, other, 4);
            Equal((cafe, (Place?)null), (graph.FindNode("Café")!.Value, graph.FindNode("Inn")));
            Equal(("Café", (string?)null), (graph.GetNodeName(cafe)!, graph.GetNodeName(other)));
            Equal(4, graph.Find(cafe, other).Cost);
            graph.SetNodeEnabled(other, false);
            Equal(Status.BlockedGoal, graph.Find(cafe, other).Status);
            graph.RemoveNode(cafe);
            Items(new[] { other }, graph.GetNodes());
        }

        public static void TrianglesFillAVolume()
        {
            using Volume level = Volume.FromMesh(Yard, new VolumeOptions { Rules = new Rules { Walks = true } });
            Mover walker = level.DefaultMover;
            True(level.Find(walker.Snap((2, 2, 0))!.Value, walker.Snap((14, 6, 3))!.Value).Found);

            using var empty = new Volume(8, 8, 8, new VolumeOptions { Rules = new Rules { Walks = true } });
            var corners =
                new System.Numerics.Vector4[] { new(0, 0, 1.5f, 9), new(1.9f, 0, 1.5f, 9), new(0, 0.9f, 1.5f, 9) };
            Equal(2, empty.AddMesh(Triangles.From<System.Numerics.Vector4>(corners, new ushort[] { 0, 1, 2 }),
                Terrains.Water));
            Equal(2, empty.DefaultMover.GetCellCost((0, 0, 1)));
            empty.DefaultMover.SetFooting(Terrains.Water, Footing.Plain);
            Equal(Infinity, empty.DefaultMover.GetCellCost((0, 0, 1)));
        }

        public static void ASavedMapLoadsAsItsKind()
        {
            using CellGrid grid = Walled();
            grid.CreateMover(new Rules { Moves = 4 });
            using var loaded = (CellGrid)Map.Load(grid.Save(new byte[] { 1, 2, 3 }), out byte[] attachment);
            Items(new byte[] { 1, 2, 3 }, attachment);
            Equal(4, loaded.Movers[1].Rules.Moves);
            True(loaded.CanFollow(grid.Find((0, 0), (15, 0))));
            foreach (Map map in new Map[] { new Volume(2, 2, 2), new Graph(), new NavMesh() })
                Equal(map.GetType(), Map.Load(map.Save()).GetType());
        }
    }
}
