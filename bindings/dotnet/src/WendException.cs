using System;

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

        /// <summary>For the calls that leave no message of their own.</summary>
        internal static WendException ForStatus(Status status, string function)
        {
            string cause = status switch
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
    }
}
