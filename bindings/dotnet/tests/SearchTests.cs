using System;
using System.Collections.Generic;
using System.Linq;
using static Wend.Tests.Expect;
using static Wend.Tests.Fixtures;

namespace Wend.Tests
{
    internal static class SearchTests
    {
        public static void EachFlagSetsItsOwnOption()
        {
            using CellGrid grid = Walled();
            Equal(4, grid.Find((0, 0), (3, 0), new Query { EveryCell = true }).Points.Length);
            True(grid.Find((0, 0), (5, 2), new Query { Smooth = true }).Steps.At(0).IsLine);
            Equal(Status.Partial, grid.Find((0, 0), (8, 0), new Query { Nearest = true }).Status);
            Equal(new Place(7, 0), grid.Find((0, 0), (8, 0), new Query { NextTo = true }).Points.ToArray().Last());
            True(grid.Find((8, 0), (0, 0), new Query { Escape = true }).Steps.At(0).Escapes);
            Equal("Found, cost 3: ", grid.Find((0, 0), (3, 0), new Query { CostOnly = true }).ToString());
            PathResult cut = grid.Find((0, 0), (15, 0), new Query { BestSoFar = true, MaxNodes = 5 });
            True(cut.Status == Status.GaveUp && cut.Points.Length > 1 && cut.Method == SearchMethod.AStar);
            Equal("BlockedGoal", grid.Find((0, 0), (8, 0)).ToString());
        }

        public static void AResultIsOverwrittenOnlyOnRequest()
        {
            PathResult first, copy;
            using (CellGrid grid = Walled())
            using (var search = new Search(grid, preallocate: true))
            {
                first = search.Find((0, 0), (3, 0));
                PathResult reused = search.FindAny((0, 0), new Place[] { (15, 0), (0, 5) });
                copy = reused.Clone();
                Equal(reused, search.Find((0, 0), (15, 0), into: reused));
                True(reused.Cost > 30 && reused.Expanded > 0 && reused.Revision == grid.Revision && search.Bytes > 0);
            }
            Equal("Found, cost 3: (0, 0) (3, 0)", first.ToString());
            Equal((1, new Place(0, 5), new Place(0, 5)), (copy.GoalIndex, copy.Goal, copy.Points.At(1)));
        }

        public static void SlicesGiveTheSamePath()
        {
            using CellGrid grid = Walled();
            using var search = new Search(grid);
            var path = new PathResult();
            int steps = 0;
            search.Begin((0, 0), (15, 0));
            while (search.Step(1, path).Status == Status.Running)
                steps++;
            True(steps > 1 && !path.Approximate);
            Equal(grid.Find((0, 0), (15, 0)).ToString(), path.ToString());
            search.Begin((0, 0), (15, 0));
            search.Cancel();
            Refused(Status.ErrorState, "no query is running", () => search.Step(1));
        }

        public static void APathIsCheckedAndRepairedInPlace()
        {
            using CellGrid grid = Walled();
            using var search = new Search(grid);
            PathResult path = search.Find((0, 0), (4, 0));
            Equal(true, search.WouldBlock(new Place[] { (8, 15) }, (0, 0), (15, 0)));
            Equal(false, search.WouldBlock(new Place[] { (2, 0) }, (0, 0), (15, 0)));
            grid.SetTerrain((2, 0), Terrains.Wall);
            Equal(0, grid.FirstInvalidStep(path));
            search.Repair(path, (0, 0), into: path);
            True(grid.CanFollow(path) && path.Cost > 4);
        }

        public static void APathIsCheckedInFullOnAnotherMap()
        {
            using CellGrid open = new CellGrid(3, 1), shut = new CellGrid(3, 1, new byte[] { 0, 1, 0 });
            True(!shut.CanFollow(open.Find((0, 0), (2, 0))));
        }

        public static void MatchesUseSetsDataAndTests()
        {
            using CellGrid grid = Walled();
            using var search = new Search(grid);
            using var beds = new GoalSet(grid);
            foreach (int x in new[] { 1, 1, 3, 5, 7 })
                beds.Add((x, 0));
            True(beds.Remove((7, 0)) && !beds.Remove((7, 0)) && beds.Count == 3 && beds.CountAt((1, 0)) == 2);
            Equal(new Place(3, 0),
                search.FindMatch((0, 0), new PlaceMatch { Set = beds, Test = bed => bed.X > 1 }).Goal);
            var costs = new double[4];
            Equal((Status.Found, 3), search.FindMatches((0, 0), new PlaceMatch { Set = beds }, new Place[4], costs));
            Items(new double[] { 1, 3, 5, 0 }, costs);
            grid.SetData((0, 9), 6);
            Equal(9, search.FindMatch((0, 0), new PlaceMatch { Data = 2, DataMask = 2 }).Cost);
            True(grid.Distance((0, 0), search.FindRandom((0, 0), 1, new Query { CostLimit = 2 })!.Value) <= 2);
            beds.Clear();
            Equal(0, beds.Count);
        }

