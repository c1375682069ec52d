// Telling units where to go, and moving them by other means.
using System;

namespace Wend
{
    public sealed partial class Crowd
    {
        private KeptParts kept = new KeptParts();

        /// <summary>Sends a unit to a place. Giving it the order that it has changes nothing.</summary>
        public void Go(UnitId unit, Place goal)
        {
            Raw.UnitGo(this, unit, goal);
            kept.EndFlow(unit);
        }

        /// <summary>Sends it after another unit, for as long as that one lasts.</summary>
        public void Chase(UnitId unit, UnitId quarry)
        {
            Raw.UnitChase(this, unit, quarry);
            kept.EndFlow(unit);
        }

        /// <summary>
        /// Has it follow a flow or a flee field, which the game keeps up to date. Disposing that stops it.
        /// </summary>
        public void Flow(UnitId unit, Field field)
        {
            Raw.UnitFlow(this, unit, field);
            kept.BeginFlow(unit, field);
        }

        /// <summary>Drops its order. It comes to rest at the next place on its way.</summary>
        public void Stop(UnitId unit)
        {
            Raw.UnitStop(this, unit);
            kept.EndFlow(unit);
        }

        /// <summary>Gives an order with options to one unit.</summary>
        public unsafe void Order(UnitId unit, in Order order) => Order(new ReadOnlySpan<UnitId>(&unit, 1), order);

        /// <summary>Gives one order to several different units.</summary>
        public void Order(ReadOnlySpan<UnitId> units, in Order order)
        {
            if (!order.Offsets.IsEmpty)
                Lengths.Exactly(order.Offsets.Length, units.Length, nameof(order.Offsets));
            Raw.CrowdOrder(this, units, order);
            kept.Add(order.Overlay);
            for (int i = 0; i < units.Length && !order.Queue; i++)
                kept.EndFlow(units.At(i));
        }

        /// <summary>A held unit keeps its order, but stands still.</summary>
        public void Hold(UnitId unit, bool held = true) => Raw.UnitHold(this, unit, held);

        /// <summary>Puts it at a world position, from which it takes up its order again.</summary>
        public void Teleport(UnitId unit, Vec position) => Raw.UnitTeleport(this, unit, position);

        /// <summary>Moves it at a velocity, as a player's character, until it is given a velocity of zero.</summary>
        public void Drive(UnitId unit, Vec velocity) => Raw.UnitDrive(this, unit, velocity);

        /// <summary>Shoves it by a world vector over some seconds. Walls and ledges stop it.</summary>
        public void KnockBack(UnitId unit, Vec way, double seconds) => Raw.UnitKnockBack(this, unit, way, seconds);
    }

    /// <summary>
    /// An order for a crowd's units. It is aimed at one of <see cref="Place"/>, <see cref="Position"/>,
    /// <see cref="Unit"/> and <see cref="Points"/>. With none of them, the units stop.
    /// </summary>
    public unsafe partial struct Order
    {
        /// <summary>Go to a place.</summary>
        public Place? Place { get; set; }

        /// <summary>Go to a world position.</summary>
        public Vec? Position { get; set; }

        /// <summary>Go after another unit, for as long as that one lasts.</summary>
        public UnitId? Unit { get; set; }

        /// <summary>
        /// For <see cref="Formation.Offsets"/>: a slot for each unit, X to the right of the goal and Y ahead.
        /// </summary>
        public ReadOnlyMemory<Vec> Offsets { get; set; }

        private readonly void Complete(Call call, ref wend_order native)
        {
            int aims = (Place == null ? 0 : 1) + (Position == null ? 0 : 1) + (Unit == null ? 0 : 1);
            if (aims + (Points.IsEmpty ? 0 : 1) > 1)
                throw WendException.ForArgument("an order has only one of Place, Position, Unit and Points");
            native.kind = Place != null ? OrderKind.Place
                : Position != null ? OrderKind.Position
                : Unit != null ? OrderKind.Unit
                : Points.IsEmpty ? OrderKind.Stop : OrderKind.Path;
            (native.place, native.position, native.unit) = (Place ?? default, Position ?? default, Unit ?? default);
            native.offsets = call.Pin(Offsets);
        }
    }
}
