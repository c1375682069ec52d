using System;
using System.Collections.Generic;
using System.Linq;
using static Wend.Tests.Expect;
using static Wend.Tests.Fixtures;

namespace Wend.Tests
{
    internal static class GarbageTests
    {
        public static void TheMeasureSeesGarbage()
        {
            using CellGrid grid = Walled();
            True(Garbage(() => grid.Find((0, 0), (15, 0))) > 0);
        }

        public static void AQueryAndItsPathMakeNone()
        {
            using CellGrid grid = Walled();
            using var search = new Search(grid);
            using var overlay = new Overlay(grid);
            var query = new Query { Mover = grid.CreateMover(), Overlay = overlay, CostLimit = 100, Smooth = true };
            var match = new PlaceMatch { Test = place => place.X == 3 };
            var path = new PathResult();
            double sum = 0;
            Equal(0, Garbage(() =>
            {
                search.Find((0, 0), (15, 0), query, path);
                for (int i = 0; i < path.Points.Length; i++)
                    sum += path.Points.At(i).X + path.Steps.At(i).Cost + path.Cost;
                sum += grid.CanFollow(path) ? grid.Find((0, 0), (3, 3), into: path).Cost : 0;
                sum += search.FindMatch((0, 0), match, into: path).Cost;
            }));
            True(sum > 0);
        }

        public static void FieldsQueuesBatchesAndCallbackMapsMakeNone()
        {
            using CellGrid grid = Walled();
            using var field = new Field(grid);
            using var queue = new RequestQueue(grid);
            using var batch = new Batch(grid, new Threads(2));
            using var endless = new CallbackMap(Row);
            var (costs, requests, paths) = (new double[256], Requests(8), new PathResult[8]);
            Equal(0, Garbage(() =>
            {
                field.Flow((15, 0));
                field.CopyCosts(grid.Bounds, costs);
                batch.Find(requests, paths);
                queue.Add(requests[1]);
                queue.Update(1000);
                True(queue.TryTake(paths[0], out _, out _) && endless.Find((0, 0), (5, 0), into: paths[2]).Found);
            }));
        }

        public static void ACrowdsFrameMakesNone()
        {
            using var grid = new CellGrid(40, 40);
            using var crowd = new Crowd(grid, new CrowdOptions { Mode = CrowdMode.Free }) { Threads = new Threads(2) };
            UnitId[] units = Enumerable.Range(0, 600).Select(i => crowd.Add((i % 30, i / 30))).ToArray();
            var poses = new UnitPose[units.Length];
            int events = 0;
            Equal(0, Garbage(() =>
            {
                crowd.Order(units, new Order { Place = (39, 39) });
                crowd.Update(0.1);
                crowd.GetPoses(poses);
                for (int i = 0; i < crowd.Events.Length; i++)
                    events += crowd.GetPose(crowd.Events.At(i).Unit).Moving ? 1 : 0;
            }));
            True(events > 0);
        }

        public static void ACrowdsFirstEventMakesNone()
        {
            using var grid = new CellGrid(16, 1);
            using var crowd = new Crowd(grid, new CrowdOptions { Muted = ~UnitEvents.Arrived });
            crowd.Go(crowd.Add((0, 0)), (15, 0));
            int events = 0;
            Equal(0, Garbage(() =>
            {
                crowd.Update(1);
                events += crowd.Events.Length;
            }));
            Equal(1, events);
        }

        /// <summary>The bytes that this thread allocates in 20 frames, after 5 to warm up.</summary>
        private static long Garbage(Action frame)
        {
            for (int i = 0; i < 5; i++)
                frame();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 20; i++)
                frame();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
