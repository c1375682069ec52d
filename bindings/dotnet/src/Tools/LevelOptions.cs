using System;
using System.Runtime.InteropServices;

namespace Wend
{
    /// <summary>How a level is read.</summary>
    public unsafe partial struct LevelOptions
    {
        private static readonly IntPtr ReadAddress = Callbacks.Address<wend_files_read_callback>(Read);
        private static readonly IntPtr ReleaseAddress = Callbacks.Address<wend_files_release_callback>(Release);

        /// <summary>
        /// Gives the contents of the level and of each file that it refers to, or null if there is none. The default
        /// is the disk, except for a level that is read from memory.
        /// </summary>
        public Func<string, byte[]?>? ReadFile { get; set; }

        [MonoPInvokeCallback(typeof(wend_files_read_callback))]
        private static byte Read(IntPtr context, byte* path, byte** bytes, UIntPtr* size)
        {
            try
            {
                byte[]? contents = Callbacks.UnlessFailed<Func<string, byte[]?>>(context)?.Invoke(Utf8.Read(path)!);
                if (contents == null)
                    return 0;
                IntPtr copy = Marshal.AllocHGlobal(Math.Max(contents.Length, 1));
                Marshal.Copy(contents, 0, copy, contents.Length);
                *bytes = (byte*)copy;
                *size = (UIntPtr)contents.Length;
                return 1;
            }
            catch (Exception exception)
            {
                Call.Fail(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(wend_files_release_callback))]
        private static void Release(IntPtr context, byte* bytes, UIntPtr size) => Marshal.FreeHGlobal((IntPtr)bytes);

        private readonly void Complete(Call call, ref wend_level_options native)
        {
            if (ReadFile != null)
                native.files =
                    new wend_files { read = ReadAddress, release = ReleaseAddress, context = call.Lend(ReadFile) };
            // Here C takes 0 for the format's own jumps, and -1 for none.
            native.rules.jump_length = Rules.JumpLength == 0 ? -1 : native.rules.jump_length;
            native.rules.jump_height = Rules.JumpHeight == 0 ? -1 : native.rules.jump_height;
        }
    }
}
