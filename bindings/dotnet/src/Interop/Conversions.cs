// Values that C and C# write differently.
using System;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;

namespace Wend
{
    internal static class Bools
    {
        /// <summary>C's bool is one byte, whereas .NET would marshal four.</summary>
        internal static byte ToNative(bool value) => value ? (byte)1 : (byte)0;
    }

    /// <summary>C writes the largest float for "impassable", and accepts infinity for it.</summary>
    internal static unsafe class Costs
    {
        private const double Impassable = float.MaxValue;

        internal static double FromNative(double cost) => cost >= Impassable ? double.PositiveInfinity : cost;

        /// <summary>It has no branch, which scattered walls would make unpredictable.</summary>
        internal static void FromNative(double* costs, int count)
        {
            int done = Vector.IsHardwareAccelerated ? FromNativeInVectors(costs, count) : 0;
            long impassable = BitConverter.DoubleToInt64Bits(Impassable);
            long change = impassable ^ BitConverter.DoubleToInt64Bits(double.PositiveInfinity);
            for (long* cost = (long*)costs + done, end = (long*)costs + count; cost < end; cost++)
                *cost ^= change & ((impassable - 1 - (*cost & long.MaxValue)) >> 63);
        }

        /// <summary>A link with no cost of its own costs its length.</summary>
        internal static double OrLength(double? cost) => cost ?? -Impassable;

        /// <summary>Converts as many costs as fill whole vectors, and returns how many that is.</summary>
        private static int FromNativeInVectors(double* costs, int count)
        {
            var impassable = new Vector<double>(Impassable);
            var infinity = new Vector<double>(double.PositiveInfinity);
            Span<Vector<double>> vectors = MemoryMarshal.Cast<double, Vector<double>>(new Span<double>(costs, count));
            foreach (ref Vector<double> each in vectors)
                each = Vector.ConditionalSelect(Vector.GreaterThanOrEqual(each, impassable), infinity, each);
            return vectors.Length * Vector<double>.Count;
        }
    }

    internal static unsafe class Utf8
    {
        internal static string? Read(byte* text)
        {
            if (text == null)
                return null;
            int size = 0;
            while (text[size] != 0)
                size++;
            return Encoding.UTF8.GetString(text, size);
        }
    }

    /// <summary>Where the tail of a struct has a member, with pointers of 64 and of 32 bits.</summary>
    [AttributeUsage(AttributeTargets.Property)]
    internal sealed class TailOffsetAttribute : Attribute
    {
        public TailOffsetAttribute(int wide, int narrow) => (Wide, Narrow) = (wide, narrow);

        public int Wide { get; }

        public int Narrow { get; }
    }
}
