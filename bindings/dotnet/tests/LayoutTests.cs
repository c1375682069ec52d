// Every struct against the sizes and offsets that C has. The targets that cannot run here are checked by laying
// the declared fields out by their rules.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Wend.Tests.Expect;

namespace Wend.Tests
{
    internal static class LayoutTests
    {
        private const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        public static void TheRuntimeLaysStructsOutAsCDoes()
        {
            int target = Array.IndexOf(Layouts.Targets, "64");
            Equal(8, IntPtr.Size);
            foreach ((string name, string member, int[] bytes) in Layouts.Rows)
            {
                Type type = Struct(name);
                int actual = member.Length == 0 ? Marshal.SizeOf(type)
                    : type.GetField(member, Members) != null ? (int)Marshal.OffsetOf(type, member)
                    : (int)Marshal.OffsetOf(type, "tail") + TailOffset(type, member, "64");
                Equal((name, member, bytes[target]), (name, member, actual));
            }
        }

        public static void StructsSuitEveryTarget()
        {
            True(Layouts.Targets.Length >= 3 && Layouts.Rows.Length > 400);
            foreach ((string name, string member, int[] bytes) in Layouts.Rows)
            {
                foreach ((string target, int expected) in Layouts.Targets.Zip(bytes, ValueTuple.Create))
                {
                    var offsets = new Dictionary<string, int>();
                    offsets[""] = Measure(Struct(name), target, offsets).Size;
                    if (!offsets.TryGetValue(member, out int actual))
                        actual = offsets["tail"] + TailOffset(Struct(name), member, target);
                    Equal((name, member, target, expected), (name, member, target, actual));
                }
            }
        }

        private static Type Struct(string name) => typeof(Map).Assembly.GetType("Wend." + name, true);

        private static int TailOffset(Type type, string member, string target) => (int)type.GetProperty(member, Members)
            .CustomAttributes.Single().ConstructorArguments[target == "64" ? 0 : 1].Value;

        private static (int Size, int Alignment) Measure(Type type, string target, Dictionary<string,
            int>? offsets = null)
        {
            if (type.IsPointer || type == typeof(IntPtr) || type == typeof(UIntPtr))
                return target == "64" ? (8, 8) : (4, 4);
            if (type.IsPrimitive || type.IsEnum)
            {
                // Neither is blittable.
                True(type != typeof(bool) && type != typeof(char));
                int width = Marshal.SizeOf(type.IsEnum ? type.GetEnumUnderlyingType() : type);
                return (width, target == "i386" ? Math.Min(width, 4) : width);
            }
            True(type.IsValueType && type.IsLayoutSequential);
            int end = 0, strictest = 1;
            foreach (FieldInfo field in type.GetFields(Members).OrderBy(each => each.MetadataToken))
            {
                FixedBufferAttribute? array = field.GetCustomAttribute<FixedBufferAttribute>();
                (int size, int alignment) = Measure(array?.ElementType ?? field.FieldType, target);
                end = RoundUp(end, alignment);
                offsets?.Add(field.Name, end);
                end += size * (array?.Length ?? 1);
                strictest = Math.Max(strictest, alignment);
            }
            return (RoundUp(end, strictest), strictest);
        }

        private static int RoundUp(int size, int alignment) => (size + alignment - 1) / alignment * alignment;
    }
}
