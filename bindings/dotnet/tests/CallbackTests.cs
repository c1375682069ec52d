using System;
using System.Collections.Generic;
using System.Linq;
using static Wend.Tests.Expect;
using static Wend.Tests.Fixtures;

namespace Wend.Tests
{
    internal static class CallbackTests
    {
        public static void ACallbackMapAsksTheGame()
        {
            byte ground = Terrains.Floor;
            var options = new CallbackOptions { Terrain = _ => ground, MaxNodes = 50 };
            options.Heuristic = (from, to) => Math.Abs(from.X - to.X);
            using var map = new CallbackMap(Row, options);
            CollectGarbage();
            PathResult path = map.Find((5, 0), (2, 0));
            Equal((6.0, 7), (path.Cost, (int)path.Steps.At(0).Kind));
            Equal(Status.Found, map.Find((0, 0), (40, 0)).Status);
            Equal(Status.GaveUp, map.Find((0, 0), (0, 1)).Status);
            ground = Terrains.Wall;
            map.ReportChange(new Box(0, 0, 9, 0));
            True(!map.CanFollow(path));
        }

        public static void AnExceptionCostsOneRequest()
        {
            int missing = 2;
            var options = new CallbackOptions { Terrain = at => at.X == missing ? Fail<byte>() : Terrains.Floor };
            using var map = new CallbackMap(Row, options);
            using var queue = new RequestQueue(map);
            var path = new PathResult();
            queue.Add(new Request { Start = (0, 0), Goal = (3, 0) });
            queue.Add(new Request { Start = (10, 0), Goal = (13, 0) });
            Throws<FormatException>(() => queue.Update(100));
            Equal(1, queue.Pending);
            queue.Update(100);
            True(queue.TryTake(path, out _, out _) && path.Status == Status.ErrorArgument);
            True(queue.TryTake(path, out _, out _) && path.Status == Status.Found);
        }

        public static void ACanvasGetsEachShape()
        {
            using CellGrid grid = Walled();
            using var search = new Search(grid);
            using var field = new Field(grid);
            using var crowd = new Crowd(grid);
            var canvas = new Recorder { Details = DrawDetails.Numbers };
            field.Flow((0, 0));
            crowd.Add((0, 0));
            canvas.Draw(grid);
            canvas.Draw(grid.DefaultMover, search.Find((0, 0), (15, 0)));
            canvas.Draw(search);
            canvas.Draw(field);
            canvas.Draw(crowd);
            canvas.Draw(grid, new Place[] { (1, 1) }, 0x112233FF);
            var roles =
                new[] { InkRole.Wall, InkRole.Path, InkRole.Closed, InkRole.Field, InkRole.Unit, InkRole.Highlight };
            Items(roles, roles.Intersect(canvas.Shapes.Select(each => each.Ink.Role)));
            Items(new[] { "4 points", "circle", "line", "7" },
                new[] { "4 points", "circle", "line", "7" }.Intersect(canvas.Shapes.Select(each => each.What)));
            Equal((0x112233FFu, new Place(1, 1)), (canvas.Shapes[^1].Ink.Color, canvas.Shapes[^1].Ink.Place));
        }

        public static void ATraceSeesEachNodeAndMayDraw()
        {
            using CellGrid grid = Walled();
            using var search = new Search(grid);
            var numbers = new List<long>();
            var canvas = new Recorder();
            search.Trace = step =>
            {
                numbers.Add(step.Number);
                canvas.Draw(search);
            };
            CollectGarbage();
            long expanded = search.Find((0, 0), (15, 0)).Expanded;
            search.Trace = null;
            search.Find((0, 0), (15, 0));
            Items(Enumerable.Range(0, (int)expanded).Select(each => (long)each), numbers);
            True(canvas.Shapes.Count > 0);
        }

        public static void AnExceptionCrossesCAndLeavesObjectsUsable()
        {
            using CellGrid grid = Walled();
            using var search = new Search(grid);
            using var traced = new Search(grid) { Trace = _ => Fail<int>() };
            using NavMesh mesh = NavMesh.FromMesh(Yard);
            using var broken = new CallbackMap((_, _) => Fail<int>());
            Action[] failures =
            {
                () => broken.Find((0, 0), (1, 0)),
                () => new CallbackMap(Row, new CallbackOptions { Terrain = _ => Fail<byte>() }).Find((0, 0), (1, 0)),
                () => new CallbackMap(Row, new CallbackOptions { Heuristic = (_, _) => Fail<double>() }).Find((0, 0),
                    (1, 0)),
                () => new Batch(broken, new Threads(3)).Find(Requests(50)),
                () => new Batch(grid, new Threads(3, _ => Fail<int>())).Find(Requests(50)),
                () => search.FindMatch((0, 0), new PlaceMatch { Test = _ => Fail<bool>() }),
                () => traced.Find((0, 0), (15, 0)),
                () => grid.DefaultMover.Bake(new BakeOptions { Progress = _ => Fail<bool>() }),
                () => NavMesh.FromMesh(Yard, new NavMeshOptions { Progress = _ => Fail<bool>() }),
                () => mesh.DefaultMover.VisitPolygons(_ => Fail<int>()),
                () => new Recorder { OnShape = () => Fail<int>() }.Draw(grid),
            };
            foreach (Action failure in failures)
                Equal("from the game", Throws<FormatException>(failure).Message);
            True(search.Find((0, 0), (15, 0)).Found);
        }

        public static void ACallbackMayReadButNotChangeWhatIsInUse()
        {
            using CellGrid grid = Walled();
            using var search = new Search(grid);
            PathResult During(Action action) => search.FindMatch((0, 0), new PlaceMatch
            {
                Test = _ =>
                {
                    action();
                    return true;
                },
            });
            True(During(() => True(grid.Find((0, 0), (15, 0)).Found)).Found);
            Refused(Status.ErrorState, "CellGrid is in use", () => During(() => grid.Clear()));
            Refused(Status.ErrorState, "Search is in use", () => During(() => search.Find((0, 0), (1, 0))));
            True(During(() =>
            {
                search.Dispose();
                grid.Dispose();
            }).Found);
        }

        public static void ThreadsThatBreakTheRulesGetAnException()
        {
            using CellGrid grid = Walled();
            using var search = new Search(grid);
            search.Trace = step => Elsewhere(() =>
            {
                True(grid.Find((0, 0), (1, 0)).Found);
                Refused(Status.ErrorState, "another thread", () => grid.SetTerrain((0, 0), 0));
                Refused(Status.ErrorState, "another thread", () => _ = search.Bytes);
            });
            True(search.Find((0, 0), (15, 0)).Expanded > 0);
        }

        private static T Fail<T>() => throw new FormatException("from the game");
    }

    internal sealed class Recorder : DebugCanvas
    {
        internal List<(string What, Ink Ink)> Shapes { get; } = new List<(string, Ink)>();

        internal Action? OnShape { get; set; }

        protected override void Polygon(ReadOnlySpan<Vec> points, in Ink ink) => Add($"{points.Length} points", ink);

        protected override void Line(Vec start, Vec finish, in Ink ink) => Add("line", ink);

        protected override void Circle(Vec center, in Ink ink) => Add("circle", ink);

        protected override void Text(Vec center, string text, in Ink ink) => Add(text, ink);

        private void Add(string what, Ink ink)
        {
            OnShape?.Invoke();
            Shapes.Add((what, ink));
        }
    }
}
