using System;
using System.Collections.Generic;
using System.Linq;
using static Wend.Tests.Expect;
using static Wend.Tests.Fixtures;

namespace Wend.Tests
{
    internal static class CrowdTests
    {
        public static void AFollowerWalksAPath()
        {
            using CellGrid grid = Walled();
            using var follower = new Follower(grid.DefaultMover, (0, 0));
            grid.DefaultMover.SetTerrainSpeed(Terrains.Floor, 2);
            follower.SetPath(grid.Find((0, 0), (4, 0)));
            follower.Update(1, 1);
            Equal((new Vec(2.5, 0.5), Direction.East, true),
                (follower.Pose.Position, follower.Pose.Facing8, follower.Pose.Moving));
            True(follower.Update(1, 5).HasFlag(UnitEvents.Arrived) && follower.Point == 1);
            grid.DefaultMover.SetTerrainSpeed(Terrains.Floor, null);
            Equal(1, grid.DefaultMover.GetTerrainSpeed(Terrains.Floor));
        }

        public static void PosesAndEventsNameTheirUnits()
        {
            using CellGrid grid = Walled();
            using var crowd = new Crowd(grid, new CrowdOptions { Muted = UnitEvents.All & ~UnitEvents.Arrived });
            UnitId idle = crowd.Add((0, 5)), walker = crowd.Add((0, 0), new UnitOptions { Tag = 42 });
            crowd.Go(walker, (4, 0));
            crowd.Update(1);
            True(crowd.Events.IsEmpty && crowd.Stats.Searches == 1);
            Equal((OrderKind.Place, 3.0), (crowd.GetPlan(walker).Kind, crowd.GetPlan(walker).Distance));
            Items(new Vec[] { (1.5, 0.5), (4.5, 0.5) }, crowd.GetRoute(walker));
            crowd.Update(5);
            UnitEvent arrival = crowd.Events.ToArray().Single();
            Equal((walker, 42ul, UnitEvents.Arrived), (arrival.Unit, arrival.Tag, arrival.Type));
            var poses = new UnitPose[3];
            var ids = new UnitId[1];
            Equal((2, 2), (crowd.GetPoses(poses), crowd.GetPoses(poses, ids)));
            Equal((idle, new Place(4, 0), UnitActivity.Arrived), (ids[0], poses[1].Place, poses[1].Activity));
            crowd.Remove(idle);
            True(!crowd.Contains(idle) && crowd.Count == 1 && crowd.GetUnits().Single() == walker);
        }

        public static void OptionsComeBackAsTheyWereSet()
        {
            using CellGrid grid = Walled();
            using var crowd = new Crowd(grid, new CrowdOptions { Mode = CrowdMode.Free });
            Mover cart = grid.CreateMover();
            UnitId unit = crowd.Add((0, 0), new UnitOptions { Mover = cart, Nearest = true, Team = 3, Priority = -5 });
            crowd.SetSpeed(unit, 7);
            crowd.SetImmovable(unit, true);
            UnitOptions options = crowd.GetOptions(unit);
            options.TurnRate = 2;
            crowd.SetOptions(unit, options);
            options = crowd.GetOptions(unit);
            True(options.Mover == cart && options.Nearest && options.Immovable && options.Team == 3 &&
                options.Priority == -5);
            Items(new double?[] { 7, 2, null }, new[] { options.Speed, options.TurnRate, options.Acceleration });
        }

