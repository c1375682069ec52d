namespace Wend
{
    /// <summary>Facts about the native library, and its names for values.</summary>
    public static class Library
    {
        /// <summary>The version of the native library that is running, as "major.minor.patch".</summary>
        public static string Version => Raw.Version()!;

        /// <summary>Whether levels can be read and pictures written here, which needs the wend-io library.</summary>
        public static bool HasIo => IoLibrary.IsPresent;

        /// <summary>The name that C and the command use, such as "blocked_start".</summary>
        public static string Name(this Status status) => Raw.StatusName(status)!;

        /// <summary>A name such as "northeast", for picking a sprite; or "none".</summary>
        public static string Name(this Direction direction) => Raw.DirectionName(direction)!;
    }
}
