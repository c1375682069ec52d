using System;
using System.Text;

namespace Wend
{
    /// <summary>A call was refused, or failed. Finding no path is a <see cref="Wend.Status"/> instead.</summary>
    public sealed class WendException : Exception
    {
        /// <summary>Creates an exception with one of the error statuses.</summary>
        public WendException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of error.</summary>
        public Status Status { get; }

        internal static WendException ForArgument(string message) => new WendException(Status.ErrorArgument, message);

        internal static WendException ForZero(string option) =>
            ForArgument($"{option} cannot be 0: leave it null for the default");

        internal static WendException ForNegative(string option) =>
            ForArgument($"{option} cannot be negative: leave it null for the default");

        /// <summary>Takes C's message, and spells the functions and constants that it names as C# does.</summary>
        internal static WendException ForMessage(Status status, string message)
        {
            var text = new StringBuilder();
            for (int start = 0, end; start < message.Length; start = end)
            {
                for (end = start + 1; end < message.Length && IsInName(message[start]) && IsInName(message[end]);)
                    end++;
                text.Append(Spellings.Of(message[start..end]));
            }
            return new WendException(status, text.ToString());
        }

        /// <summary>For the calls that leave no message of their own.</summary>
        internal static WendException ForStatus(Status status, string function)
        {
            string cause = ParticularCause(status, function) ?? status switch
            {
                Status.ErrorArgument => "a value is out of range, or is not a number",
                Status.ErrorOffMap => "a place lies outside the map",
                Status.ErrorMemory => "there is not enough memory",
                Status.ErrorLimit => "a size or a total is past a documented limit",
                Status.ErrorState => "the call is out of order, such as a query inside an edit",
                Status.ErrorUnsupported => "the call has no meaning on this kind of map",
                Status.ErrorNotFound => "an id or a name is unknown, or has been removed",
                _ => "the call failed",
            };
            return new WendException(status, $"{cause} ({status.Name()} from {function})");
        }

        private static string? ParticularCause(Status status, string function) => (status, function) switch
        {
            (Status.ErrorArgument, "wend_crowd_save") =>
                "a unit uses a mover, a field or an overlay that is not listed in the CrowdParts",
            (Status.ErrorLimit, "wend_crowd_save") => "the span is too short: an empty one measures the size",
            (Status.ErrorArgument, "wend_path_check") =>
                "the result has no path, the first point is not on it, or an option of the query is invalid",
            (Status.ErrorArgument, "wend_follower_set_path") =>
                "the result has no path, or the arrival radius is negative or not a number",
            (Status.ErrorState, "wend_follower_set_path" or "wend_follower_update") =>
                "the follower's mover has been disposed",
            (Status.ErrorArgument, "wend_field_copy_costs" or "wend_field_copy_directions" or "wend_fov_copy"
                or "wend_mover_copy_region_ids") => "the box is inside out: Min must not exceed Max",
            (Status.ErrorUnsupported, "wend_field_next" or "wend_field_direction" or "wend_field_copy_directions") =>
                "the field is a range, which has no directions, or this kind of map has no cells for them",
            (Status.ErrorArgument, "wend_overlay_set" or "wend_overlay_add" or "wend_overlay_paste_costs") =>
                "a mark is unknown, an extra cost is not from 0 to Limits.MaxCost, or a box is inside out",
            (Status.ErrorArgument, "wend_baker_step") => "a step needs at least one node",
            (Status.ErrorUnsupported, "wend_map_from_world") => "a graph has no cells: use Mover.Snap",
            (Status.ErrorUnsupported, "wend_mover_snap") => "on a callback map the reach is at most 64 cells",
            (Status.ErrorUnsupported, "wend_line_cost") =>
                "a straight line has no cost on this kind of map, or for a mover with a pattern",
            _ => null,
        };

        private static bool IsInName(char letter) => letter == '_' || char.IsLetterOrDigit(letter);
    }
}