        public static void AnOrderTakesItsKindFromItsAim()
        {
            using CellGrid grid = Walled();
            using var crowd = new Crowd(grid, new CrowdOptions { Mode = CrowdMode.Free });
            UnitId unit = crowd.Add((3, 3)), other = crowd.Add((6, 6));
            OrderKind KindOf(Order order)
            {
                crowd.Order(unit, order);
                return crowd.GetPlan(unit).Kind;
            }
            Equal(OrderKind.Place, KindOf(new Order { Place = (0, 0) }));
            Equal(OrderKind.Position, KindOf(new Order { Position = (1.5, 1.25) }));
            Equal(OrderKind.Unit, KindOf(new Order { Unit = other }));
            Equal(OrderKind.Stop, KindOf(default));
            Refused(Status.ErrorArgument, "only one", () => KindOf(new Order { Place = (0, 0), Unit = other }));
            crowd.Order(unit, new Order { Points = new Place[] { (3, 0), (0, 0) } });
            Run(crowd, 80);
            Equal(new Place(0, 0), crowd.GetPose(unit).Place);
            var march = new Order { Place = (3, 9), Facing = (0, 1), Formation = Formation.Offsets, FixedSlots = true };
            march.Offsets = new Vec[] { (0, 2), (0, -2) };
            crowd.Order(new[] { unit, other }, march);
            Run(crowd, 200);
            Equal((new Place(3, 11), new Place(3, 7)), (crowd.GetPose(unit).Place, crowd.GetPose(other).Place));
        }

        public static void UnitsAreMovedByOtherMeans()
        {
            using CellGrid grid = Walled();
            using var crowd = new Crowd(grid, new CrowdOptions { Mode = CrowdMode.Free });
            UnitId unit = crowd.Add((0, 0)), quarry = crowd.Add((0, 15));
            void IsAfterASecondAt(double x, double y)
            {
                Run(crowd, 8);
                Near(0, (crowd.GetPose(unit).Position - (x, y)).Length, 0.2);
            }
            crowd.Teleport(unit, (2.5, 2.5));
            crowd.Drive(unit, (1, 0));
            IsAfterASecondAt(3.5, 2.5);
            crowd.Drive(unit, default);
            crowd.KnockBack(unit, (-3, 0), 0.5);
            IsAfterASecondAt(0.5, 2.5);
            crowd.Chase(unit, quarry);
            crowd.Hold(unit);
            IsAfterASecondAt(0.5, 2.5);
            crowd.Hold(unit, false);
            IsAfterASecondAt(0.5, 3.5);
            crowd.Stop(unit);
            Equal(OrderKind.Stop, crowd.GetPlan(unit).Kind);
        }

        public static void UnitsAreFoundByPlaceAndTeam()
        {
            using CellGrid grid = Walled();
            using var crowd = new Crowd(grid);
            UnitId near = crowd.Add((0, 0)), far = crowd.Add((5, 5), new UnitOptions { Team = 1 });
            var ids = new UnitId[4];
            IEnumerable<UnitId> Found(UnitFilter filter) => ids.Take(crowd.FindUnits(filter, ids));
            Items(new[] { near, far }, Found(default));
            Items(new[] { far }, Found(new UnitFilter { Teams = 1 << 1 }));
            Items(new[] { far }, Found(new UnitFilter { Except = near }));
            Items(new[] { far }, Found(new UnitFilter { Between = ((4, 4), (6, 6)) }));
            Items(new[] { near }, Found(new UnitFilter { Center = (0.5, 0.5), Radius = 0 }));
        }

        public static void ARestoredCrowdGoesOnAlikeOnAnyThreads()
        {
            using var grid = new CellGrid(40, 40);
            using var field = new Field(grid);
            using var overlay = new Overlay(grid);
            using Crowd saved = new Crowd(grid, new CrowdOptions { Mode = CrowdMode.Free }), restored = new Crowd(grid);
            var parts = new CrowdParts
            {
                Movers = new[] { grid.CreateMover() },
                Fields = new[] { field },
                Overlays = new[] { overlay }
            };
            field.Flow((39, 39));
            for (int i = 0; i < 600; i++)
                saved.Flow(saved.Add((i % 30, i / 30)), field);
            saved.Order(saved.Add((35, 0), new UnitOptions { Mover = parts.Movers[0] }),
                new Order { Place = (35, 30), Overlay = overlay });
            Run(saved, 3);
            Refused(Status.ErrorArgument, "", () => saved.Save());
            restored.Restore(saved.Save(parts), parts);
            int helpers = 0;
            restored.Threads =
                new Threads(2, work => System.Threading.ThreadPool.QueueUserWorkItem(_ => work(), helpers++));
            Run(saved, 5);
            Run(restored, 5);
            True(helpers > 0 && saved.Save(parts).SequenceEqual(restored.Save(parts)));
        }
    }
}