        public static void AnOverlayChangesOnlyItsQueries()
        {
            using var grid = new CellGrid(3, 1);
            using var overlay = new Overlay(grid);
            var query = new Query { Overlay = overlay };
            overlay.PasteCosts(grid.Bounds, new double[] { 0, 1, 2 });
            overlay.Add((1, 0), Marks.None, 4);
            Equal((9.0, 2.0), (grid.Find((0, 0), (2, 0), query).Cost, grid.Find((0, 0), (2, 0)).Cost));
            overlay.Set((1, 0), Marks.Blocked);
            True(!grid.Find((0, 0), (2, 0), query).Found && !grid.DefaultMover.HasLineOfSight((0, 0), (2, 0), overlay));
            overlay.Clear();
            Equal(2, grid.DefaultMover.GetLineCost((0, 0), (2, 0), overlay));
        }

        public static void FieldsRangeFlowAndFlee()
        {
            using var grid = new CellGrid(5, 1);
            using var field = new Field(grid);
            using var search = new Search(grid);
            field.Range((0, 0), 2);
            Equal((3, Infinity), (field.GetPlaces().Length, field.GetCost((3, 0))));
            Equal("Found, cost 2: (0, 0) (2, 0)", field.GetPath(search, (2, 0)).ToString());
            field.Flow(new Place[] { (0, 0), (4, 0) }, costs: new double[] { 0, 10 });
            Equal(Status.Ok, field.GetNext((3, 0), out Place next, out PathStep step));
            field.GetDirection((3.5, 0.5), out Vec direction);
            Equal((new Place(2, 0), Direction.West, new Vec(-1, 0)), (next, step.Direction8, direction));
            grid.SetTerrain((2, 0), Terrains.Wall);
            True(field.IsStale && field.Update() == Status.Ok && field.Expanded > 0 && field.Bytes > 0);
            var costs = new double[6];
            field.CopyCosts(grid.Bounds, costs);
            Items(new[] { 0, 1, Infinity, 11, 10, 0 }, costs);
            field.Flee(new Place[] { (0, 0) });
            True(field.GetCost((1, 0)) < field.GetCost((0, 0)));
            Equal(Status.BlockedGoal, field.Flow((2, 0)));
        }

        public static void ViewersLightFog()
        {
            using CellGrid grid = Walled();
            using var view = new FieldOfView(grid);
            view.Look(new Viewer { Place = (4, 4), Radius = Infinity, Cone = 90, Facing = (1, 0) });
            True(view.Sees((8, 4)) && !view.Sees((9, 4)) && !view.Sees((2, 4)));
            view.Look((4, 4), 1);
            Equal(5, view.GetPlaces().Length);
            var fog = new byte[256];
            view.AddTo(fog,
                new[] { new Viewer { Place = (0, 0), Radius = 1 }, new Viewer { Place = (2, 0), Radius = 1 } });
            Items(new byte[] { 1, 2, 1, 1, 0 }, fog.Take(5));
        }

        public static void AQueueAnswersByPriority()
        {
            using CellGrid grid = Walled();
            using var queue = new RequestQueue(grid);
            queue.Add(new Request { Goal = (99, 0), Tag = 1 });
            RequestId urgent =
                queue.Add(new Request { Goals = new Place[] { (15, 0), (0, 3) }, Priority = 1, Tag = 2 });
            RequestId dropped = queue.Add(default);
            True(queue.Cancel(dropped) && !queue.Cancel(dropped) && queue.Pending == 2 && queue.Update(10000) > 0);
            var path = new PathResult();
            True(queue.TryTake(path, out RequestId id, out ulong tag));
            Equal((urgent, 2ul, 3.0), (id, tag, path.Cost));
            True(queue.TryTake(path, out _, out _) && !queue.TryTake(path, out _, out _));
            Equal(Status.ErrorOffMap, path.Status);
        }

        public static void ABatchAgreesWithOneSearchOnAnyThreads()
        {
            using CellGrid grid = Walled();
            Request[] requests = Requests(200);
            var pool = new Threads(3, work => System.Threading.ThreadPool.QueueUserWorkItem(_ => work()));
            Threads eager = new Threads(2, work => work()), idle = new Threads(2, _ => { });
            foreach (Threads? threads in new[] { null, new Threads(4), pool, eager, idle })
            {
                using var batch = new Batch(grid, threads);
                Items(requests.Select(each => grid.Find(each.Start, each.Goal)), batch.Find(requests));
            }
        }

        public static void AnIndexIsBakedAtOnceOrInSteps()
        {
            using CellGrid grid = Walled();
            Mover mover = grid.DefaultMover;
            True(!mover.Bake(new BakeOptions { Progress = _ => false }) && mover.Index.Type == IndexType.None);
            True(mover.Bake(new BakeOptions { Threads = new Threads(2) }));
            Equal(SearchMethod.Labels, grid.Find((0, 0), (15, 0)).Method);
            mover.Unbake();
            using var baker = new Baker(mover, new BakeOptions { Threads = new Threads(2) });
            Refused(Status.ErrorState, "when it is ready", () => baker.Install());
            CollectGarbage();
            while (!baker.Step(10))
                True(baker.Progress < 1);
            baker.Install();
            Equal((1.0, IndexType.Labels), (baker.Progress, mover.Index.Type));
        }
    }
}
