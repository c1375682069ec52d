using System;

namespace Wend
{
    public abstract unsafe partial class Map
    {
        /// <summary>Creates a map from saved bytes, or from those of a .wend file. Cast it to its kind.</summary>
        public static Map Load(ReadOnlySpan<byte> bytes) => Adopt(Raw.MapLoad(bytes, default), null);

        /// <summary>The same, with the game's own data that was saved with it.</summary>
        public static Map Load(ReadOnlySpan<byte> bytes, out byte[] attachment)
        {
            // The attachment lies within the bytes, which must not move until it is copied.
            fixed (byte* pinned = &bytes.Start())
            {
                wend_attachment found = default;
                Map map = Adopt(Raw.MapLoad(bytes, new LoadOptions(&found)), null);
                attachment = new ReadOnlySpan<byte>(found.bytes, (int)found.size).ToArray();
                return map;
            }
        }

        /// <summary>The map, its movers and their indexes as bytes, with any data of the game's.</summary>
        public byte[] Save(ReadOnlySpan<byte> attachment = default)
        {
            var options = new SaveOptions(attachment);
            Raw.MapSave(this, options, default, out long size);
            var bytes = new byte[size];
            Raw.MapSave(this, options, bytes, out _);
            return bytes;
        }
    }

    internal readonly unsafe ref struct SaveOptions
    {
        private readonly ReadOnlySpan<byte> attachment;

        internal SaveOptions(ReadOnlySpan<byte> attachment) => this.attachment = attachment;

        internal wend_save_options ToNative(Call call) => new wend_save_options
        {
            attachment = new wend_attachment { bytes = call.Copy(attachment), size = (UIntPtr)attachment.Length },
            error = call.Error,
        };
    }

    internal readonly unsafe struct LoadOptions
    {
        private readonly wend_attachment* attachment;

        internal LoadOptions(wend_attachment* attachment) => this.attachment = attachment;

        internal wend_load_options ToNative(Call call) =>
            new wend_load_options { attachment = attachment, error = call.Error };
    }
}
