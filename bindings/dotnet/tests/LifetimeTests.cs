using System;
using System.Collections.Generic;
using System.Linq;
using static Wend.Tests.Expect;
using static Wend.Tests.Fixtures;

namespace Wend.Tests
{
    internal static class LifetimeTests
    {
        public static void ObjectsAreDisposedInAnyOrder()
        {
            var random = new Random(1);
            for (int round = 0; round < 60; round++)
            {
                (WendObject Object, Action Use)[] scene = Scene();
                foreach (WendObject next in scene.Select(each => each.Object).OrderBy(_ => random.Next()))
                {
                    next.Dispose();
                    next.Dispose();
                    True(next.IsDisposed);
                    foreach ((WendObject used, Action use) in scene)
                    {
                        if (used.IsDisposed)
                            Throws<ObjectDisposedException>(use);
                        else
                            UnlessItsMoverIsGone(use);
                    }
                }
            }
        }

        public static void ObjectsAreCollectedWhileTheirMapIsSearched()
        {
            using CellGrid grid = Walled();
            double cost = grid.Find((0, 0), (15, 0)).Cost;
            for (int round = 0; round < 10; round++)
            {
                Elsewhere(() => Scene(grid));
                Elsewhere(() => Scene());
                GC.Collect();
                for (int query = 0; query < 50; query++)
                    Equal(cost, grid.Find((0, 0), (15, 0)).Cost);
            }
            CollectGarbage();
            Equal(11, grid.Movers.Count);
        }

        public static void WhatUnitsUseIsKeptAlive()
        {
            Crowd crowd = null!;
            Elsewhere(() =>
            {
                var grid = new CellGrid(8, 2, new GridOptions { Rules = new Rules { Moves = 4 } });
                var field = new Field(grid);
                var overlay = new Overlay(grid);
                field.Flow((7, 0));
                overlay.FillWall(4);
                crowd = new Crowd(grid) { Threads = new Threads(2) };
                crowd.Flow(crowd.Add((0, 0)), field);
                crowd.Order(crowd.Add((0, 1)), new Order { Place = (7, 1), Overlay = overlay, Nearest = true });
            });
            CollectGarbage();
            Run(crowd, 100);
            Items(new Place[] { (7, 0), (3, 1) }, crowd.GetUnits().Select(unit => crowd.GetPose(unit).Place));
        }

        public static void AFieldIsCollectedOnceNoUnitFollowsIt()
        {
            using CellGrid grid = Walled();
            using var crowd = new Crowd(grid);
            UnitId unit = crowd.Add((0, 0));
            WeakReference followed = null!;
            Elsewhere(() =>
            {
                var field = new Field(grid);
                field.Flow((5, 5));
                crowd.Flow(unit, field);
                crowd.Go(unit, (1, 1));
                followed = new WeakReference(field);
            });
            CollectGarbage();
            True(!followed.IsAlive);
        }

        public static void AMapThatItsCallbackRefersToIsCollected()
        {
            WeakReference weak = null!;
            Elsewhere(() =>
            {
                CallbackMap map = null!;
                map = new CallbackMap((place, neighbors) => map.Contains(place) ? Row(place, neighbors) : 0);
                True(map.Find((0, 0), (3, 0)).Found);
                weak = new WeakReference(map);
            });
            CollectGarbage();
            True(!weak.IsAlive);
        }

        public static void AQueuedOverlayOutlastsItsDisposal()
        {
            using var grid = new CellGrid(8, 2);
            using var queue = new RequestQueue(grid);
            using (var overlay = new Overlay(grid))
            {
                overlay.FillWall(4);
                queue.Add(new Request { Goal = (7, 0), Query = new Query { Overlay = overlay } });
            }
            queue.Update(1000);
            var path = new PathResult();
            True(queue.TryTake(path, out _, out _));
            Equal(Status.Unreachable, path.Status);
        }

        public static void TheDefaultMoverLastsAsLongAsItsMap()
        {
            using CellGrid grid = Walled();
            grid.DefaultMover.Dispose();
            Equal(1, grid.DefaultMover.RegionCount);
        }

        public static void AMoverThatIsDisposedDuringItsQueryIsFreedAfterIt()
        {
            using CellGrid grid = Walled();
            using var search = new Search(grid);
            Mover mover = grid.CreateMover();
            using var follower = new Follower(mover, (0, 0));
            search.Trace = _ =>
            {
                mover.Dispose();
                Equal(1, grid.Movers.Count);
                follower.Update(1, 1);
            };
            Equal(grid.Find((0, 0), (15, 0)).Cost, search.Find((0, 0), (15, 0), new Query { Mover = mover }).Cost);
            Refused(Status.ErrorState, "mover has been disposed", () => follower.Update(1, 1));
        }

        public static void MoversAreDisposedWhileOtherThreadsSearch()
        {
            using CellGrid grid = Walled();
            Mover[] movers = Enumerable.Range(0, 40).Select(_ => grid.CreateMover()).ToArray();
            System.Threading.Tasks.Parallel.For(0, 4000, i =>
            {
                True(grid.Find((0, 0), (15, 0)).Found);
                if (i % 100 == 0)
                    movers[i / 100].Dispose();
            });
            using Map loaded = Map.Load(grid.Save());
            Equal(1, loaded.Movers.Count);
        }

