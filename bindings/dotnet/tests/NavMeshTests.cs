using System;
using System.Collections.Generic;
using System.Linq;
using static Wend.Tests.Expect;
using static Wend.Tests.Fixtures;

namespace Wend.Tests
{
    internal static class NavMeshTests
    {
        public static void AMoverMeetsWalls()
        {
            using var mesh = new NavMesh(new NavMeshOptions { Rules = new Rules { Radius = 1 } });
            mesh.AddOutline(Square(0, 10));
            Mover mover = mesh.DefaultMover;
            WallHit hit = mover.Raycast((5, 5), (20, 5))!.Value;
            True(hit.IsWall && hit.Normal == (-1, 0));
            Near(4, hit.Distance, 0.01);
            Near(7, mover.Slide((5, 5), (20, 7))!.Value.Y, 0.01);
            Near(1, mover.FindNearestWall((2, 5), 3)!.Value.Distance, 0.01);
            True(mover.Raycast((-5, 5), (5, 5)) == null && mover.Slide((-5, 5), (5, 5)) == null);
        }

        public static void GroundComesFromPolygonsAreasAndGrids()
        {
            using var mesh = new NavMesh();
            mesh.DefaultMover.SetTerrainCost(4, 3);
            mesh.AddPolygons(Square(-10, 0), sizes: new[] { 4 }, terrains: new byte[] { 4 });
            var seen = new List<(int, int, double, byte)>();
            mesh.DefaultMover.VisitPolygons(each =>
                seen.Add((each.Points.Length, each.Neighbors.At(0), each.Cost, each.Terrain)));
            Items(new[] { (4, -1, 3.0, (byte)4) }, seen);
            mesh.AddArea(new MapObject { Position = (-5, -5), Size = (20, 20) }, Terrains.Floor);
            Near(8, mesh.Find(mesh.PlaceAt((-9, -5)), mesh.PlaceAt((-1, -5))).Cost);
            using CellGrid grid = Walled();
            mesh.AddGrid(grid);
            True(mesh.Find(mesh.PlaceAt((1, 1)), mesh.PlaceAt((15, 1))).Cost > 30);
            True(mesh.DefaultMover.VisitPolygons(null) > 2);
        }

        public static void TilesAreSavedAndStreamed()
        {
            var options = new NavMeshOptions { Floors = true, TileSize = 8 };
            using var built = new NavMesh(options) { Threads = new Threads(2) };
            built.AddMesh(Yard);
            using var streamed = new NavMesh(options);
            foreach (TileKey key in built.GetTiles())
                Equal(key, streamed.AddTile(built.SaveTile(key)));
            Equal((true, 8.0), (streamed.HasFloors, streamed.TileSize));
            Place start = streamed.PlaceAt((2, 2, 0)), goal = streamed.PlaceAt((14, 6, 2.25));
            Equal(built.Find(start, goal).ToString(), streamed.Find(start, goal).ToString());
            streamed.RemoveTile(streamed.TileAt((14, 6)));
            Equal(Status.BlockedGoal, streamed.Find(start, goal).Status);
        }

        public static void ProgressCancelsALaterEdit()
        {
            bool carryOn = true;
            using NavMesh mesh = NavMesh.FromMesh(Yard, new NavMeshOptions { Progress = _ => carryOn });
            CollectGarbage();
            carryOn = false;
            Refused(Status.ErrorState, "cancel", () => mesh.AddMesh(new Triangles(Square(20, 30), new[] { 0, 1, 2 })));
        }
    }
}