        public static void AFieldWhoseMoverIsGoneIsNotRead()
        {
            using CellGrid grid = Walled();
            using var field = new Field(grid);
            using (Mover mover = grid.CreateMover())
                field.Flow((0, 0), new FieldQuery { Mover = mover });
            Refused(Status.ErrorState, "mover", () => field.GetCost((3, 0)));
            Refused(Status.ErrorState, "mover", () => field.CopyCosts(grid.Bounds, new double[256]));
            Refused(Status.ErrorState, "mover", () => field.GetNext((3, 0), out _, out _));
            field.Flow((0, 0));
            Equal(3, field.GetCost((3, 0)));
        }

        public static void AnUpdateGuardsTheOverlaysThatItReads()
        {
            Action? during = null;
            using var map = new CallbackMap((place, neighbors) =>
            {
                during?.Invoke();
                return Row(place, neighbors);
            });
            using var queue = new RequestQueue(map);
            using var crowd = new Crowd(map);
            using var overlay = new Overlay(map);
            queue.Add(new Request { Goal = (2, 0), Query = new Query { Overlay = overlay } });
            crowd.Order(crowd.Add((0, 0)), new Order { Place = (-9, 0), Overlay = overlay });
            during = overlay.Clear;
            Refused(Status.ErrorState, "Overlay is in use", () => queue.Update(100));
            Refused(Status.ErrorState, "Overlay is in use", () => crowd.Update(0.1));
        }

        public static void AnUpdateGuardsTheFieldsThatUnitsFollow()
        {
            using var grid = new CellGrid(40, 40);
            using var crowd = new Crowd(grid, new CrowdOptions { Mode = CrowdMode.Free });
            var field = new Field(grid);
            field.Flow((39, 39));
            for (int i = 0; i < 600; i++)
                crowd.Flow(crowd.Add((i % 30, i / 30)), field);
            crowd.Threads = new Threads(2, _ => field.Flow((0, 0)));
            Refused(Status.ErrorState, "Field is in use", () => crowd.Update(0.1));
            crowd.Threads = new Threads(2, _ => field.Dispose());
            crowd.Update(0.1);
            True(field.IsDisposed && crowd.GetUnits().All(unit => crowd.GetPlan(unit).Kind == OrderKind.Flow));
            Run(crowd, 40);
            True(crowd.GetUnits().All(unit => crowd.GetPose(unit).Activity == UnitActivity.Idle));
        }

        public static void ACopyOfAnEditScopeEndsNoOtherGroup()
        {
            using CellGrid grid = Walled();
            using (grid.BeginEdit())
            {
                EditScope inner = grid.BeginEdit(), copy = inner;
                inner.Dispose();
                copy.Dispose();
                Refused(Status.ErrorState, "being edited", () => grid.Find((0, 0), (1, 0)));
            }
            True(grid.Find((0, 0), (1, 0)).Found);
        }

        private static void FillWall(this Overlay overlay, int x)
        {
            overlay.Set((x, 0), Marks.Blocked);
            overlay.Set((x, 1), Marks.Blocked);
        }

        private static void UnlessItsMoverIsGone(Action use)
        {
            try
            {
                use();
            }
            catch (WendException refusal) when (refusal.Status == Status.ErrorState)
            {
            }
        }

        /// <summary>One of each kind of object, which refer to each other; each with a call that uses it.</summary>
        private static (WendObject Object, Action Use)[] Scene(CellGrid? shared = null)
        {
            CellGrid grid = shared ?? Walled();
            Mover mover = grid.CreateMover();
            var (overlay, field, search, queue) =
                (new Overlay(grid), new Field(grid), new Search(grid), new RequestQueue(grid));
            var (crowd, follower, baker) = (new Crowd(grid), new Follower(mover, (0, 0)), new Baker(mover));
            var (view, goals, batch) = (new FieldOfView(grid), new GoalSet(grid), new Batch(grid));
            var query = new Query { Mover = mover, Overlay = overlay };
            overlay.Set((3, 3), Marks.Blocked, 2);
            field.Flow((15, 0), new FieldQuery { Mover = mover, Overlay = overlay });
            follower.SetPath(search.Find((0, 0), (15, 0), query));
            queue.Add(new Request { Goal = (15, 0), Query = query });
            crowd.Flow(crowd.Add((0, 0), new UnitOptions { Mover = mover }), field);
            crowd.Order(crowd.Add((1, 1)), new Order { Place = (15, 0), Overlay = overlay, Within = 2, Sight = mover });
            return new (WendObject, Action)[]
            {
                (grid, () => grid.Find((0, 0), (1, 1))), (mover, () => mover.GetCellCost((0, 0))),
                (overlay, () => overlay.Set((4, 4), Marks.NoStop)), (field, () => field.Update()),
                (search, () => new Recorder { Details = DrawDetails.Numbers }.Draw(search)),
                    (queue, () => queue.Update(2)),
                (crowd, () => crowd.Update(0.1)), (follower, () => follower.Update(1, follower.Pose.Moving ? 0.1 : 0)),
                (baker, () => baker.Step(1)), (view, () => view.Look((0, 0), 3)), (goals, () => goals.Add((0, 0))),
                (batch, () => batch.Find(Requests(2))),
            };
        }
    }
}
